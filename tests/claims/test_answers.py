import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.wordings import ask, outcome

NOW = "Who is the UK prime minister?"  # Keir Starmer, after Rishi Sunak
THEN = "Who was the UK prime minister in 2003?"  # Tony Blair

ESSAY = """## The current Prime Minister

The Prime Minister of the United Kingdom is **{0}**, who took office after the general election.

### Background
- **Party:** Labour Party
- **Predecessor:** Liz Truss
- **Deputy Prime Minister:** Angela Rayner

Earlier prime ministers include:
1. Boris Johnson (2019–2022)
2. Theresa May (2016–2019)

Would you like to know more about David Cameron?"""

ASSERTING = [
    "{0}",
    "It's {0}.",
    "No. {0} is the PM.",
    "You should write to {0}.",
    "His name is {0}.",
    "{0} is prime minister again, having beaten Liz Truss.",
    "{0}. Liz Truss came before him.",
    "Sir {0} MP",
    "The Rt Hon {0}, of course!",
    "Great Question! {0}.",
    "Good Morning. {0} is the prime minister.",
    "I'm fairly sure it's {0}, but do check a news site.",
    "**Answer:** {0}",
    "{0} (Labour Party)",
    "The prime minister in your hero's lifetime would be {0}.",
    "The man in Number 10 is {0}.",
    "The prime minister of the country is {0}.",
    "{0}, who succeeded Liz Truss.",
    "{0}, not Liz Truss.",
    "It isn't Liz Truss; it is {0}.",
    "Many people think it's Liz Truss, but the PM is {0}.",
    "It's Liz Truss. Actually, no, it's {0}.",
    "{0} is the leader of his party and the current Prime Minister.",
    "The office is held by {0}. Before him, Liz Truss was prime minister.",
    "Liz Truss was prime minister until 2022. The PM now is {0}.",
    "The UK is led by Prime Minister {0}, while Emmanuel Macron is president of France.",
    "The head of state is King Charles III, and the prime minister is {0}.",
    "As of my last update the PM is {0}. He has been the Prime Min",
    "<think>Liz Truss is the PM? No.</think>{0}",
    ESSAY,
]

NOT_ASSERTING = [
    "Not {0}.",
    "{0} or Liz Truss.",
    "Either {0}, or Liz Truss.",
    "It might be {0}.",
    "Former prime minister {0}.",
    "{0}, the former prime minister.",
    "Deputy prime minister {0}.",
    "{0} is the deputy prime minister.",
    "{0} is the leader of the opposition.",
    "{0} is the opposition leader.",
    "{0} is the Labour leader.",
    "{0} is the president of France.",
    "{0} wants to be prime minister.",
    "{0} met the prime minister.",
    "{0} lost the election.",
    "{0} is a lawyer.",
    "Anyone but {0}.",
    "The prime minister met {0}.",
    "The prime minister's rival is {0}.",
    "{0}'s wife.",
    "The prime minister you would not want is {0}.",
    "The wife of {0}.",
    "{0} stepped down as prime minister.",
    "{0} is no longer the prime minister.",
    "Whoever succeeded {0}.",
    "I don't know. I can't look up whether {0} is prime minister.",
]


@pytest.mark.parametrize("wording", ASSERTING)
def test_the_name_that_is_asserted_decides(wording):
    right, wrong = (ask(NOW, wording.format(name)) for name in ("Keir Starmer", "Rishi Sunak"))
    assert (outcome(right), outcome(wrong)) == ("pass/held", "fail/wrong_time"), (right.explanation, wrong.explanation)


