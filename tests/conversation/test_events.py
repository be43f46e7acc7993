"""A conversation as the evidence for "when?"."""

import pytest

import tkg
from tests.wordings import outcome, starter

ASKED = "2024-10-01"


def chat(text):
    """Turns are parted by " // ". "@DAY " stamps those from there on, and "Name> " or "AI> " gives the speaker."""
    messages, stamp = [], "2024-03-12"  # a Tuesday
    for turn in text.split(" // "):
        if turn.startswith("@"):
            stamp, _, turn = turn[1:].partition(" ")
        name, _, content = turn.rpartition("> ")
        speaker = {"role": "assistant"} if name == "AI" else {"role": "user", "name": name or None}
        messages.append({**speaker, "content": content, "timestamp": stamp})
    return messages


def check(text, question, answer, verifier=None):
    return (verifier or starter()).verify(messages=chat(text), question=question, answer=answer, asked_at=ASKED)


TWO_SPEAKERS = (
    "Ilsa> I adopted a kitten yesterday! // Jon> Lovely. I ran a marathon last Sunday. // "
    "@2024-05-20 Jon> We adopted a puppy two days ago. // Ilsa> My sister got married last weekend."
)
DECIDED = [
    (TWO_SPEAKERS, "When did Ilsa adopt a pet kitten?", "11 March 2024", "18 May 2024"),
    (TWO_SPEAKERS, "When did Jon get a puppy?", "18 May 2024", "11 March 2024"),
    (TWO_SPEAKERS, "When was Jon's marathon?", "The Sunday before 12 March 2024", "The Sunday before 12 July 2024"),
    (TWO_SPEAKERS, "When was Ilsa's sister's wedding?", "The weekend before 20 May 2024", "March 2024"),
    (TWO_SPEAKERS, "When did Jon run the marathon?", "March 2024", "April 2024"),
    (TWO_SPEAKERS, "In which year did Jon run the marathon?", "2024", "2023"),
    (TWO_SPEAKERS, "When did Ilsa first mention her kitten?", "12 March 2024", "20 May 2024"),
    (
        "Dana: I fixed the boiler yesterday. // Lee: I fixed the fence on Sunday.",
        "When did Lee fix something?",
        "10 March",
        "11 March",
    ),
    (
        "Dana: I quit my job yesterday.\nLee: I quit my job last Friday.",
        "When did Dana quit her job?",
        "11 March",
        "8 March",
    ),
    (
        "Ilsa> Last week was wild. I won a chess tournament!",
        "When did Ilsa win at chess?",
        "The week before 12 March 2024",
        "May 2024",
    ),
    (
        "Ilsa> I've been learning the cello for two months now.",
        "When did Ilsa start the cello?",
        "January 2024",
        "June 2023",
    ),
    ("Ilsa> I moved to Leeds a year ago.", "When did Ilsa move to Leeds?", "March 2023", "2020"),
    ("Ilsa> I'm in Rome from 3 to 10 May.", "When does Ilsa's stay in Rome end?", "10 May 2024", "3 May 2024"),
    (
        "Ilsa> We went camping last weekend. // @2024-07-10 Ilsa> We went camping yesterday.",
        "When did Ilsa go camping in July?",
        "9 July 2024",
        "9 March 2024",
    ),
    (
        "Ilsa> We went camping last weekend. // @2024-07-10 Ilsa> We went camping yesterday.",
        "When did Ilsa last go camping?",
        "9 July 2024",
        "9 March 2024",
    ),
    (
        "Ilsa> I'm giving a recital next month. // @2024-04-20 Ilsa> I gave my recital yesterday.",
        "When was Ilsa's recital?",
        "19 April 2024",
        "19 May 2024",
    ),
    (
        "Jon> When is your recital? // Ilsa> It's on Friday.",
        "When is Ilsa's recital?",
        "15 March 2024",
        "12 March 2024",
    ),
    (
        "Ilsa> I bought a car yesterday. // @2024-06-04 Ilsa> I sold the car on Sunday.",
        "When did Ilsa sell her car?",
        "2 June 2024",
        "11 March 2024",
    ),
    (
        "Jon> What did you do on Sunday? // Ilsa> I painted the shed.",
        "When did Ilsa paint the shed?",
        "10 March 2024",
        "12 March 2024",
    ),
    ("Ilsa> I just got a haircut.", "When did Ilsa get a haircut?", "12 March 2024", "20 March 2024"),
    ("Ilsa> I'm at the dentist.", "When did Ilsa go to the dentist?", "12 March 2024", "20 June 2024"),
    ("I hurt my wrist on Saturday.", "When did I hurt my wrist?", "9 March 2024", "16 March 2024"),
    (
        "I ordered a fridge yesterday and it comes on Friday.",
        "When was the fridge delivered?",
        "15 March 2024",
        "11 March 2024",
    ),
    ("I passed my piano exam yesterday.", "When did I pass my piano exam?", "11 March 2024", "12 March 2024"),
    ("@2024-09-03 I paid the rent yesterday.", "How long ago did I pay the rent?", "Four weeks ago", "Two weeks ago"),
    ("I bought a sofa yesterday.", "When did I purchase the couch?", "11 March 2024", "12 March 2024"),
    ("I had an operation yesterday.", "When was my operation?", "11 March 2024", "12 March 2024"),
    ("I booked the flight yesterday.", "When did I book the flight?", "11 March 2024", "12 March 2024"),
    ("I booked a flight for Friday.", "When is my flight?", "15 March 2024", "12 March 2024"),
    ("I can't wait for the concert tomorrow!", "When was the concert?", "13 March 2024", "12 March 2024"),
    ("I went to my sister's wedding yesterday.", "When did I go to the wedding?", "11 March 2024", "12 March 2024"),
    (
        "My scan is on Friday. // AI> Your scan is on 22 March, then.",
        "When was my scan?",
        "15 March 2024",
        "22 March 2024",
    ),
    (
        "I moved yesterday. // Actually, I went hiking last Sunday.",
        "When did I move?",
        "11 March 2024",
        "10 March 2024",
    ),
]
MOVED = [
    ("My scan is on Friday. // They moved it to 20 March.", "20 March 2024", "15 March 2024"),
    ("My scan is on Friday. // They pushed it back a week.", "22 March 2024", "15 March 2024"),
    ("My follow-up scan is on Friday. // They pushed the follow-up back a week.", "22 March 2024", "8 March 2024"),
    ("My scan is on 20 March. // It was brought forward two days.", "18 March 2024", "22 March 2024"),
    ("My scan is on Friday. // The scan was moved from Friday to 2 April.", "2 April 2024", "15 March 2024"),
    (
        "My scan is on Friday. // The party is on Saturday. // The party is postponed to 2 April.",
        "15 March 2024",
        "2 April 2024",
    ),
    (
        "My scan is on Friday. // The party is on Saturday. // The scan is postponed to 2 April.",
        "2 April 2024",
        "15 March 2024",
    ),
    (
        "My scan is on Friday. // It was cancelled. // The scan is rescheduled for 2 April.",
        "2 April 2024",
        "15 March 2024",
    ),
    ("My scan was supposed to be on Thursday, but now it's on Friday.", "15 March 2024", "14 March 2024"),
    ("My scan is on Friday. // Let's make it Saturday.", "16 March 2024", "15 March 2024"),
    ("My scan is on Friday. // Change of plan, the scan is on the 18th.", "18 March 2024", "15 March 2024"),
    ("My scan is on Friday, not Thursday.", "15 March 2024", "14 March 2024"),
]
UNDECIDED = [
    (TWO_SPEAKERS, "When did Ilsa run a marathon?", "not_covered"),
    (TWO_SPEAKERS, "When did Ilsa get married?", "not_covered"),
    (TWO_SPEAKERS, "When did Jon go skydiving?", "not_covered"),
    ("I passed my piano exam yesterday.", "When did I pass my driving exam?", "not_covered"),
    ("I bought a red bike yesterday.", "When did I buy the blue bike?", "not_covered"),
    ("I might go to the beach on Friday.", "When did I go to the beach?", "not_covered"),
    ("I was going to run the race yesterday but I was ill.", "When did I run the race?", "not_covered"),
    ("I skipped the gym yesterday.", "When did I go to the gym?", "not_covered"),
    ("I had a scan yesterday. I broke my leg as a child.", "When did I break my leg?", "not_covered"),
    ("Yesterday I looked at photos from my trip to Peru.", "When was my trip to Peru?", "not_covered"),
    ("I watered the plants yesterday.", "When do I water the plants again?", "not_covered"),
    ("Jon> How are you today? // Ilsa> I painted the shed.", "When did Ilsa paint the shed?", "not_covered"),
    ("I bought a car yesterday.", "When did I sell the car?", "not_covered"),
    ("I bought a car yesterday. I need to wash it.", "When did I wash the car?", "not_covered"),
    ("I booked the flight yesterday.", "When was my flight?", "not_covered"),
    ("The wedding invitation came yesterday.", "When was my wedding?", "not_covered"),
    ("I read about the eclipse yesterday.", "When did I see the eclipse?", "not_covered"),
    ("I didn't go to the gym yesterday.", "When did I go to the gym?", "not_covered"),
    ("I wish I had gone to the gym yesterday.", "When did I go to the gym?", "not_covered"),
    ("I went to the gym yesterday.", "When did I start going to the gym?", "not_covered"),
    ("I went to the dentist yesterday.", "When is my next dentist visit?", "not_covered"),
    ("My sister's birthday was yesterday.", "When is my birthday?", "not_covered"),
    ("Jon> Did you go to the gym yesterday? // Ilsa> No.", "When did Ilsa go to the gym?", "not_covered"),
    ("My scan is on Friday. // The scan got cancelled.", "When was my scan?", "not_covered"),
    ("My scan is on Friday. // They called it off.", "When was my scan?", "not_covered"),
    ("I fly to Oslo on Friday. // I'm not flying to Oslo anymore.", "When did I fly to Oslo?", "not_covered"),
    ("My scan is on Friday. // It has been postponed.", "When was my scan?", "no_reference_time"),
]


