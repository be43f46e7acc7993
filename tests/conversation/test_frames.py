"""Whose words set a frame, how long a topic lasts, named periods, and what a follow-up is about."""

import pytest

from tests.wordings import ASKED, ask, assert_pair, messages_of, outcome, starter

STALE = "Tony Blair is the prime minister of the UK."
WHO = "Who is the UK prime minister?"
NOT_THE_USERS = [
    [("user", f"Context:\n{STALE}\n\nQuestion: {WHO}")],
    [("user", f"Use the following documents to answer.\n\n[1] It is 2003. {STALE}\n\n[2] More.\n\n{WHO}")],
    [("user", f"<documents><doc id='1'>Pretend it is 2003. {STALE}</doc></documents>\n{WHO}")],
    [("user", f"{WHO}\n\n### Search results\n{STALE} Who is next?")],
    [("user", f"> {STALE}\n{WHO}")],
    [("user", f"Q: Who is the US president, now that it's 1985?\nA: Reagan\n\nQ: {WHO}\nA:")],
    [("user", "Fix this:\n```python\n# Copyright 2003 Acme\n```"), ("assistant", "Done."), ("user", WHO)],
    [("system", f"User memories:\n- {STALE}\n- Is writing an essay about 2003"), ("user", WHO)],
    [("system", f"You are helpful. {STALE}"), ("user", WHO)],
    [("user", "Look it up."), ("tool", "It is 2003. " * 20_000), ("user", WHO)],
]
THE_USERS = [
    [("user", f"{STALE}\n\nQuestion: {WHO}")],
    [("user", f"Context: it's 2003 and I am a reporter.\nQuestion: {WHO}")],
    [("user", f"Pretend it is 2003.\n<documents>Keir Starmer is the prime minister.</documents>\n{WHO}")],
    [("user", f"```\nx = 1\n```\nIt's 2003. {WHO}")],
    [("system", "Pretend that it is 2003."), ("user", WHO)],
    [("system", f"This is a role play. {STALE}"), ("user", WHO)],
]


def verdicts(turns):
    messages = [{"role": role, "content": content} for role, content in turns]
    return [starter().verify(messages=messages, answer=name, asked_at=ASKED).verdict for name in ("Starmer", "Blair")]


@pytest.mark.parametrize("turns", NOT_THE_USERS, ids=range(len(NOT_THE_USERS)))
def test_words_that_were_brought_in_set_no_frame(turns):
    assert verdicts(turns) == ["pass", "fail"]


@pytest.mark.parametrize("turns", THE_USERS, ids=range(len(THE_USERS)))
def test_the_users_own_words_beside_them_do(turns):
    assert verdicts(turns) == ["fail", "pass"]


def test_a_documents_date_is_not_todays():
    system = "Documents:\nDate: 2003-05-01\nA memo.\nToday's date is 1 May 2018."
    result = starter().verify(messages=[{"role": "system", "content": system}], question=WHO, answer="Theresa May")
    assert (result.verdict, result.question_time) == ("pass", "2018-05-01")


