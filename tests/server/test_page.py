import json

import pytest

THEN = "User: Tony Blair is prime minister.\nAssistant: Noted.\nUser: Who heads the WTO?"


@pytest.fixture(scope="module")
def page(browser):
    return browser.new_page()


def check(page, server, conversation, answer, asked_on=""):
    page.goto(server.url)
    page.get_by_role("textbox", name="Conversation A question").fill(conversation)
    page.get_by_role("textbox", name="Answer").fill(answer)
    page.get_by_label("Asked on").fill(asked_on)
    page.get_by_role("button", name="Check").click()
    return page.locator("#result").inner_text()


def test_a_pasted_conversation_shows_its_anchor_verdict_and_timeline(page, served):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    shown = check(page, served, THEN, "Ngozi Okonjo-Iweala")
    assert shown.startswith("fail wrong_time")
    assert "1997-05-03 to 2007-06-26" in shown
    assert "Tony Blair is prime minister" in shown
    assert "Pascal Lamy" in page.locator("#result svg").text_content()
    assert page.locator("textarea").first.input_value() == THEN
    assert {url.partition("#")[0] for url in requested} == {f"{served.url}/"}


def test_json_a_bare_question_and_a_bare_claim_are_read(page, served):
    messages = [
        {"role": "user", "content": "Who heads the WTO?", "timestamp": "2010-05-01T10:00:00Z"},
        {"role": "assistant", "content": "Pascal Lamy"},
    ]
    assert check(page, served, json.dumps(messages), "").startswith("pass")
    assert check(page, served, "Who heads the WTO?", "Pascal Lamy", "2023-01-01").startswith("fail")
    assert check(page, served, "", "Pascal Lamy was director-general of the WTO in 2010.").startswith("pass")


def test_a_mistake_is_explained_and_nothing_typed_is_lost(page, served):
    assert "'soon' is not a real day" in check(page, served, THEN, "Lamy", "soon")
    assert page.get_by_label("Asked on").input_value() == "soon"
    assert check(page, served, '[{"role": ', "Lamy").startswith("error")


def test_pasted_markup_stays_text(page, served):
    markup = '"></textarea><mark>x</mark>'
    assert markup in check(page, served, markup, markup, markup)
    assert page.locator("mark").count() == 0


def test_a_browser_signs_in_with_the_token_as_its_password(browser, guarded):
    page = browser.new_page(http_credentials={"username": "", "password": guarded.token})
    assert check(page, guarded, THEN, "Pascal Lamy").startswith("pass")
