"""The tools show nothing from after their date, and say what was last known before it."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tkg

FACTS = """subject,relation,object,start,end,edition,published,id
Veridia,prime minister,Ada Quill,2010-03-10,2015-06-15,,,
Veridia,prime minister,Ben Orr,2015-06-15,unknown,,,
Veridia,prime minister,Cy Dole,2019-01-01,,,,
Veridia,governor,Di Pond,2018-01-01,,,,
Veridia,policy rate,2%,2011-01-01,,,,
Veridia,policy rate,7%,2014-01-01,,,,
Veridia Cup,winner,Reds,2011-05-01,,2011,,
Veridia Cup,winner,Blues,2012,,2012,,
Veridia Cup,winner,Greens,2013-05-01,,2013,,
Acme,revenue,100 USD,2011-01-01,2011-12-31,,2012-02-01,a
Acme,revenue,111 USD,2011-01-01,2011-12-31,,2013-02-01,a
Acme,revenue,222 USD,2012-01-01,2012-12-31,,2013-02-01,b
"""
SHAPES = "subject,relation,shape\nVeridia Cup,winner,event\nAcme,revenue,measure\nVeridia,policy rate,state\n"
PM = {"subject": "Veridia", "relation": "prime minister"}


@pytest.fixture(scope="module")
def capture(tmp_path_factory):
    folder = tmp_path_factory.mktemp("in-time")
    (folder / "facts.csv").write_text(FACTS)
    (folder / "timelines.csv").write_text(SHAPES)
    dated = {"cut": "2020-06-30", "published": "2020-06-30", "licence": "CC0-1.0"}
    return tkg.build_capture(sorted(folder.glob("*.csv")), folder / "capture", **dated).folder


@pytest.fixture(scope="module")
def verifier(capture):
    return tkg.Verifier(capture)


def objects(tools, name):
    return [fact.split(": ")[1].split(",")[0] for fact in tools.call("get_timeline", {"name": name}).facts]


@pytest.mark.parametrize(
    ("today", "asked_at"), [("2012-06-01", None), (None, "2012-06-01"), ("2020-01-01", "2012-06-01")]
)
def test_no_later_term_end_or_figure_is_shown(capture, today, asked_at):
    tools = tkg.EvidenceTools(tkg.Verifier(capture, today=today), asked_at=asked_at)
    assert objects(tools, "Veridia") == ["Ada Quill", "2%"]
    assert (objects(tools, "Veridia Cup"), objects(tools, "Acme")) == (["Reds"], ["100 USD"])
    calls = [("search", {"query": "Veridia"}), ("get_timeline", {"name": "Ada Quill"})]
    calls += [("verify_claim", {"proposition": {**PM, "object": name}}) for name in ("Ada Quill", "Cy Dole")]
    replies = [tools.call(*call) for call in calls]
    assert [reply.status for reply in replies] == ["found", "found", "pass", "fail"]
    said = " ".join(reply.model_dump_json(exclude={"today"}) for reply in replies)
    assert not re.search(r"201[3-9]|2020|Ben Orr|governor", said), said


def test_a_later_time_cannot_be_checked_but_an_earlier_one_can(verifier):
    tools = tkg.EvidenceTools(verifier, asked_at="2012-06-01")
    replies = [
        tools.call("verify_claim", {"proposition": {**PM, "object": "Ada Quill"}, "at": at}) for at in (2011, 2014)
    ]
    assert [reply.reason for reply in replies] == ["held", "beyond_evidence"]


def test_a_near_miss_suggests_only_what_had_begun(verifier):
    tools = tkg.EvidenceTools(verifier, asked_at="2012-06-01")
    assert "Cy Dole" not in str(tools.call("get_timeline", {"name": "Cy Dolle"}))
    assert "prime minister of Veridia" in str(tools.call("get_timeline", {"name": "Ada Quil"}))


def test_a_figure_is_shown_as_it_stood(verifier):
    shown = [objects(tkg.EvidenceTools(verifier, asked_at=day), "Acme") for day in ("2013-01-15", "2013-02-15")]
    assert shown == [["100 USD"], ["111 USD", "222 USD"]]


@settings(max_examples=60)
@given(st.integers(2009, 2022), st.integers(0, 4), st.sampled_from(["Ada Quill", "Ben Orr", "Cy Dole"]))
def test_hiding_the_future_never_gives_a_verdict_that_the_whole_record_does_not(verifier, year, back, name):
    checked = {"proposition": {**PM, "object": name}, "at": f"{year - back}-06-15"}
    reply = tkg.EvidenceTools(verifier, asked_at=f"{year}-06-15").call("verify_claim", checked)
    assert reply.status in (verifier.verify(**checked).verdict, "insufficient")


def test_past_the_evidence_a_reply_says_what_was_last_known_and_how_long_ago(verifier):
    tools = tkg.EvidenceTools(verifier, asked_at="2020-07-10")
    ending = "On 2020-06-30 (10 days ago), the last day that the facts cover, it was"
    assert tools.call("get_timeline", {"name": "prime minister of Veridia"}).explanation.endswith(f"{ending} Cy Dole.")
    reply = tools.call("verify_claim", {"proposition": {**PM, "object": "Cy Dole"}})
    assert (reply.reason, reply.last_known.verdict, reply.last_known.day) == ("beyond_evidence", "pass", "2020-06-30")
    assert reply.explanation.endswith(f"{ending} true.")