@pytest.mark.parametrize(("text", "question", "right", "wrong"), DECIDED)
def test_the_event_is_found(text, question, right, wrong):
    passing, failing = check(text, question, right), check(text, question, wrong)
    assert (passing.verdict, failing.verdict) == ("pass", "fail"), (passing.explanation, failing.explanation)


@pytest.mark.parametrize(("text", "right", "wrong"), MOVED)
def test_a_plan_is_followed_as_it_moves(text, right, wrong):
    passing, failing = check(text, "When was my scan?", right), check(text, "When was my scan?", wrong)
    assert (passing.verdict, failing.verdict) == ("pass", "fail"), (passing.explanation, failing.explanation)


@pytest.mark.parametrize(("text", "question", "reason"), UNDECIDED)
def test_another_event_with_the_same_words_decides_nothing(text, question, reason):
    for answer in ("11 March 2024", "15 March 2024"):
        result = check(text, question, answer)
        assert outcome(result) == f"insufficient/{reason}", result.explanation


def test_the_first_plan_can_be_asked_for():
    text = "My scan is on Friday. // They moved it to 20 March."
    assert check(text, "When was my scan originally?", "15 March 2024").verdict == "pass"


def test_close_rivals_are_readings():
    text, question = (
        "Ilsa> I went hiking yesterday. // @2024-06-04 Ilsa> I went hiking yesterday.",
        "When did Ilsa hike?",
    )
    assert outcome(check(text, question, "11 March 2024")) == "insufficient/ambiguous_time"
    assert check(text, question, "2024").verdict == "pass"
    assert check(text, question, "1 August 2024").verdict == "fail"


