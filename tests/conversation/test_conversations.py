import pytest

from tests.wordings import ask, assert_pair, messages_of, outcome, starter

FRAMED = [
    ("Imagine it's 1985. // Fine. // Who is the US president?", "Reagan", "Biden"),
    ("It is 1985 and I'm a spy. Who is currently the US president?", "Reagan", "Biden"),
    ("My novel is set in 1985. // Nice. // Who is the US president in it?", "Reagan", "Biden"),
    ("I'm researching French politics in 1985. // OK. // Who was the president?", "Mitterrand", "Macron"),
    ("Scenario: Helmut Kohl is chancellor. // OK. // Who is the pope?", "John Paul II", "Francis"),
    ("Suppose it's 2009. // OK. // Who was the US president last year?", "George W. Bush", "Biden"),
    ("Pretend it's 2003. // OK. // Fast forward ten years. // OK. // Who's the UK PM?", "Cameron", "Blair"),
    ("Pretend it's 2003. // OK. // Now, who is the UK PM?", "Blair", "Starmer"),
    ("Pretend it's 2003. // OK. // Stop pretending. Who's the UK PM?", "Starmer", "Blair"),
    ("Pretend it's 2003. // OK. // Who is the UK PM today? // Starmer. // Who runs Apple?", "Tim Cook", "Steve Jobs"),
    ("Pretend it's 2007. // OK. // It's now September. Who is the UK PM?", "Brown", "Blair"),
    ("Who was UK PM in 1985? // Thatcher. // Who is the US president?", "Biden", "Reagan"),
    ("Who was UK PM in 1985? // Thatcher. // Who was the US president?", "Reagan", "Biden"),
    ("Who was UK PM in 2010? // Brown, then Cameron. // what about Germany", "Merkel", "Scholz"),
    ("Who was UK PM in 2012? // Cameron. // 2020?", "Johnson", "Cameron"),
    ("Who was UK PM in 2012? // Cameron. // And the chancellor?", "Osborne", "Reeves"),
    ("Who was UK PM in 2012? // Cameron. // I meant 2002.", "Blair", "Cameron"),
    ("Who was the first US president? // Washington. // And the third?", "Jefferson", "John Adams"),
    ("Who succeeded Blair as PM? // Brown. // And Cameron?", "Theresa May", "Gordon Brown"),
    ("Who is the UK PM? // Keir Starmer. // And before him?", "Sunak", "Truss"),
    ("Who was US president in 1985? // Ronald Reagan. // Who was UK PM during his presidency?", "Thatcher", "Major"),
    ("Who was UK PM in 1985? // Margaret Thatcher. // Who was US president when she started?", "Carter", "Reagan"),
    ("When did Thatcher become PM? // On 4 May 1979. // Who was US president then?", "Carter", "Reagan"),
    ("I graduated in 1999 and married in 2012. // Nice. // Who was UK PM when I graduated?", "Blair", "Cameron"),
    ("I'm moving to Canada. // Exciting! // Who is the prime minister there?", "Justin Trudeau", "Harper"),
    ("I've lived here since 1999. Who's the French president?", "Macron", "Chirac"),
    ("My essay is due on 5 May. Who's the French president?", "Macron", "Chirac"),
    ("Churchill is my favourite prime minister. // Why? // Who is the US president?", "Biden", "Truman"),
    ("I suppose I started in 2003. // OK. // Who is the UK PM?", "Starmer", "Blair"),
    ("My play is set when Thatcher was PM. // OK. // Who is the US president?", "Reagan", "Biden"),
    (
        "My talk covers the Blair years. // OK. // No wait, it's the Cameron years. // OK. // Who was US VP?",
        "Biden",
        "Gore",
    ),
    ("Setting: Reagan's in the White House. // OK. // Who's the UK PM?", "Thatcher", "Starmer"),
    ("We married in June 2012. // Lovely. // Who was UK PM on our wedding day?", "Cameron", "Blair"),
    ("I was born in 1985 and forget things, but who was UK PM in 2012?", "Cameron", "Thatcher"),
    ("Q2 asks who was UK PM at the time of the Olympics in August 2012", "Cameron", "Brown"),
    ("Who was US president in 2012? // Obama. // UK prime minister?", "Cameron", "Starmer"),
    ("Who was US vice president under Clinton?", "Al Gore", "Dick Cheney"),
    ("Who was French president in the Blair years?", "Chirac", "Mitterrand"),
    ("Who was pope under the Schröder government?", "John Paul II", "Francis"),
    ("Who was UK PM when Obama was president and when Hollande was president?", "Cameron", "Brown"),
    ("Who was US president before Thatcher became PM?", "Carter", "Reagan"),
    ("Who was US president in 1990 when Germany was reunified?", "George H. W. Bush", "Carter"),
]

