"""The clause grammar, on words that no list has."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tkg.capture.opening import STARTER, open_capture
from tkg.graph.graph import Graph
from tkg.language.grammar import parse_clause
from tkg.linking.reader import Reader

READER = Reader(Graph(open_capture(STARTER).store))


def parsed(text):
    [sentence] = READER.sentences(text)
    return parse_clause(sentence.spans)


def words(spans):
    return " ".join(span.word for span in spans)


def written(phrase):
    return words(phrase.words) + "".join(f"<{written(owner)}>" for owner in phrase.owners)


@pytest.mark.parametrize(
    ("text", "predicate", "arguments"),
    [
        ("Who audited Quillon in 2003?", "audited", ["who", "quillon"]),
        ("Which bakery did Quillon acquire?", "acquire", ["bakery", "quillon"]),
        ("Where did the Danish sculptor Ada Ray exhibit?", "exhibit", ["where", "danish sculptor ada ray"]),
        ("Who was Quillon's auditor's nephew?", "", ["who", "nephew<auditor<quillon>>"]),
        ("Who was the tallest organist of Quillon?", "", ["who", "tallest organist<quillon>"]),
        ("Quillon was insured by which broker?", "insured", ["quillon", "broker"]),
    ],
)
def test_a_clause_has_a_predicate_and_arguments(text, predicate, arguments):
    clause = parsed(text)
    assert (words(clause.predicate), list(map(written, clause.arguments))) == (predicate, arguments)
    assert not clause.unattached


@pytest.mark.parametrize(
    ("text", "agent"),
    [
        ("Who audited Quillon?", "who"),
        ("Whom did Quillon audit?", "quillon"),
        ("Who was audited by Quillon?", "quillon"),
        ("Quillon was audited by whom?", "whom"),
    ],
)
def test_the_agent_is_found_in_either_voice(text, agent):
    assert parsed(text).agent.head.word == agent


@pytest.mark.parametrize(
    "text",
    [
        "Who audited Quillon, a bakery in Ohio,?",
        "Who audited the bakery known as Quillon?",
        "A bakery, founded in Ohio, Quillon was audited by whom?",
    ],
)
def test_a_description_hangs_on_its_name(text):
    [phrase] = [each for each in parsed(text).phrases() if each.head.word == "quillon"]
    assert "bakery" in words(phrase.asides)


def test_a_denial_is_an_operator():
    assert words(parsed("Who never audited Quillon?").operators) == "never"


PIECES = [
    "who",
    "which",
    "the",
    "of",
    "'s",
    ",",
    "(",
    ")",
    "and",
    "by",
    "was",
    "did",
    "audited",
    "audit",
    "auditor",
    "tallest",
    "Quillon",
    "France",
    "a",
    "as",
    "not",
    "that",
]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=80))
def test_any_run_of_words_parses_and_no_word_has_two_places(pieces):
    for sentence in READER.sentences(" ".join(pieces)):
        clause = parse_clause(sentence.spans)
        placed = [*clause.predicate, *clause.unattached, *(w for each in clause.phrases() for w in each.words)]
        assert len(placed) == len(set(placed)) and set(placed) <= set(sentence.spans)
