from html import unescape
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tkg.sparql.library import named_queries


def run(page, text=None):
    if text:
        page.get_by_label("SPARQL").fill(text)
    with page.expect_navigation(timeout=90_000):
        page.get_by_role("button", name="Run").click()


def test_a_named_query_takes_parameters_and_gives_rows_and_a_file(any_screen, served):
    page = any_screen
    page.goto(served.url)
    page.get_by_role("link", name="Query").click()
    page.get_by_role("link", name="holders-at").click()
    page.get_by_label("office").fill("WTO director-general")
    run(page)
    expect(page.get_by_role("alert")).to_contain_text("needs “at”")
    page.locator("[name=param-at]").fill("2010-01-01")
    run(page)
    expect(page.locator("#result th").first).to_have_text("holder")
    expect(page.locator("#result td").first).to_have_text("Pascal Lamy")
    with page.expect_download() as saved:
        page.get_by_role("link", name="CSV").click()
    assert saved.value.path().read_text().splitlines()[1].startswith("Pascal Lamy,certain,2005-09-01")


def test_a_fault_is_marked_where_it_is_and_text_stays_text(page, served):
    page.goto(f"{served.url}/query")
    run(page, 'SELECT ?x\nWHERE { BIND("</textarea><em>" AS ?x) oops }')
    expect(page.get_by_role("alert")).to_contain_text("Line 2, column 39")
    expect(page.locator("#result mark")).to_have_text("oops")
    run(page, page.get_by_label("SPARQL").input_value().replace("oops", ""))
    expect(page.locator("#result td")).to_have_text("</textarea><em>")
    page.go_back()
    expect(page.locator("#result mark")).to_have_text("oops")
    assert page.locator("em").count() == 0


def test_the_query_that_the_page_opens_with_gives_rows(page, served):
    page.goto(f"{served.url}/query")
    expect(page.get_by_label("Named queries").get_by_role("link")).to_have_text(list(named_queries()))
    run(page)
    expect(page.locator("#result")).to_contain_text("20 rows")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("SELECT * { ?s ?p ?o } LIMIT 600", "The first 500 of 600 rows"),
        ("CONSTRUCT WHERE { ?s ?p ?o } LIMIT 1", "format=turtle"),
        ("DELETE WHERE { ?s ?p ?o }", "updates are refused"),
        ('SELECT * { ?who rdfs:label "Pascal Lammy" }', "Nothing matched"),
        ("holders-at", "syntax error"),
    ],
)
def test_each_kind_of_outcome(served, text, shown):
    assert shown in unescape(served.ask(f"/query?{urlencode({'text': text})}").text)
