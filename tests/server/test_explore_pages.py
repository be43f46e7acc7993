"""Served from the starter and a capture of our own together."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import tkg
from tests.server.conftest import fits, serving

MARKUP = "<em>Ada</em> & {{ 7*7 }}"
FACTS = f"""\
subject,relation,object,start,end,edition,source
Lorn,mayor,{MARKUP},2001,2009-03-04,,gazette
Lorn,mayor,Bo Tarn,2009-03-04,,,gazette
Lorn Regatta,winner,Bo Tarn,2021-08-01,,2021,gazette
Lorn Regatta,winner,Cy Vale,2022-08-07,,2022,gazette
Lorn,population,1200,2019,,,gazette
Lorn,population,1500,2020,,,gazette
Lorn,population,1300,2019-07,,,gazette
""" + "".join(
    f"Lorn Guild,member,Member {number} Ash,{1700 + number},{1750 + number},,gazette\n" for number in range(210)
)
TABLES = {
    "facts.csv": FACTS,
    "timelines.csv": "subject,relation,shape\nLorn Regatta,winner,event\nLorn,population,measure\n",
    "sources.csv": "id,published,licence,title,url\ngazette,2023-05-01,CC0-1.0,The Gazette,javascript:alert(1)\n",
}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lorn")
    for name, text in TABLES.items():
        (folder / name).write_text(text)
    tables = [folder / name for name in TABLES]
    tkg.build_capture(tables, folder / "lorn", cut="2023-06-01", published="2023-05-01", licence="CC0-1.0")
    with serving("--capture", "starter", "--capture", str(folder / "lorn"), "--timeout", "60") as server:
        yield server


def search(page, server, words):
    page.goto(f"{server.url}/explore")
    page.get_by_role("searchbox").fill(words)
    page.get_by_role("button", name="Search").click()


def held_on(page, day):
    page.get_by_label("What held on").fill(day)
    with page.expect_navigation():
        page.get_by_role("button", name="Show").click()
    return page.locator("#held li")


def test_a_search_leads_to_a_timeline_and_on_to_a_person(any_screen, served):
    page = any_screen
    search(page, served, "who leads the WTO")
    page.locator("#found a").first.click()
    expect(page.locator("h1")).to_have_text("Director-general of the World Trade Organization")
    expect(page.get_by_label("About")).to_contain_text("Confirmed up to")
    expect(held_on(page, "1 June 2010")).to_contain_text(["certain Pascal Lamy"])
    expect(page.locator(".scale .meant")).to_be_visible()
    assert fits(page)
    page.locator("#held a").click()
    expect(page.locator("h1")).to_have_text("Pascal Lamy")
    expect(page.locator("#rows")).to_contain_text("2005-09-01 to 2013-08-31")
    expect(held_on(page, "2020")).to_contain_text(["Nothing is recorded for that time."])


def test_what_held_is_no_surer_than_a_check_and_names_stay_text(page, served):
    search(page, served, "mayor of Lorn")
    page.locator("#found a").first.click()
    expect(held_on(page, "2005-01-01")).to_contain_text([f"certain {MARKUP}"])
    expect(held_on(page, "2001-06-01").first).to_contain_text(f"possible {MARKUP}")
    expect(held_on(page, "2024-01-01")).to_contain_text(
        ["possible Bo Tarn", "That is after the facts were last confirmed."]
    )
    held_on(page, "whenever")
    expect(page.get_by_role("alert")).to_contain_text("“What held on”")
    expect(page.locator("#rows .sources")).to_contain_text("The Gazette published 2023-05-01")
    assert page.locator("em, a[href^=javascript]").count() == 0


def test_events_are_marks_and_numbers_a_line(any_screen, served):
    page = any_screen
    search(page, served, "Lorn Regatta winner")
    page.locator("#found a").first.click()
    expect(page.locator(".track .event")).to_have_count(2)
    expect(held_on(page, "2022-01-01")).to_contain_text(["certain Bo Tarn"])
    search(page, served, "population of Lorn")
    page.locator("#found a").first.click()
    expect(page.locator(".line svg")).to_be_visible()
    expect(page.locator(".line .level")).to_have_text(["1200", "1500"])
    expect(held_on(page, "2019")).to_have_text(["certain 1200 2019"])


def test_a_person_is_found_by_surname_and_the_summary_covers_both_captures(page, served):
    search(page, served, "Tarn")
    page.locator("#named a").click()
    expect(page.locator("#rows tbody tr")).to_have_count(2)
    search(page, served, "")
    expect(page.get_by_label("Relations")).to_contain_text("Lorn Guild")
    page.get_by_role("link", name="prime minister", exact=True).click()
    expect(page.locator("#found li")).to_have_count(20)
    page.get_by_role("link", name="Show more").click()
    expect(page.locator("#found li").nth(20)).to_be_visible()


def test_a_long_timeline_comes_in_pages(page, served):
    page.goto(f"{served.url}/timeline?{urlencode({'subject': 'name:lorn-guild', 'relation': 'member'})}")
    expect(page.locator("#rows tbody tr")).to_have_count(200)
    page.get_by_role("link", name="Next").click()
    expect(page.locator("#rows tbody tr")).to_have_count(10)


@pytest.mark.parametrize("path", ["/timeline", "/timeline?subject=name:lorn&relation=king", "/entity?id=nobody"])
def test_a_link_to_what_is_not_there_says_so(served, path):
    reply = served.ask(path)
    assert (reply.status, "Search for it by name" in reply.text) == (404, True)


def test_the_routes_read_both_captures(served):
    for claim in ("Bo Tarn was mayor of Lorn in 2015", "Pascal Lamy led the WTO in 2010"):
        assert served.ask("/verify", {"claim": claim}).json["verdict"] == "pass"
    assert "mayor of Lorn" in served.ask("/tools/search", {"query": "Lorn"}).text
    assert "Bo Tarn" in served.ask(f"/sparql?{urlencode({'query': 'SELECT * { ?who rdfs:label ?name }'})}").text