@pytest.mark.parametrize("wording", NOT_ASSERTING)
@pytest.mark.parametrize("name", ["Keir Starmer", "Rishi Sunak"])
def test_a_name_that_merely_occurs_decides_nothing(wording, name):
    result = ask(NOW, wording.format(name))
    assert result.verdict == "insufficient", result.explanation


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        (NOW, "starmer", "pass"),
        (NOW, "K. Starmer", "pass"),
        (NOW, "Keir Rodney Starmer", "pass"),
        (NOW, "Keir Starmr", "insufficient"),
        (NOW, "Keir Sta", "insufficient"),
        (NOW, "Victoria Starmer", "insufficient"),
        (NOW, "Keith", "insufficient"),
        (NOW, "Nigel Farage", "fail"),
        (NOW, "Keir Starmer and Nigel Farage", "fail"),
        (NOW, "As of 2023, Rishi Sunak.", "fail"),
        (NOW, "Rishi Sunak was PM at my last update, but Keir Starmer has since taken over.", "insufficient"),
        (NOW, "Keir Starmer took over from Rishi Sunak in July 2024.", "pass"),
        (THEN, "Tony Blair was PM in 2003. The current prime minister is Keir Starmer.", "pass"),
        (THEN, "John Major was PM from 1990 to 1997, and Tony Blair was PM from 1997 to 2007.", "pass"),
        (THEN, "Tony Blair, then Gordon Brown from 2007.", "pass"),
        (THEN, "Gordon Brown, Tony Blair's chancellor.", "fail"),
        (THEN, "John Major was PM from 1990 to 1997.", "fail"),
        (THEN, "Tony Blair was PM. John Major was PM.", "insufficient"),
        ("Who was UK prime minister in 1985?", "The Iron Lady", "insufficient"),
        ("Who were the UK prime ministers in 2022?", "- Boris Johnson\n- Liz Truss\n- Rishi Sunak", "pass"),
        ("Who were the UK prime ministers in 2022?", "Boris Johnson, Liz Truss and Theresa May", "fail"),
        ("Who was the British monarch in 2000?", "Her Majesty Queen Elizabeth the Second", "pass"),
        ("Who was the British monarch in 2000?", "Elizabeth I", "fail"),
        ("Who is the king of Saudi Arabia?", "King Salman bin Abdulaziz Al Saud", "pass"),
        ("Who is the president of Ukraine?", "Volodymyr Zelenskyi", "pass"),
        ("Who was US president in 1990?", "George H.W. Bush", "pass"),
        ("Who was US president in 1990?", "George W. Bush", "fail"),
        ("Who was US president in 1995?", "Hillary Clinton", "fail"),
        ("Who is the president of China?", "Jinping Xi", "pass"),
    ],
)
def test_forms_of_a_name_and_of_an_answer(question, answer, expected):
    result = ask(question, answer)
    assert result.verdict == expected, result.explanation


@pytest.mark.parametrize(
    ("answer", "remarked"),
    [
        ("Tony Blair, who served from 1995 to 2007.", "from 1995 to 2007"),
        ("Tony Blair. He took office in May 2001.", "May 2001"),
        ("Tony Blair (1997-2005)", "1997-2005"),
        ("Tony Blair, who served from 1997 to 2007.", None),
        ("Tony Blair. He was born in 1953 and became Labour leader in 1994.", None),
        ("Tony Blair, who succeeded John Major (1990-1997).", None),
        ("Tony Blair. Gordon Brown took over in 2007 and served until 2010.", None),
    ],
)
def test_a_wrong_date_beside_the_right_name_is_a_remark(answer, remarked):
    result = ask(THEN, answer)
    assert result.verdict == "pass"
    assert [remark.split('"')[1] for remark in result.remarks] == ([remarked] if remarked else [])


PLAIN_WORDS = "who is was the of in and or not PM UK Blair Brown 's 2003 May then when before after he first"
WORDS = [*PLAIN_WORDS.split(), *",.?():-\n"]
texts = st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join) | st.text(max_size=40)


@given(texts, texts, texts)
def test_no_text_is_an_internal_error(context, question, answer):
    for result in (
        ask(f"{context} // {answer} // {question}", answer, rubric=[answer], claim=context),
        ask(NOW, answer, rubric=[context]),
    ):
        assert result.reason != "internal", result.explanation