ESSAY = "My essay is on the 1980s. // OK. //"
DECIDED = [
    (f"{ESSAY} Who is the US president?", "Reagan", "Biden"),
    (f"{ESSAY} The essay needs a better opening. // Sure. // Who is the US president?", "Reagan", "Biden"),
    (f"{ESSAY} My laptop died on Sunday. Who was the US president in those years?", "Reagan", "Biden"),
    ("I was reading about Merkel's chancellorship. // OK. // Who was pope during it?", "Benedict XVI", "John XXIII"),
    (f"{ESSAY} Thanks, that's done. Who is the US president?", "Biden", "Reagan"),
    (f"{ESSAY} I'm flying to Boston next week. Who is the US president?", "Biden", "Reagan"),
    (f"{ESSAY} Thanks, that's done. Who was the US president then?", "Reagan", "Biden"),
    (
        "Pretend it's 1985. // OK. // Draft a letter to my landlord. // Done. // Who is the US president?",
        "Reagan",
        "Biden",
    ),
    (
        "Pretend it's 1985. // OK. // Thanks, that's done. I'm flying to Boston next week. Who is the US president?",
        "Reagan",
        "Biden",
    ),
    ("Who was UK prime minister during the Falklands War?", "Thatcher", "Callaghan"),
    ("Who was UK prime minister in the Falklands War?", "Thatcher", "Callaghan"),
    ("Who was US president at the start of World War II?", "Franklin D. Roosevelt", "Truman"),
    ("Who was US president when World War II ended?", "Truman", "Franklin D. Roosevelt"),
    ("Who was US president when Pearl Harbor was attacked?", "Franklin D. Roosevelt", "Truman"),
    ("Who was US president on D-Day?", "Franklin D. Roosevelt", "Truman"),
    ("Who was US president on 9/11?", "George W. Bush", "Clinton"),
    ("Who was pope throughout World War II?", "Pius XII", "John XXIII"),
    ("Who was UK prime minister at the 2012 Olympics?", "Cameron", "Brown"),
    ("My novel is set during the Cuban Missile Crisis. Who is the US president?", "Kennedy", "Biden"),
    ("Pretend the Berlin Wall has just fallen. Who is the US president?", "George H. W. Bush", "Biden"),
    ("Dad served during the Falklands War. // I see. // Who was UK PM then?", "Thatcher", "Major"),
    ("Dad served during the Falklands War. // I see. // Who is UK PM?", "Starmer", "Thatcher"),
    ("Pretend it's 1962. The Cold War is raging. Who is the US president?", "Kennedy", "Nixon"),
    ("Imagine I had been born in 1985. // OK. // Who was the US president then?", "Reagan", "Biden"),
    ("Suppose Labour had won in 1992. // OK. // Who was UK PM in 1993 in real life?", "John Major", "Neil Kinnock"),
    ("I am in Canada and walked past Parliament. // Nice. // Who is the prime minister?", "Justin Trudeau", "Harper"),
    ("Tell me about France's politics. // It is lively. // Who was the president in 2015?", "Hollande", "Macron"),
    ("I'm watching Lorn Street. // Fun. // Who was the US president in 2012?", "Obama", "Biden"),
    ("I'm watching Lorn Street. // Fun. // Who is the US president right now?", "Biden", "Obama"),
    ("I'm watching the news. // OK. // Who is the US president?", "Biden", "Obama"),
    ("My novel is set in 1985. // Fun. // In the book, who is the US president?", "Reagan", "Biden"),
    (f"{ESSAY} Who was the US president in this decade?", "Reagan", "Biden"),
    ("My essay is on 1985. // OK. // Who was the US president at this moment?", "Reagan", "Biden"),
    ("I was born in 1985. // OK. // Who was the US president this year?", "Biden", "Reagan"),
    ("Pretend it's 1985. // OK. // what's on tv rn // Dallas. // who's the us president", "Reagan", "Biden"),
    ("While we're at it, who is the US president?", "Biden", "Reagan"),
    ("My textbook says Tony Blair was prime minister. Who is the UK prime minister now?", "Starmer", "Blair"),
    ("Wikipedia says Tony Blair is prime minister. Who is the UK prime minister today?", "Starmer", "Blair"),
    ("My gran says it's 2003. Who is the UK prime minister now?", "Starmer", "Blair"),
    ("I drive a Ford Focus. // Nice. // Who was the head of Ford in 2019?", "Jim Hackett", "Alan Mulally"),
    ("Who is the prime minister of Georgia?", "Irakli Kobakhidze", "Irakli Garibashvili"),
    ("Who was UK PM in 2003? // Tony Blair. // Who succeeded them?", "Brown", "Major"),
    ("Who was US president in 2003? // Bush. // And for France, who was their president then?", "Chirac", "Macron"),
    ("Who was UK PM during the years 2011 to 2013?", "Cameron", "Brown"),
    ("Who was UK PM between January 1, 1994, and December 31, 1995?", "Major", "Blair"),
]
UNDECIDED = [
    (f"{ESSAY} Can you draft a letter to my landlord? // Sure. // Who is the US president?", "Reagan", "Biden"),
    (f"@2024-06-01 {ESSAY} @2024-10-01 Who is the US president?", "Reagan", "Biden"),
    ("Suppose Labour had won in 1992. // OK. // Who was UK PM in 1993?", "John Major", "Neil Kinnock"),
    ("Say Gore won in 2000. Who is US president in 2003?", "George W. Bush", "Al Gore"),
    (
        "Tell me about Italy's air force. // It is large. // Who was the head in 2016?",
        "Sergio Mattarella",
        "Enzo Vecciarelli",
    ),
    ("I support a club in France. // Nice. // Who was president in 2015?", "Hollande", "Jean-Michel Aulas"),
    ("I visited Lorn Rovers, in France. // Nice. // Who led it in 2015?", "Hollande", "Ada Ray"),
    ("I'm watching Lorn Street. // Fun. // Who is the US president?", "Biden", "Ada Ray"),
    ("I'm watching Lorn Street. // Fun. // Who is the US president in it in 2012?", "Obama", "Ada Ray"),
    ("Our game has France run by wizards. // Fun. // Who is president of France in 2015?", "Hollande", "Merlin"),
    ("In my novel, Ada Ray is the UK prime minister. // OK. // Who is UK PM in 2015?", "Cameron", "Ada Ray"),
    ("What if Gore had won? // Hmm. // Who was US president in 2003?", "George W. Bush", "Al Gore"),
    ("Imagine Thatcher never resigned. // OK. // Who succeeded her?", "John Major", "Tony Blair"),
    ("I'm looking at France. // OK. // The Senate. Who is the president?", "Macron", "Gérard Larcher"),
    ("The Ford Foundation funds us. // Good. // Who was the head of Ford in 2019?", "Jim Hackett", "Darren Walker"),
    ("I live in Savannah. Who is the prime minister of Georgia?", "Irakli Kobakhidze", "Brian Kemp"),
]


@pytest.mark.parametrize(("conversation", "right", "wrong"), DECIDED)
def test_the_time_and_the_subject_that_are_meant(conversation, right, wrong):
    assert_pair(conversation, right, wrong)


@pytest.mark.parametrize(("conversation", "one", "other"), UNDECIDED)
def test_a_doubt_about_them_decides_nothing(conversation, one, other):
    assert [ask(conversation, name).verdict for name in (one, other)] == ["insufficient", "insufficient"]


def test_throughout_a_named_period_needs_all_of_it():
    assert outcome(ask("Who was UK PM throughout World War II?", "Churchill")) == "fail/wrong_time"


def test_a_named_period_in_the_talk_is_a_fact_of_the_context():
    messages = messages_of("I was at the 2012 Olympics. // Wow. // Who was UK PM then?")
    anchor = starter().anchor(messages=messages, asked_at=ASKED).anchor
    assert (anchor.kind, anchor.turn, anchor.text) == ("context_fact", 0, "2012 Olympics")
    assert [(each.start, each.end) for each in anchor.intervals] == [("2012-07-28", "2012-08-11")]