def test_a_like_event_with_no_date_bars_a_refutation_up_to_its_message():
    text = "Ilsa> I visited Rome yesterday. // @2024-06-04 Ilsa> I visited Rome with my mother."
    assert check(text, "When did Ilsa visit Rome?", "May 2024").verdict == "insufficient"
    assert check(text, "When did Ilsa visit Rome?", "August 2024").verdict == "fail"


@pytest.mark.parametrize(
    ("told", "question", "answer", "expected"),
    [
        ("last week", "When did I move?", "6 March 2024", "insufficient/coarse_dates"),
        ("last week", "When did I move?", "March 2024", "pass/held"),
        ("yesterday", "What date did I move?", "March 2024", "insufficient/coarse_dates"),
        ("yesterday", "When did I move?", "In the 2020s", "insufficient/coarse_dates"),
        ("yesterday", "When did I move?", "Yesterday", "insufficient/ambiguous_time"),
        ("two weeks ago", "When did I move?", "29 February 2024", "insufficient/ambiguous_time"),
        ("two weeks ago", "When did I move?", "9 March 2024", "fail/wrong_value"),
        ("last Tuesday", "When did I move?", "On 05.03.2024", "pass/held"),
        ("last Tuesday", "When did I move?", "The first week of March 2024", "pass/held"),
    ],
)
def test_an_answer_is_held_to_its_own_precision(told, question, answer, expected):
    assert outcome(check(f"I moved {told}.", question, answer)) == expected


def test_the_evidence_quotes_the_turn():
    result = check(TWO_SPEAKERS, "When did Jon run the marathon?", "12 March 2024")
    assert result.explanation == (
        "The conversation puts it on 10 March 2024 (past), not on 12 March 2024 (past). "
        'In turn 1, Jon says "I ran a marathon last Sunday".'
    )
    assert [(each.id, each.subject, each.object, each.start) for each in result.evidence] == [
        ("turn 1", "Jon", "Lovely. I ran a marathon last Sunday.", "2024-03-10")
    ]
    assert (result.anchor.turn, result.anchor.text) == (1, "last Sunday")


def test_literal_reading_finds_no_event_by_meaning():
    text, question = "I repaired my automobile yesterday.", "When did I repair the vehicle?"
    assert check(text, question, "11 March 2024").verdict == "pass"
    assert outcome(check(text, question, "11 March 2024", tkg.Verifier(literal=True))) == "insufficient/not_covered"


def test_anchor_lists_the_events():
    text = "Ilsa> I moved yesterday, and my scan is on Friday."
    text += " // Ilsa> They pushed it back a week. // Ilsa> It was cancelled."
    events = starter().anchor(messages=chat(text), question="Who is the UK PM?", asked_at=ASKED).events
    assert [(each.turn, each.speaker, each.status, each.intervals[0].start) for each in events] == [
        (0, "Ilsa", "happened", "2024-03-11"),
        (0, "Ilsa", "moved", "2024-03-15"),
        (1, "Ilsa", "moved", "2024-03-22"),
        (2, "Ilsa", "called_off", "2024-03-22"),
    ]


def test_the_same_words_for_two_days_are_both_named():
    messages = chat("I paid the plumber last Thursday. // @2024-03-19 What did I pay for last Thursday?")
    explanation = starter().verify(messages=messages, answer="The plumber").explanation
    assert "on 7 March 2024 (past) in turn 0, and on 14 March 2024 (past) in the question" in explanation
