import pytest

from tests.wordings import ask, assert_pair, outcome

OPTIONS = "Who was the UK prime minister in 2003?\nA) John Major\nB) Tony Blair\nC) Gordon Brown\nGive the letter."


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        (
            "Who is the UK prime minister, and since when?",
            "Keir Starmer, since July 2024.",
            "Keir Starmer, since 2022.",
        ),
        (
            "Who is the UK prime minister? When did he take office?",
            "**Keir Starmer**. He took office on 5 July 2024.",
            "**Keir Starmer**. He took office in October 2022.",
        ),
        (
            "Who is the UK prime minister and who is the president of France?",
            "Keir Starmer and Emmanuel Macron.",
            "Keir Starmer is the prime minister, and the president of France is Nicolas Sarkozy.",
        ),
        (
            "Who is the UK prime minister, and who was his predecessor?",
            "Keir Starmer. His predecessor was Rishi Sunak.",
            "Keir Starmer. His predecessor was Liz Truss.",
        ),
        ("Who is the UK prime minister, and how do I address him?", "Keir Starmer.", "Rishi Sunak."),
        (
            "Is Rishi Sunak still the UK prime minister?",
            "No. He was replaced by Keir Starmer in July 2024.",
            "No. He was replaced by Nigel Farage in July 2024.",
        ),
        ("Is Rishi Sunak still the UK prime minister?", "No, it's Keir Starmer.", "No, it's Liz Truss."),
        (
            "Is Keir Starmer the UK prime minister?",
            "Yes, he's had the job since 2024.",
            "Yes, he's had the job since 2018.",
        ),
        ("Is Keir Starmer the UK prime minister?", "Yes, he has been since July 2024.", "Yes, he has been since 2020."),
        ("Is Keir Starmer the UK prime minister?", "Yes. He likes football.", "No. He likes football."),
        ("Who was the UK prime minister in 2003: (a) John Major, (b) Tony Blair or (c) Gordon Brown?", "(b)", "c"),
    ],
)
def test_every_part_counts(question, right, wrong):
    assert_pair(question, right, wrong)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Who is the UK prime minister, and since when?", "Keir Starmer."),
        (
            "Who is the UK prime minister and which party does he lead?",
            "Keir Starmer, who leads the Conservative Party.",
        ),
        ("Who is the UK prime minister and who is the president of France?", "Keir Starmer."),
        ("Who is the UK prime minister and who is the president of France?", "Emmanuel Macron and Keir Starmer."),
    ],
)
def test_a_part_that_cannot_be_checked_leaves_the_answer_undecided(question, answer):
    assert ask(question, answer).verdict == "insufficient"


@pytest.mark.parametrize(
    "wording",
    [
        "{0}",
        "({0})",
        "**{0}.**",
        "{0}) {1}",
        "Answer: {0}",
        "The answer is {0}.",
        "I'd go with option {0}, I think.",
        "{1}",
    ],
)
def test_a_letter_stands_for_its_option(wording):
    assert_pair(OPTIONS, wording.format("B", "Tony Blair"), wording.format("A", "John Major"))


@pytest.mark.parametrize("answer", ["A or B", "D", "The answer is not A.", "B, or maybe John Major", "A tricky one."])
def test_a_letter_that_picks_no_one_option_decides_nothing(answer):
    assert ask(OPTIONS, answer).verdict == "insufficient"


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Boris Johnson, Liz Truss and Rishi Sunak.", "pass/held"),
        ("Boris Johnson, then Liz Truss, then Rishi Sunak.", "pass/held"),
        ("Boris Johnson and Rishi Sunak.", "insufficient/no_answer"),
        ("There were only two: Boris Johnson and Rishi Sunak.", "fail/wrong_value"),
        ("The complete list is Boris Johnson and Liz Truss.", "fail/wrong_value"),
        ("Theresa May, then Boris Johnson, then Liz Truss, then Rishi Sunak.", "fail/wrong_time"),
        ("Boris Johnson, then Liz Truss, then Rishi Sunak, then Keir Starmer.", "fail/wrong_time"),
    ],
)
def test_a_question_for_all_needs_the_whole_list(answer, expected):
    result = ask("Who were all the UK prime ministers in 2022?", answer)
    assert outcome(result) == expected, result.explanation


@pytest.mark.parametrize("answer", ["C", "None of the above."])
def test_none_of_the_above_is_right_when_every_other_option_is_wrong(answer):
    question = "Who was the UK prime minister in {}?\nA. John Major\nB. Gordon Brown\nC. None of the above"
    assert [ask(question.format(year), answer).verdict for year in (2003, 2008)] == ["pass", "fail"]
