from tkg.language.lemmas import lemma
from tkg.linking.embedding import FULL_SCORE, closeness, vector_of, vectors_of


def test_a_wording_is_closest_to_the_relation_that_it_means():
    relations = ["spouse", "employer", "headquarters location", "married to"]
    scores = closeness(vector_of("married to"), vectors_of(relations))
    assert scores[3] == FULL_SCORE and scores[0] > max(scores[1:3])


def test_vectors_are_whole_numbers_so_that_their_order_of_addition_cannot_matter():
    vector = vector_of("chief executive officer")
    assert (vector == vector.round()).all() and (vector == vector_of("officer chief executive")).all()


def test_no_words_are_close_to_nothing():
    assert closeness(vector_of(""), vectors_of(["spouse"])) == [0]
    assert closeness(vector_of("spouse"), vectors_of([])) == []


def test_irregular_forms_have_their_lemma():
    assert [lemma(word) for word in ("went", "studies", "won", "zorbix", "1990")] == [
        "go",
        "study",
        "win",
        "zorbix",
        "1990",
    ]
