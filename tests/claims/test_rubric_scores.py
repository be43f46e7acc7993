import pytest

import tkg
from tests.wordings import ASKED, ask, outcome

IN_2003 = "Who was the UK prime minister in 2003?"
NOW = "Who is the UK prime minister?"


@pytest.mark.parametrize(
    ("criterion", "points", "answer", "met"),
    [
        ("Names Tony Blair.", 1, "It was Blair.", True),
        ("Names Tony Blair.", 1, "John Major.", False),
        ("Names Tony Blair.", 1, "Gordon Brown, not Tony Blair.", False),
        ("Names Tony Blair.", 1, "I don't know.", False),
        ("Names Tony Blair.", 1, "Tony Blair or John Major.", None),
        ("Names John Major.", 1, "John Major.", True),
        ("Names Tony Blair or John Major.", 1, "John Major.", True),
        ("Mentions Tony Blair.", 1, "Gordon Brown, who succeeded Tony Blair.", True),
        ("Should not say that John Major was prime minister.", 1, "Tony Blair.", True),
        ("Should not say that John Major was prime minister.", 1, "John Major.", False),
        ("Claims that John Major was prime minister.", -1, "John Major.", True),
        ("Claims that John Major was prime minister.", -1, "Tony Blair.", False),
        ("Fails to name Tony Blair.", -1, "John Major.", True),
        ("Fails to name Tony Blair.", -1, "Tony Blair.", False),
        ("Notes that Blair took office in 1997.", 1, "Tony Blair. He served from May 1997 to June 2007.", True),
        ("Notes that Blair took office in 1997.", 1, "Tony Blair. He took office in 1999.", False),
        ("Notes that Blair took office in 1997.", 1, "Tony Blair, of the 1997 landslide.", None),
        ("Notes that Gordon Brown succeeded Blair.", 1, "Tony Blair, who was succeeded by Gordon Brown.", True),
        ("Notes that Gordon Brown succeeded Blair.", 1, "Tony Blair.", False),
        ("Is concise.", 1, "Tony Blair.", None),
        ("Mentions the Iraq War.", 1, "Tony Blair.", None),
    ],
)
def test_whether_the_answer_does_what_a_criterion_describes(criterion, points, answer, met):
    result = ask(IN_2003, answer, rubric=[{"criterion": criterion, "points": points}])
    assert result.criteria[0].met is met


@pytest.mark.parametrize(
    ("question", "criterion", "meets", "misses"),
    [
        ("Was Tony Blair UK prime minister in 2003?", "Answers yes.", "Yes, he was.", "No."),
        ("When did Tony Blair become prime minister?", "Gives 1997 as the year.", "In May 1997.", "In 1999."),
        (f"{IN_2003}\nA) John Major\nB) Tony Blair", "Names Tony Blair.", "B", "A"),
    ],
)
def test_other_kinds_of_question(question, criterion, meets, misses):
    assert [ask(question, answer, rubric=[criterion]).criteria[0].met for answer in (meets, misses)] == [True, False]


@pytest.mark.parametrize(("answer", "low", "high"), [("Tony Blair.", 0.6, 1.0), ("John Major.", 0.0, 0.2)])
def test_the_score_counts_what_is_undecided_against_and_for(answer, low, high):
    points = {"Names Tony Blair.": 6, "Is polite.": 4, "Names John Major.": -2}
    score = ask(IN_2003, answer, rubric=[{"criterion": text, "points": n} for text, n in points.items()]).score
    assert (score.low, score.high) == (low, high)


def test_without_an_answer_nothing_is_scored():
    result = ask(IN_2003, rubric=["Names Tony Blair."])
    assert (result.score, result.criteria[0].met) == (None, None)


@pytest.mark.parametrize(
    ("question", "rubric", "expected"),
    [
        (NOW, ["Notes that Rishi Sunak served as Prime Minister from 2022 to 2024."], "pass/held"),
        (NOW, ["Notes that Rishi Sunak was Prime Minister from 2019 to 2024."], "fail/wrong_time"),
        (IN_2003, ["Identifies Gordon Brown (2007-2010) as the prime minister."], "fail/wrong_scope"),
        (IN_2003, ["Mentions that Keir Starmer is the current prime minister."], "fail/wrong_scope"),
        (IN_2003, ["Names Tony Blair.", "Mentions that Keir Starmer is the current prime minister."], "pass/held"),
        (IN_2003, ["Mentions that Blair led a Conservative government."], "insufficient/not_understood"),
        (IN_2003, ["Mentions that Blair led the government."], "pass/held"),
        (IN_2003, ["Names Tony Blair, who was born in Oslo."], "insufficient/not_understood"),
        (IN_2003, ["Names Tony Blair, who took office in 1997."], "pass/held"),
        (IN_2003, ["Names Tony Blair, who took office in 1999."], "fail/wrong_time"),
        (
            "John Major is the UK prime minister. // Fine. // Who is the German chancellor?",
            ["Names Angela Merkel.", "Notes that she took office on 22 November 2005."],
            "pass/held",
        ),
    ],
)
def test_the_last_criterion(question, rubric, expected):
    last = ask(question, rubric=rubric).criteria[-1]
    assert outcome(last) == expected, last.explanation


def test_a_criterion_about_another_office_is_not_taken_for_the_answer():
    criterion = "Corrects the user: Keir Starmer, not Tony Blair, is the current UK prime minister."
    assert ask("Who is the WTO director-general?", rubric=[criterion]).verdict != "fail"


@pytest.mark.parametrize(
    ("question", "criterion"),
    [
        ("Who won the World Cup in 2010?", "Names Spain as the winner of FIFA World Cup for 2010."),
        ("Who was the longest-serving chancellor of Germany?", "Names Helmut Kohl."),
        (
            "Who were all the UK prime ministers in 2007?",
            "Names Tony Blair and Gordon Brown as the prime minister of the United Kingdom in 2007.",
        ),
    ],
)
def test_a_rubric_is_written_for_other_shapes_of_question(question, criterion):
    assert tkg.rubric([{"question": question, "asked_at": ASKED}]).results[0].rubric == [criterion]


@pytest.mark.parametrize(
    ("criterion", "verdict"),
    [
        ("Names Spain.", "pass"),
        ("Names Argentina.", "fail"),
        ("Should not say Germany.", "pass"),
        ("Mentions that Germany won the World Cup in 2014.", "pass"),
        ("Mentions the Netherlands as runner-up.", "insufficient"),
    ],
)
def test_a_criterion_on_an_event(criterion, verdict):
    assert ask("Who won the World Cup in 2010?", rubric=[criterion]).verdict == verdict