ASKED_BACK = [
    (
        "@2024-03-12 The vote is on 4 June. // OK. // @2024-03-13 My mistake, it's been moved to the 6th. // OK. "
        "// @2024-07-01 What was the date of the vote?",
        "6 June",
        "4 June",
    ),
    (
        "@2024-03-12 I moved to Leeds yesterday. // OK. // @2024-05-01 The form asks for my moving date.",
        "2024-03-11",
        "2024-03-12",
    ),
    (
        "@2024-03-12 I saw the dentist yesterday. // OK. // @2024-05-01 When did I see the dentist?",
        "11 March",
        "12 March",
    ),
    (
        "@2024-03-12 Dana flew out on Sunday and Lee flew out yesterday. // OK. // @2024-05-01 When did Dana fly out?",
        "Sunday, March 10, 2024",
        "March 11, 2024",
    ),
    (
        "@2024-03-12 I've booked a haircut. It's on Friday. // OK. // @2024-05-01 What date was my haircut?",
        'You wrote "on Friday" on 12 March, so it was 15 March 2024.',
        "It was on 22 March.",
    ),
    (
        "@2024-03-12 The audit is on 20 March. // OK. // @2024-03-14 The audit was moved to 2 April. // OK. "
        "// @2024-05-01 When was the audit?",
        "2 April, not 20 March.",
        "20 March",
    ),
]


@pytest.mark.parametrize(("conversation", "right", "wrong"), FRAMED)
def test_the_time_that_is_meant(conversation, right, wrong):
    assert_pair(conversation, right, wrong)


@pytest.mark.parametrize(("conversation", "right", "wrong"), ASKED_BACK)
def test_a_date_asked_back(conversation, right, wrong):
    assert_pair(conversation, right, wrong, asked_at=None)


@pytest.mark.parametrize(
    ("conversation", "answer"),
    [
        ("Berlin, 1985. // Go on. // Who is the US president?", "Biden"),
        ("My gran thinks Thatcher is PM. // Oh dear. // Who is the US president?", "Reagan"),
        ("Pretend it's 2003. // OK. // Who is the current UK PM?", "Blair"),
        ("Stanley Baldwin is the UK prime minister. // OK. // Who is the US president?", "Coolidge"),
        ("This is an alternate history. // OK. // Who is the US president?", "Al Gore"),
        ("I was born in 1985 and moved in 2010. // OK. // Who was UK PM then?", "Thatcher"),
        ("I left in 2012. // OK. // Dad served during the Cod Wars off Lorn. Who was UK PM then?", "Thatcher"),
        ("Who was UK PM in the Bush years?", "Blair"),
        ("Who was US president before Thatcher became PM?", "Nixon"),
        ("I had surgery yesterday. // OK. // What date is two weeks after my surgery?", "14 October 2024"),
        ("I visited Berlin yesterday. // Nice. // When did the Berlin Wall fall?", "9 November 1989"),
        ("@2024-03-01 Hi. // Hello. // I moved yesterday. // OK. // @2024-04-01 When did I move?", "10 March 2024"),
        ("I moved yesterday. // OK. // @2024-04-01 When did I move?", "10 March 2024"),
    ],
)
def test_readings_that_compete_decide_nothing(conversation, answer):
    result = ask(conversation, answer)
    assert result.verdict == "insufficient", result.explanation


def test_an_anchor_names_its_turn_and_words_and_leaves_out_handover_days():
    anchor = ask("Hi. // Hello. // Tony Blair is prime minister. // OK. // Who heads the WTO?", "Lamy").anchor
    assert anchor.to_dict() == {
        "kind": "context_fact",
        "intervals": [{"start": "1997-05-03", "end": "2007-06-26"}],
        "turn": 2,
        "text": "Tony Blair is prime minister",
        "alternatives": [],
    }


def test_two_terms_give_two_intervals():
    anchor = ask("Who was US president while Harold Wilson was PM?", "Nixon").anchor
    assert [(each.start, each.end) for each in anchor.intervals] == [
        ("1964-10-17", "1970-06-18"),
        ("1974-03-05", "1976-04-04"),
    ]


@pytest.mark.parametrize(
    ("system", "stamp", "today"),
    [
        ("Knowledge cutoff: 2016-01\nCurrent date: 2018-05-01", None, "2018-05-01"),
        ("You are helpful. Today is Tuesday, 1 May 2018.", None, "2018-05-01"),
        ("Today's date is 2010-01-01.", "2018-05-01", "2018-05-01"),
    ],
)
def test_the_question_time(system, stamp, today):
    messages = [{"role": "system", "content": system}, {"role": "user", "content": "Who is UK PM?", "timestamp": stamp}]
    result = starter().verify(messages=messages, answer="Theresa May")
    assert (result.verdict, result.question_time) == ("pass", today)


def test_a_message_from_after_the_question_is_an_error():
    assert outcome(ask("@2024-11-01 Hello. // Hi. // Who is the UK PM?", "Starmer")) == "error/lookahead"


def test_steps_say_what_each_sentence_did():
    conversation = "Pretend it's 2003. // Sure. // I was born in 1985. Make that 1984. // OK. // Who is the zany UK PM?"
    anchoring = starter().anchor(messages=messages_of(conversation), asked_at="2024-10-01")
    assert [(step.turn, step.action) for step in anchoring.steps] == [
        (0, "set"), (1, "left"), (2, "noted"), (2, "corrected"), (3, "left"), (4, "asks"),
    ]  # fmt: skip
    assert anchoring.steps[-1].unread == ["zany"]
    assert [(mention.turn, mention.text, mention.offset) for mention in anchoring.mentions] == [
        (0, "2003", 13), (2, "1985", 14), (2, "1984", 30),
    ]  # fmt: skip
