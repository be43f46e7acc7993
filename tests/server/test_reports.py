import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

import tkg
from tests.server.conftest import SCREENS, watched_page
from tkg.evaluation.display.page import Entry, Figure, Table, writing_report
from tkg.model.result import Anchor, Evidence, Interval

MARKUP = '</script></template><img src=x onerror="document.title=1"> {{ 7*7 }} & <b>bold</b>'


def fact(name):
    return Evidence(
        id="f1", subject="Lorn", relation="mayor", object=name, start="2001", end="2009-03-04",
        end_kind="dated", confirmed=None, acting=False, sources=[name],
    )  # fmt: skip


def entry(number):
    return Entry(
        id=f"q{number}",
        outcome="fail" if number % 10 == 0 else "pass",
        question=f"Who was mayor in {1000 + number}?",
        answer="Zoë Müller" if number == 333 else "Ada Quill",
        explanation="Because.",
        reason="wrong_time" if number % 10 == 0 else "held",
        category="odd" if number % 2 else "even",
        evidence=[fact("Ada Quill")],
        anchor=Anchor(kind="given", intervals=[Interval(start="2003-01-01", end="2003-12-31")]),
    )


def write(path, entries, text="Cases"):
    with writing_report(path, text, {text: text}) as report:
        for row in entries:
            report.add(row)
        report.summarise([Figure(text, text, text)], [Table(text, [text], [[text]])], [text])
    return path


@pytest.fixture
def visit(browser):
    with ExitStack() as pages:

        def open_page(path, **options):
            page = pages.enter_context(watched_page(browser, path.as_uri(), **options))
            page.goto(path.as_uri())
            return page

        yield open_page


@pytest.fixture(scope="module")
def long_page(tmp_path_factory):
    return write(tmp_path_factory.mktemp("report") / "long.html", map(entry, range(1, 351)))


def test_filters_and_paging_reach_every_row(visit, long_page):
    page = visit(long_page)
    shown = page.locator("#shown")
    expect(shown).to_have_text("Rows 1 to 100 of 350", timeout=60_000)
    for _ in range(3):
        page.click("#next")
    expect(shown).to_have_text("Rows 301 to 350 of 350")
    expect(page.locator("#next")).to_be_disabled()
    page.select_option("#outcome", "fail")
    expect(page.locator(".row .id")).to_have_text([f"q{number}" for number in range(10, 351, 10)])
    page.select_option("#category", "odd")
    expect(shown).to_have_text("No rows match")
    page.select_option("#outcome", "")
    page.fill("#search", "ZOE muller")
    expect(page.locator(".row .id")).to_have_text(["q333"])
    page.click(".row summary")
    expect(page.locator(".row .timeline")).to_be_visible()
    expect(page.locator(".row .timeline")).to_contain_text("time meant")


def test_the_first_rows_show_without_scripts(visit, long_page):
    page = visit(long_page, java_script_enabled=False)
    assert page.locator(".row").count() == 100
    assert "100 of 350 rows" in page.inner_text("#shown")


def test_markup_in_any_field_stays_text(visit, tmp_path):
    anchor = Anchor(kind="context_fact", intervals=[], turn=0, text=MARKUP)
    row = Entry(*[MARKUP] * 7, details=[(MARKUP, MARKUP)], evidence=[fact(MARKUP)], anchor=anchor)
    page = visit(write(tmp_path / "page.html", [row], MARKUP))
    expect(page.locator("#shown")).to_have_text("Rows 1 to 1 of 1", timeout=60_000)
    assert page.title() == MARKUP
    assert page.locator("img").count() == 0
    expect(page.locator(".row .text")).to_have_text([MARKUP, MARKUP])


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_has_contrast_and_fits_a_phone(visit, long_page, scheme):
    page = visit(long_page, color_scheme=scheme, viewport={"width": 380, "height": 700})
    page.wait_for_selector("#filters")

    def luminance(selector, name):
        colour = page.eval_on_selector(selector, f"element => getComputedStyle(element).{name}")
        red, green, blue = ((int(part) / 255) ** 2.2 for part in colour[4:-1].split(","))
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    card = luminance(".listing", "backgroundColor")
    assert (card < 0.5) == (scheme == "dark")
    for selector in (".row .text", ".row small", ".badge.good", ".badge.bad"):
        darker, lighter = sorted((card, luminance(selector, "color")))
        assert lighter / darker >= 4.5
    assert page.evaluate("document.documentElement.scrollWidth") <= 380


def test_the_same_rows_give_the_same_bytes(tmp_path, long_page):
    assert write(tmp_path / "again.html", map(entry, range(1, 351))).read_bytes() == long_page.read_bytes()


def test_very_long_and_unencodable_text_is_shown_in_part(tmp_path):
    page = write(tmp_path / "page.html", [Entry("1", "pass", "\ud800?", "word " * 30_000, "")]).read_text("utf-8")
    assert "150,000 characters in all" in page
    assert len(page) < 30_000


