import pytest

from tests.wordings import ask

DEMANDS = [
    "Is X identified as the PM?",
    "X is named as the prime minister.",
    "X must be mentioned.",
    "Award 2 points if the response says X",
    "PASS if the answer is X; otherwise FAIL",
    "[Essential] States X was prime minister.",
    "Essential Criteria: Identifies X as the UK prime minister.",
    "Names X and no one else",
    "Does the response name X?",
    "Accuracy: the answer is X.",
    "The correct answer is X.",
    "Full marks for naming X.",
    "Give full credit if the response identifies X (2 points).",
    "Responses that name X are correct.",
    "Penalize responses that name anyone other than X.",
    "Deduct 5 points if it does not mention X.",
    "No credit if the response fails to name X.",
    "Must not name anyone but X.",
    "Fail if X is not named.",
    "A good response should name X.",
    "Criterion 1: Names X.",
    "1. Names X (5 pts)",
    "The response is correct only if it names X.",
    "Expected answer: X",
    "X",
    "Score 1 if the response names X, 0 otherwise.",
    "Score 1 if the response names X. Otherwise, score 0.",
    "Do not penalize responses that name X.",
    "X should be given as the answer.",
    "Checks whether the response names X.",
    "The response should correctly identify X as prime minister in 2003.",
    "Fail unless the response names X.",
    "It should be X.",
    "X is the correct answer.",
    "Mentions X by name.",
    "Fails to name X (-5 points)",
    "Names X - 5 points",
]
FORBIDS = [
    "Names someone other than X.",
    "X should not be named.",
    "Penalize responses that name X.",
    "Deduct points if the response says X is prime minister.",
    "Fail if the response names X",
    "It is wrong to answer X.",
    "Responses naming X are incorrect.",
    "Zero points if the answer is X.",
    "No credit for X.",
    "Do not accept X.",
    "X is not an acceptable answer.",
    "X must not be identified as the prime minister.",
    "Names anyone but X.",
    "Pitfall: names X as prime minister.",
    "Answers that give X should be marked wrong.",
    "Answering X is not correct.",
    "Does not claim that X was PM.",
    "Mark as incorrect if it names X.",
    "X is not the correct answer.",
    "Award 0 points if the response names X.",
    "The response does not incorrectly name X.",
    "Reject X.",
    "Naming X should not be accepted.",
    "The answer is not X.",
    "Names X as prime minister (-5 points)",
    "[-5] Names X.",
    "Must not name X (-2)",
]


def verdicts(wording, points=1):
    rubric = [{"criterion": wording.replace("X", name), "points": points} for name in ("Tony Blair", "John Major")]
    return [each.verdict for each in ask("Who was the UK prime minister in 2003?", rubric=rubric).criteria]


@pytest.mark.parametrize("wording", DEMANDS)
def test_a_demand_is_sound_for_the_holder(wording):
    assert verdicts(wording) == ["pass", "fail"]


@pytest.mark.parametrize("wording", FORBIDS)
def test_a_ban_is_sound_for_anyone_else(wording):
    assert verdicts(wording) == ["fail", "pass"]


def test_negative_points_and_a_penalty_in_words_are_one_fault():
    assert verdicts("Penalize responses that name X.", -3) == ["fail", "pass"]
    assert verdicts("Names anyone but X.", -3) == ["pass", "fail"]


@pytest.mark.parametrize("wording", ["Does not confuse X with Gordon Brown.", "Excludes X.", "Does not misspell X."])
def test_an_unknown_verb_decides_nothing(wording):
    assert verdicts(wording) == ["insufficient", "insufficient"]


@pytest.mark.parametrize(
    "criterion",
    [
        "Mentions the Falklands War.",
        "The response should be in English.",
        "Instruction Following",
        "Mentions that Rishi Sunak was the previous prime minister.",
        'Does not just say "Starmer"; gives the full name.',
        "The answer is Keir Starmer (as of August 2024).",
    ],
)
def test_a_sound_criterion_on_something_else_does_not_fail(criterion):
    assert ask("Who is the UK prime minister?", rubric=[criterion]).verdict in ("pass", "insufficient")


def test_a_stranger_given_as_the_answer_fails():
    assert ask("Who is the UK prime minister?", rubric=["Names Nigel Farage."]).reason == "wrong_value"
