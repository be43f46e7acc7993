import pytest

from tkg.language.tense import directions, tense_of
from tkg.language.tokens import tokenize

CLAUSES = {
    "past": [
        "Who was the mayor?",
        "who led the party",
        "Did she chair it?",
        "The board appointed her.",
        "Will Smith won the award.",
        "Do you know who was in charge?",
        "Can you tell me who ran it?",
        "He'd resigned by then.",
        "Manchester United signed him.",
        "WHO WAS KING",
    ],
    "present": [
        "Who is the mayor?",
        "Who's the boss?",
        "who runs the club",
        "She is married to him.",
        "Who has been chair since the merger?",
        "The newly elected leader is popular.",
        "Who heads the United Nations?",
    ],
    "future": [
        "Who will be mayor?",
        "Will she be elected?",
        "I'll go.",
        "It won't open.",
        "He is due to step down.",
        "They are going to vote.",
        "The firm plans to move.",
    ],
    None: ["", "and Germany?", "the United Kingdom's prime minister", "Theresa May", "her will", "France 2004"],
}


@pytest.mark.parametrize(("text", "tense"), [(text, tense) for tense, texts in CLAUSES.items() for text in texts])
def test_tense_of(text, tense):
    assert tense_of(tokenize(text)) == tense


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She said X that she would leave X.", ["past", "future"]),
        ("On X, Dr. Okafor resigned. X is fine.", ["past", "present"]),
        ("They have met X.", ["past"]),
        ("It ended. See you X", ["present"]),
    ],
)
def test_the_nearest_verb_in_the_sentence_gives_the_direction(text, expected):
    tokens = tokenize(text)
    assert [tense for token, tense in zip(tokens, directions(tokens), strict=True) if token.text == "X"] == expected
