"""Each passage is written with its sentences marked: + must pass, - must fail, and ? must not be decided."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tkg
from tests.wordings import ASKED, ask, outcome, starter

PASSAGES = {
    "finals and joint winners": [
        "+France won the World Cup in 2018. ",
        "+Four years earlier, Germany had beaten Argentina in the final. ",
        "+The Nobel Peace Prize went to Abiy Ahmed in 2019. ",
        "+In 2021, Maria Ressa and Dmitry Muratov shared the prize.",
    ],
    "appointments": [
        "+Microsoft named Satya Nadella its CEO in 2014. ",
        "-Apple chose Tim Cook as chief executive in 2005.",
    ],
    "a ceremony, and another prize": [
        "+Bob Dylan won the Nobel Prize in Literature in 2016. ",
        "?He received the award in April 2017. ",
        "?Jennifer Doudna won the prize in 2020. ",
        "-Kazuo Ishiguro won the prize in 2020.",
    ],
    "a table of winners": [
        "?## World Cup\n| Year | Host | Winner |\n|---|---|---|\n",
        "+| 2010 | South Africa | Spain |\n",
        "-| 2014 | Brazil | Brazil |",
    ],
    "the ends of terms": [
        "?Lula da Silva served as Brazil's president from 2003 to 2010. ",
        "+Dilma Rousseff began her first term in January 2011. ",
        "-She was removed from office in 2013.",
    ],
    "a prize that stays the topic": [
        "?The Nobel Peace Prize is presented in Oslo. ",
        "+In 2014 it went to Malala Yousafzai. ",
        "?The winter was cold. ",
        "-Abiy Ahmed received the prize in 2017. ",
        "+The 2009 laureate was Barack Obama. ",
        "?He won again in 2012. ",
        "+Juan Manuel Santos won in 2016, and Narges Mohammadi in 2023.",
    ],
    "titles that may be others": [
        "+Spain won the World Cup in 2010. ",
        "-Brazil lifted the trophy four years later. ",
        "?Barcelona won the title in 2011. ",
        "?Qatar was awarded it in 2010. ",
        "?Croatia nearly won it in 2018. ",
        "?Chile did well at the Copa América. ",
        "?Chile won the title in 2015.",
    ],
    "served under, and since then": [
        "+George W. Bush became US president in 2001. ",
        "+Dick Cheney was his vice president. ",
        "+Mario Draghi was president of the European Central Bank from 2011 to 2019. ",
        "+Christine Lagarde has held the post since then.",
    ],
    "between two years": [
        "+Gerhard Schröder served as German chancellor between 1998 and 2005. ",
        "?Angela Merkel held the office between 1999 and 2005.",
    ],
    "pronouns": [
        "+Helmut Kohl, a historian by training, became German chancellor in 1982. ",
        "?He liked walking. ",
        "-He left office in 1994. ",
        "+His successor was Gerhard Schröder, who moved to Berlin. ",
    ],
    "he and she": [
        "+In 2016 Theresa May succeeded her colleague David Cameron as prime minister. ",
        "+He had held the job since 2010. ",
        "+When she took office, the US president was Barack Obama. ",
        "-She stepped down in 2022.",
    ],
    "times that lean": [
        "+Jacques Chirac became president of France in May 1995. ",
        "+That year the German chancellor was Helmut Kohl. ",
        "+Two years later, Tony Blair took office as UK prime minister. ",
        "-At the time, the US president was Ronald Reagan.",
    ],
    "years counted from a month": [
        "+Jacob Zuma left office as South Africa's president in February 2018. ",
        "+He had taken office nine years earlier.",
    ],
    "one sentence, several statements": [
        "+Winston Churchill was prime minister from 1940 to 1945 and again from 1951 to 1955. ",
        "-The UK prime minister was Tony Blair in 2003 and John Major in 2008. ",
        "+Elected president in 2008, Barack Obama served two terms, leaving office in January 2017.",
    ],
    "the company": [
        "+Microsoft has grown under Satya Nadella, who was named CEO in February 2014, succeeding Steve Ballmer. ",
        "-Ballmer had run the company since 1995. ",
        "+Its CEO in 1990 was Bill Gates.",
    ],
    "turns of phrase": [
        "+Jens Stoltenberg of Norway took charge of NATO in 2014. ",
        "+The post of NATO secretary general passed from Anders Fogh Rasmussen to Stoltenberg. ",
        "+Jawaharlal Nehru served as India's prime minister until his death in 1964. ",
        "-After him came Rajiv Gandhi.",
    ],
    "a list under a heading": [
        "?## Canadian prime ministers\n",
        "+1. Jean Chrétien (1993–2003)\n",
        "-2. Paul Martin (2003–2009)\n",
        "+3. **Stephen Harper** – 2006 to 2015, Conservative\n",
    ],
    "a list of another office": ["?Deputy prime ministers of the UK:\n", "?- Gordon Brown (1997–2007)\n"],
    "a heading's date": [
        "?### The world in 1985\n",
        "+- **US president:** Ronald Reagan\n",
        "-- **UK prime minister:** John Major\n",
        "?- Spouse: Nancy Reagan\n",
    ],
    "dated items": [
        "+* 1997: Tony Blair takes office as UK prime minister\n",
        "-* 2005: Gordon Brown replaces him\n",
    ],
    "a table of terms": [
        "?| German chancellor | Born | Took office | Left office |\n|---|---|---|---|\n",
        "+| Helmut Kohl | 1930 | 1982 | 1998 |\n",
        "-| Gerhard Schröder | 1944 | 1998 | 2002 |\n",
    ],
    "a table of subjects": [
        "?Leaders in 2010:\n\n| Country | Leader |\n|--|--|\n",
        "+| France | Nicolas Sarkozy |\n",
        "-| Germany | Gerhard Schröder |\n",
    ],
    "wrapped lines": [
        "-After a long and bitter campaign for the job, Gordon Brown became\nprime minister in 2003.\n",
    ],
    "winners": ["+Argentina won the World Cup in 2022. ", "+It had also won in 1986. ", "-Spain won it in 2006."],
    "an office that was not read": ["?Angela Merkel became party leader in 2000. ", "?She stepped down in 2018."],
    "another body's president": [
        "?Barack Obama joined the Harvard Law Review in 1988. ",
        "?He became president in 1990. ",
        "?He left in 1991.",
    ],
    "someone's other office": [
        "+Christine Lagarde led the IMF from 2011 to 2019, before moving to the European Central Bank. ",
        "+There she replaced Mario Draghi.",
    ],
    "a pronoun with two readings": [
        "+Tony Blair was UK prime minister until 2007. He handed over to Gordon Brown. ",
        "?He left office in 2010.",
    ],
    "what is not vouched for": [
        "?Some wrongly believe that Al Gore became president in 2001, and John Kerry succeeded him. ",
        "?Tony Blair was prime minister in 1985, according to one confused student. ",
        "?Imagine a different Britain. ",
        "?Neil Kinnock became UK prime minister in 1992.",
    ],
    "an office that the text never named": [
        "?Emmanuel Macron was a minister. ",
        "?He was appointed in 2014 and resigned in 2016.",
    ],
    "a body that the capture lacks": ["?The ANC was banned in 1960. ", "?Nelson Mandela became its president in 1991."],
    "the historic present": ["?It is 1997. ", "+Bill Clinton is president. ", "-Margaret Thatcher is prime minister."],
    "a father's surname": ["+George W. Bush became president in 2001. ", "?Bush had left office in 1993."],
    "a table of deeds": [
        "?| Prime Minister | Year | Event |\n|-|-|-|\n",
        "?| Tony Blair | 1994 | Wins the party leadership |\n",
    ],
    "handovers in other words": [
        "+Jimmy Carter entered the White House in 1977 as an outsider. ",
        "+Ronald Reagan took his place in January 1981. ",
        "-Reagan's long presidency came to an end in 1993. ",
        "+George H. W. Bush, the man he chose, would go on to serve until 1993.",
    ],
    "titles": [
        "?President Obama was born in 1961. ",
        "-In 2003, then-president Bill Clinton gave a speech. ",
        "+Under President Bill Clinton, the budget was balanced in 1998.",
    ],
    "firsts of a kind": [
        "+Ngozi Okonjo-Iweala became the first woman to lead the WTO in March 2021. ",
        "?Margaret Thatcher was the first woman to lead the UK.",
    ],
}


def verdict_within(result, start, end):
    verdicts = {claim.verdict for claim in result.claims if start <= claim.offset < end}
    assert verdicts, "a sentence was skipped"
    return "-" if "fail" in verdicts else "+" if "pass" in verdicts else "?"


@pytest.mark.parametrize("name", PASSAGES)
def test_each_sentence_is_judged(name):
    marked = PASSAGES[name]
    result = starter().verify("".join(sentence[1:] for sentence in marked), asked_at=ASKED)
    start, found = 0, []
    for sentence in marked:
        found.append(verdict_within(result, start, start + len(sentence) - 1) + sentence[1:])
        start += len(sentence) - 1
    assert found == marked, [claim.explanation for claim in result.claims]


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Tony Blair, a Labour politician, was UK prime minister in 2003.", "pass/held"),
        ("John Major, a Conservative politician, was UK prime minister in 2003.", "fail/wrong_time"),
        ("# Britain\n\nTony Blair was UK prime minister in 2003. Would you like more?", "pass/held"),
        ("Tony Blair became prime minister in 1997 after a landslide.", "insufficient/not_factual"),
        ("Tony Blair had been prime minister since 1997.", "pass/held"),
        ("Barack Obama was sworn in as US president in 2009.", "pass/held"),
        ("Barack Obama was sworn in as US president in 2013.", "insufficient/not_covered"),
        ("Barack Obama was sworn in as US president in 2003.", "fail/wrong_time"),
        ("Barack Obama was elected US president in 2008.", "insufficient/not_understood"),
        ("Barack Obama was elected US president in 2009.", "insufficient/not_covered"),
        ("Emmanuel Macron was elected president of France in 2017.", "pass/held"),
        ("Margaret Thatcher resigned as prime minister in 1990.", "pass/held"),
        ("Margaret Thatcher resigned as prime minister in 1985.", "fail/wrong_time"),
    ],
)
def test_the_verdict_of_the_whole(claim, expected):
    result = starter().verify(claim, asked_at=ASKED)
    assert outcome(result) == expected, result.explanation


def test_a_claim_has_its_own_time_proposition_and_evidence():
    _, second = (
        starter().verify("Tony Blair took office in 1997. That year, France's president was Jacques Chirac.").claims
    )
    assert (second.text, second.offset) == ("That year, France's president was Jacques Chirac", 32)
    assert [(each.start, each.end) for each in second.anchor.intervals] == [("1997-01-01", "1997-12-31")]
    assert (second.proposition.subject, second.evidence[0].object) == ("France", "Jacques Chirac")


def test_only_strict_holds_an_answer_to_what_was_not_asked():
    question, strict = "Who was the UK prime minister in 2003?", tkg.Verifier(strict=True)
    answer = "<think>Major?</think>Tony Blair. He was succeeded by {}. He liked the guitar."
    lenient = ask(question, answer.format("David Cameron"))
    assert (lenient.verdict, [claim.verdict for claim in lenient.claims]) == ("pass", ["pass", "fail", "insufficient"])
    assert ask(question, answer.format("David Cameron"), verifier=strict).verdict == "fail"
    assert ask(question, answer.format("Gordon Brown"), verifier=strict).verdict == "pass"


def test_a_bare_answer_is_one_claim():
    result = ask("Who is the UK prime minister?", " Keir Starmer")
    assert [(claim.text, claim.offset, claim.verdict) for claim in result.claims] == [("Keir Starmer", 1, "pass")]
    assert result.linked_by == "wording"


def test_past_the_evidence_a_result_says_what_was_last_known():
    result = ask("Who is the president of France?", "Jacques Chirac", asked_at="2060-01-01")
    assert outcome(result) in ("insufficient/beyond_evidence", "fail/wrong_time")
    result = ask("Who is the president of France?", "Emmanuel Macron", asked_at="2060-01-01")
    assert (outcome(result), result.last_known.verdict) == ("insufficient/beyond_evidence", "pass")


WORDS = (
    "Tony Blair/Gordon Brown/he/her/his/it/its/the/UK/PM/was/became/succeeded/left/won/had/who/whom/when/after/and/as/"
    "to/of/in/first/successor/1997/from 1997 to 2007/that year/two years later/in May/then/serving/came/passed/$/"
    ",/,/./:/;/(/)/|/\n/\n- /\n## /**"
)


@given(st.lists(st.sampled_from(WORDS.split("/")), max_size=30).map(" ".join))
def test_claims_quote_the_text_and_nothing_is_an_internal_error(text):
    for result in (starter().verify(text, asked_at=ASKED), ask("Who was UK PM in 2003?", text, rubric=[text])):
        assert result.reason != "internal", result.explanation
        assert all(claim.text and text.startswith(claim.text, claim.offset) for claim in result.claims)


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("A Lorn Post stamp costs $1.15.", "pass"),
        ("A Lorn Post stamp costs $0.90.", "fail"),
        ("Lorn Post held its stamp price at $0.90 in 2021.", "pass"),
    ],
)
def test_a_figure_is_read_with_a_verb_that_no_list_has(tmp_path, claim, verdict):
    rows = "subject,relation,object,start\nLorn Post,stamp price,$0.90,2020\nLorn Post,stamp price,$1.15,2023\n"
    (tmp_path / "facts.csv").write_text(rows)
    tkg.build_capture(
        [tmp_path / "facts.csv"], tmp_path / "c", cut="2024-12-31", published="2024-12-31", licence="CC0-1.0"
    )
    result = tkg.Verifier(tmp_path / "c").verify(claim, asked_at=ASKED)
    assert result.verdict == verdict, result.explanation