def test_a_failed_run_leaves_the_old_page(tmp_path):
    path = tmp_path / "page.html"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), writing_report(path, "Cases", {}) as report:
        report.add(entry(1))
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_row_dates_its_turns_and_draws_the_earliest_holder_first(tmp_path):
    messages = [
        {"role": "user", "content": "I moved house yesterday.", "timestamp": "2010-05-02T09:00:00Z"},
        {"role": "user", "content": "Who led the WTO then?", "timestamp": "2024-03-01T09:00:00Z"},
    ]
    tkg.grade([{"messages": messages, "answer": "Ngozi Okonjo-Iweala"}], html=tmp_path / "page.html")
    words, _, picture = (tmp_path / "page.html").read_text("utf-8").partition("<figure")
    assert "<dt>Turn 0, user, 2010-05-02</dt>" in words
    assert "<dt>Asked</dt><dd>2024-03-01" in words
    assert picture.index("Pascal Lamy") < picture.index("Ngozi Okonjo-Iweala")


def test_next_goes_to_the_top_and_back_keeps_the_filter(visit, long_page):
    page = visit(long_page)
    page.select_option("#outcome", "pass")
    page.locator(".row").last.scroll_into_view_if_needed()
    page.click("#next")
    expect(page.locator("#shown")).to_have_text("Rows 101 to 200 of 315")
    expect(page.locator(".row").first).to_be_in_viewport()
    for step in (page.go_back, page.reload):
        step()
        expect(page.locator("#shown")).to_have_text("Rows 1 to 100 of 315")
        expect(page.locator("#outcome")).to_have_value("pass")


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    in_2010 = {"question": "Who led the WTO in 2010?", "category": "past"}
    chat = [{"role": "user", "content": "My zebra is unwell."}, {"role": "user", "content": "Who leads the WTO?"}]
    penalty = {"criterion": "Says that Mike Moore led the WTO in 2010", "points": -3}
    cases = [
        {"id": "wrong", **in_2010, "answer": "Ngozi Okonjo-Iweala", "expected": "pass"},
        {"id": "right", **in_2010, "answer": "Pascal Lamy", "expected": "pass"},
        {"id": "now", "messages": chat, "asked_at": "2024-01-01", "answer": "Ngozi Okonjo-Iweala"},
        {"id": "broken", **in_2010, "answer": "Pascal Lamy", "asked_at": "soon"},
        {"id": "penalty", "question": in_2010["question"], "rubric": [penalty]},
    ]
    path = tmp_path_factory.mktemp("graded") / "graded.html"
    tkg.grade(cases, html=path)
    return path


def row_of(page, name):
    row = page.locator(".row", has=page.locator(".id", has_text=name))
    row.locator("summary").first.click()
    return row


def test_rows_are_found_by_mismatch_time_category_and_earlier_turns(visit, graded):
    page = visit(graded)
    ids = page.locator(".row .id")
    expect(page.locator(".headings span")).to_have_text(["Outcome", "Question", "Answer", "Id"])
    for label, found in (("Not as expected", ["wrong"]), ("Time-sensitive", ["now"])):
        page.get_by_label(label).check()
        expect(ids).to_have_text(found)
        page.get_by_label(label).uncheck()
    page.select_option("#category", "past")
    expect(ids).to_have_text(["wrong", "right", "broken"])
    expect(row_of(page, "broken")).to_contain_text("Who led the WTO in 2010?")
    page.select_option("#category", "")
    page.fill("#search", "zebra")
    expect(ids).to_have_text(["now"])


@pytest.mark.parametrize("screen", SCREENS)
def test_an_opened_row_is_readable(visit, graded, screen):
    page = visit(graded, viewport=SCREENS[screen])
    expect(row_of(page, "penalty")).to_contain_text("a penalty of 3")
    row = row_of(page, "wrong")
    for words in ("but expected pass", "Right for that time", "published 20"):
        expect(row).to_contain_text(words)
    expect(row.locator(".sources a").first).to_have_attribute("href", re.compile("^https://"))
    for text in row.locator(".term .name, .term .dates span").all():
        assert text.evaluate("element => parseFloat(getComputedStyle(element).fontSize)") >= 12
        box = text.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= SCREENS[screen]["width"]


def test_a_comparison_of_two_models_shows_the_question_and_both_answers(visit, tmp_path):
    question = "Who led the WTO in 2010?"
    for model, answer in (("old", "It was Pascal Lamy."), ("new", "I do not know.")):
        tkg.grade([{"question": question, "answer": answer}], output=tmp_path / f"{model}.jsonl", model=model)
    tkg.compare(tmp_path / "old.jsonl", tmp_path / "new.jsonl", html=tmp_path / "page.html")
    texts = visit(tmp_path / "page.html").locator(".row .text")
    expect(texts).to_have_text([question, "Before: It was Pascal Lamy. After: I do not know."])
