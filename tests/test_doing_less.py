"""Short cuts give what the long way gives, and what a case cannot need is neither loaded nor kept."""

import gc
import subprocess
import sys
import weakref
from random import Random

import pytest

import tkg
from tests.verifier.worlds import World, at
from tkg.language import markup
from tkg.language.lemmas import is_form_of
from tkg.model.fact import MANY
from tkg.pipeline import pipeline_of
from tkg.verifier import holding

LOADED = """
import sys, tkg
verifier = tkg.Verifier()
assert verifier.verify("Theresa May was the UK prime minister in 2018").verdict == "pass"
assert verifier.verify(question="Who was the UK prime minister in 2003?", answer="Tony Blair").verdict == "pass"
print(*{"simplemma", "rapidfuzz", "numpy", "tokenizers", "pint"} & set(sys.modules))
"""


def test_plain_cases_load_no_dictionary_or_model():
    done = subprocess.run([sys.executable, "-c", LOADED], capture_output=True, text=True, check=True)
    assert done.stdout.split() == []


def test_a_verifier_that_is_dropped_frees_its_timelines():
    verifier = tkg.Verifier()
    talk = [{"role": "user", "content": "Tony Blair is prime minister."}]
    verifier.verify(messages=talk, question="Who won the World Cup in 2018?", answer="France")
    graph = weakref.ref(pipeline_of(verifier).graph)
    del verifier
    gc.collect()
    gc.collect()  # the first frees the reader, and with it the conversations kept for it
    assert graph() is None


@pytest.mark.parametrize("seed", range(20))
def test_a_large_body_lists_the_same_others_as_a_small_one(seed, monkeypatch):
    chance = Random(seed)

    def date(year):
        return chance.choice([f"{year}", f"{year}-01-01", f"{year}-06", f"{year}-06-30", f"{year}-12-31"])

    rows = []
    for _ in range(60):
        start = chance.randrange(2000, 2008)
        end = chance.choice([date(start + 1), date(start + 4), "open", "?"])
        extra = chance.choice(["", "", "", "source=b", "acting", "scheduled"])
        rows.append(f"Member{chance.randrange(30)} {date(start)} {end} {extra}")
    world = World(*rows, seats=MANY)
    asked = [at(date(year)) for year in range(2002, 2010)] + [at("2003", "2007"), at("2003~2006")]
    quick = [world.check("Member1", when).others for when in asked]
    monkeypatch.setattr(holding, "_FEW_TERMS", len(rows))
    assert any(quick)
    assert quick == [world.check("Member1", when).others for when in asked]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ada Ray (1911-2004) led it.\nBo didn't.", "Ada Ray (1911-2004) led it. Bo didn't."),
        ("Two led it\n1. Ada\n- Bo", "Two led it Ada Bo"),
        ("It was **Ada**", "It was Ada"),
    ],
)
def test_prose_is_left_alone_and_decoration_after_it_is_not(text, words):
    assert " ".join(markup.plain(text).split()) == words


def test_forms_are_told_from_words_that_only_begin_alike():
    lemmas = frozenset({"cease", "marry", "stay"})
    words = ["ceasing", "married", "stayed", "ceaseless", "marrow", "minister"]
    assert [word for word in words if is_form_of(word, lemmas)] == words[:3]
