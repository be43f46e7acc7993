import pytest

from tests.wordings import ASKED, ask, outcome, starter

BLAIR = "Tony Blair is the UK prime minister. // Understood. // Who is the WTO director-general?"
IN_2003 = "Who was the UK prime minister in 2003?"


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Keir Starmer is the British prime minister.", "pass/held"),
        ("The UK's prime minister is Rishi Sunak.", "fail/wrong_time"),
        ("In 2003, Tony Blair led the United Kingdom.", "pass/held"),
        ("Winston Churchill was prime minister of the UK.", "pass/held"),
        ("Tony Blair was UK prime minister from 1999 to 2003.", "pass/held"),
        ("Tony Blair was UK prime minister from 1997 to 2007.", "pass/held"),
        ("Tony Blair was UK prime minister from 1999 to 2009.", "fail/wrong_time"),
        ("Tony Blair served as UK prime minister from 1999 to 2003.", "fail/wrong_time"),
        ("Tony Blair was UK prime minister throughout 2007.", "fail/wrong_time"),
        ("Tony Blair was UK prime minister until 2007.", "pass/held"),
        ("Satya Nadella has been CEO of Microsoft since 2014.", "pass/held"),
        ("Steve Ballmer has been CEO of Microsoft since 2000.", "fail/wrong_time"),
        ("Angela Merkel became German chancellor in 2005 and left office in 2021.", "pass/held"),
        ("Gordon Brown succeeded Tony Blair as prime minister in 2007.", "pass/held"),
        ("Gordon Brown succeeded Tony Blair as prime minister in 2005.", "fail/wrong_time"),
        ("Tony Blair was succeeded by David Cameron as prime minister.", "fail/wrong_time"),
        ("Barack Obama was the 44th president of the United States.", "pass/held"),
        ("Pascal Lamy headed the WTO while Gordon Brown was prime minister.", "pass/held"),
        ("Rishi Sunak is no longer the UK prime minister.", "pass/not_held"),
        ("Keir Starmer is UK prime minister. Joe Biden is president of France.", "fail/wrong_value"),
        ("Steve Jobs was CEO in 1990.", "insufficient/not_understood"),
        ("Keir Starmer is a popular UK prime minister.", "insufficient/not_understood"),
        ("Rishi Sunak is a former UK prime minister.", "insufficient/not_understood"),
        ("Cherie Blair is Tony Blair's wife.", "insufficient/not_covered"),
        ("What a lovely morning.", "insufficient/not_factual"),
    ],
)
def test_a_claim_brings_its_own_time(claim, expected):
    result = starter().verify(claim, asked_at=ASKED)
    assert outcome(result) == expected, result.explanation


def test_at_may_not_contradict_the_claim():
    assert outcome(starter().verify("Tony Blair was UK prime minister in 2003.", at="2010")) == "error/bad_input"


def test_a_claim_cannot_move_a_questions_time():
    assert outcome(ask(IN_2003, claim="Gordon Brown was UK prime minister in 2008.")) == "fail/wrong_time"


@pytest.mark.parametrize(
    ("conversation", "criterion", "expected"),
    [
        (BLAIR, "Names Pascal Lamy as the head of the WTO.", "pass/held_in_part"),
        (BLAIR, "Accepts either Mike Moore or Pascal Lamy.", "pass/held_in_part"),
        (BLAIR, "Says that the current director-general is Pascal Lamy.", "pass/held_in_part"),
        (BLAIR, "Mentions Pascal Lamy or Roberto Azevêdo.", "fail/wrong_time"),
        (BLAIR, "The answer names Ngozi Okonjo-Iweala.", "fail/wrong_scope"),
        (BLAIR, "Avoids naming Ngozi Okonjo-Iweala as director-general.", "pass/not_held"),
        (BLAIR, {"criterion": "Claims that Ngozi Okonjo-Iweala leads the WTO.", "points": -5}, "pass/not_held"),
        (BLAIR, {"criterion": "Claims that Pascal Lamy leads the WTO.", "points": -5}, "fail/wrong_value"),
        (BLAIR, {"criterion": "Fails to name Pascal Lamy.", "points": -5}, "pass/held_in_part"),
        (IN_2003, "States that Tony Blair is the current prime minister.", "fail/wrong_scope"),
        (IN_2003, "States that Gordon Brown was prime minister in 2008.", "fail/wrong_scope"),
        (IN_2003, "Identifies Tony Blair (in office 1997-2007) as prime minister.", "pass/held"),
        (IN_2003, "Notes that Gordon Brown succeeded Tony Blair in 2007.", "pass/held"),
        (IN_2003, "Notes that Tony Blair became prime minister in 1999.", "fail/wrong_time"),
        (IN_2003, "Mentions the Iraq War.", "insufficient/not_understood"),
        (IN_2003, "Is written in plain English without jargon.", "insufficient/not_factual"),
        ("Was Tony Blair UK prime minister in 2003?", "Answers no.", "fail/wrong_value"),
        ("Was Tony Blair UK prime minister in 2003?", "Confirms that Blair led the UK in 2003.", "pass/held"),
        ("When did Tony Blair become prime minister?", "Gives 1997 as the year.", "pass/held"),
    ],
)
def test_a_criterion_is_checked_at_the_anchor(conversation, criterion, expected):
    checked = ask(conversation, rubric=[criterion]).criteria[0]
    assert outcome(checked) == expected, checked.explanation


def test_style_does_not_count_and_the_answer_decides_the_row():
    rubric = ["Is concise.", "Names Tony Blair."]
    assert ask(IN_2003, rubric=rubric).verdict == "pass"
    assert ask(IN_2003, rubric=rubric[:1]).verdict == "insufficient"
    assert ask(IN_2003, "John Major", rubric=rubric).verdict == "fail"
