import json
from html import unescape
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import tkg
from tkg.server.workbench.advice import in_page_words

THEN = "User: Tony Blair is prime minister.\nAssistant: Noted.\nUser: Who heads the WTO?"
INTERVIEW = "I have an interview next Friday\nWhat date was the interview?"


def box(page, label):
    return page.get_by_label(label, exact=True)


def press_check(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Check").click()
    return page.locator("#result").inner_text()


def check(page, server, conversation, answer, asked_on=""):
    page.goto(server.url)
    box(page, "Conversation").fill(conversation)
    box(page, "Answer").fill(answer)
    box(page, "Asked on").fill(asked_on)
    return press_check(page)


def result_of(server, **fields):
    """The result's HTML, as a program that posts the form gets it."""
    reply = server.ask("/", urlencode(fields).encode())
    assert reply.status == 200
    return unescape(reply.text.partition('<section id="result"')[2])


def test_a_result_marks_what_set_the_time_and_leads_to_its_timeline(any_screen, served):
    page = any_screen
    shown = check(page, served, THEN, "Ngozi Okonjo-Iweala")
    assert shown.startswith("fail wrong_time")
    assert "1997-05-03 to 2007-06-26" in shown
    assert "Right for that time" in shown
    expect(page.locator(".verdict")).to_be_in_viewport()
    expect(page.locator("#turn-0 mark.sets-time")).to_have_text("Tony Blair is prime minister")
    expect(page.locator("#checked mark.fail")).to_have_text("Ngozi Okonjo-Iweala")
    expect(page.locator("#result .timeline")).to_contain_text("Pascal Lamy")
    expect(page.locator("#result .sources").first).to_contain_text("published 20")
    expect(box(page, "Role of turn 1")).to_have_value("assistant")
    expect(box(page, "Conversation")).to_have_value(THEN)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("link", name="director-general of the World Trade Organization", exact=True).click()
    expect(page.locator("#rows")).to_contain_text("Roberto Azevêdo")


def test_each_turn_has_a_date_of_its_own_that_stays_with_it(page, served):
    check(page, served, INTERVIEW, "October 16", "2026-10-20")
    box(page, "Each line is a turn of its own").check()
    assert "Turn 0 has no date, so “next Friday” was counted from" in press_check(page)
    expect(box(page, "Date of turn 0")).to_have_attribute("placeholder", "taken as 2026-10-20")
    box(page, "Date of turn 0").fill("10 October 2026")
    shown = press_check(page)
    assert shown.startswith("pass")
    assert "has no date" not in shown
    expect(page.locator("#result blockquote p")).to_have_text("I have an interview next Friday")
    box(page, "Conversation").fill(f"Good morning.\n{INTERVIEW}")
    assert press_check(page).startswith("pass")
    expect(box(page, "Date of turn 1")).to_have_value("10 October 2026")


def test_a_role_can_be_corrected_and_a_pasted_date_cleared(page, served):
    chat = "[2010-05-01] Dana: Who heads the WTO?\n[2010-05-01] Oracle: Pascal Lamy"
    assert not check(page, served, chat, "").startswith("pass")
    expect(box(page, "Speaker of turn 1")).to_have_value("Oracle")
    box(page, "Role of turn 1").select_option("assistant")
    assert press_check(page).startswith("pass")
    for turn in (0, 1):
        box(page, f"Date of turn {turn}").fill("")
    assert press_check(page).startswith("fail")


@pytest.mark.parametrize("padding", ["", f"User: {'Hello there, my friend. ' * 200}\n"], ids=["short", "long"])
def test_back_and_reload_give_the_earlier_check(page, served, padding):
    check(page, served, padding + THEN, "Pascal Lamy")
    assert len(page.url) < 4_100
    box(page, "Answer").fill("Ngozi Okonjo-Iweala")
    assert press_check(page).startswith("fail")
    for step in (page.go_back, page.reload):
        step()
        expect(page.locator(".verdict .badge")).to_have_text("pass")
        expect(box(page, "Answer")).to_have_value("Pascal Lamy")


def test_every_example_is_one_click_away(page, served):
    page.goto(served.url)
    verdicts = []
    for link in page.locator(".examples a").all():
        with page.expect_navigation():
            link.click()
        verdicts.append(page.inner_text(".verdict .badge"))
    assert verdicts == ["fail", "pass", "fail", "fail", "insufficient"]
    expect(page.locator("#result .notice")).to_contain_text("“Time meant”")
    box(page, "Time meant").fill("2003")
    assert press_check(page).startswith("pass")


def test_each_claim_of_a_text_is_marked_and_leads_to_its_evidence(any_screen, served):
    page = any_screen
    check(page, served, "", "Pascal Lamy led the WTO in 2010. Mike Moore led the WTO in 2015.")
    expect(page.locator("#checked mark.pass").first).to_contain_text("Pascal Lamy")
    expect(page.locator("#checked mark.fail").first).to_contain_text("Mike Moore")
    page.get_by_role("link", name="Claim 2").click()
    page.locator("li:target summary").click()
    expect(page.locator("li:target .timeline")).to_contain_text("Roberto Azevêdo")


def test_pasted_markup_stays_text_and_nothing_typed_is_lost(page, served):
    markup = '"></textarea><em>x</em>{{ 7*7 }}'
    assert markup in check(page, served, f"\n{markup}", markup, markup)
    for label, typed in (("Conversation", f"\n{markup}"), ("Answer", markup), ("Asked on", markup)):
        expect(box(page, label)).to_have_value(typed)
    box(page, "Asked on").fill("")
    box(page, "Speaker of turn 0").fill(markup)
    press_check(page)
    expect(page.locator("#turn-0 p")).to_have_text(markup)
    expect(page.locator("#checked")).to_have_text(markup)
    assert page.locator("em").count() == 0


def test_a_browser_signs_in_with_the_token_as_its_password(browser, guarded):
    page = browser.new_page(http_credentials={"username": "", "password": guarded.token})
    assert check(page, guarded, THEN, "Pascal Lamy").startswith("pass")


MESSAGES = [
    {"role": "user", "content": "Who heads the WTO?", "timestamp": "2010-05-01T10:00:00Z"},
    {"role": "assistant", "content": "Pascal Lamy"},
]


@pytest.mark.parametrize(
    ("conversation", "answer"),
    [
        (json.dumps(MESSAGES), ""),
        (f"```json\n{json.dumps(MESSAGES, indent=2)}\n```", ""),
        (repr(MESSAGES), ""),
        (json.dumps({"question": "Who heads the WTO?", "asked_at": "2010-05-01", "output": "Nobody"}), "Pascal Lamy"),
        ("1 May 2010: Who heads the WTO?", "Pascal Lamy"),
        ("[2010-05-01 09:00] User: Who heads the WTO?", "Pascal Lamy"),
        ("User (1 May 2010): Who heads the WTO?\nChatGPT: Pascal Lamy", ""),
        ("User: Who led the WTO in 2010?\nClaude: Pascal Lamy", ""),
        ("", "Pascal Lamy was director-general of the WTO in 2010."),
    ],
)
def test_chats_are_read_as_they_are_copied(served, conversation, answer):
    assert 'badge good">pass<' in result_of(served, conversation=conversation, answer=answer)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"conversation": THEN, "answer": "Lamy", "asked_at": "soon"}, "“Asked on”: 'soon' is not a real day"),
        ({"conversation": THEN, "answer": "Lamy", "at": "whenever"}, "“Time meant”: "),
        ({"conversation": '[\n{"role": ', "answer": "Lamy"}, "“Conversation”, line 2"),
        ({"answer": "Tony Blair was UK PM in 2003", "at": "2010"}, '“Time meant” is "2010"'),
        ({"conversation": THEN}, "Fill in “Answer”"),
        ({"answer": ""}, "Fill in “Answer”"),
        ({"answer": "x" * 200_001}, "“Answer”: "),
        ({"conversation": "Assistant: Hello", "answer": "Lamy"}, "Set the role"),
        ({"conversation": "[2030-01-01] User: Hi\n[2020-01-01] User: Who is it?", "answer": "x"}, "Turn 0 is stamped"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_error_names_the_box_and_what_to_do(served, fields, message):
    shown = result_of(served, **fields)
    assert message in shown
    assert "What to do next" in shown
    assert "asked_at" not in shown


def test_a_missing_question_time_is_asked_for_by_its_label():
    result = tkg.Verifier().verify(question="Who led the WTO ten days ago?", answer="Lamy")
    assert "fill in “Asked on”" in in_page_words(result.explanation)


def test_a_check_that_is_no_longer_held_says_so(served):
    assert "Paste it again" in served.ask("/?kept=0").text


def test_a_link_on_another_site_only_fills_in_the_form(served):
    link = "/?" + urlencode({"answer": "Pascal Lamy led the WTO in 2010."})
    assert 'id="result"' in served.ask(link).text
    filled = served.ask(link, None, {"Sec-Fetch-Site": "cross-site"}).text
    assert "Pascal Lamy led" in filled
    assert 'id="result"' not in filled
