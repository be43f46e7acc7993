import pytest

import tkg

HEADER = "office,holder,start,end\n"
COMPLETE = "office,complete_from\nMayor of Eastby,2001"


def mayors(between, ann_until="2009-05-01"):
    rows = [f"Ann Oak,2001-05-01,{ann_until}", f"{between},2009-05-01,2011-01-01", "Cy Ash,2011-01-01,"]
    return HEADER + "".join(f"Mayor of Eastby,{row}\n" for row in rows)


def reason(capture, answer, year=2010):
    question = f"Who was the mayor of Eastby in {year}?"
    return tkg.Verifier(capture.folder).verify(question=question, answer=answer).reason


@pytest.mark.parametrize(
    "cell", ["Vacant", "VACANCY", "none", "-", "—", "(vacant)", "Vacant (2009–11)", "Post abolished"]
)
def test_a_vacancy_is_nobody(shop, cell):
    capture = shop.build(mayors(cell), COMPLETE)
    assert [term[0] for term in shop.terms(capture)] == ["Ann Oak", "Cy Ash"]
    assert (reason(capture, "Nobody"), reason(capture, "Ann Oak")) == ("vacant", "wrong_time")
    assert reason(shop.build(mayors(cell)), "Nobody") == "gap"


@pytest.mark.parametrize("cell", ["Unknown", "?", "TBD", "(acting)", "Vacant (Bob Elm acting)"])
def test_a_holder_who_is_not_known_refutes_nobody(shop, cell):
    capture = shop.build(mayors(cell), COMPLETE)
    assert (reason(capture, "Nobody"), reason(capture, "Bob Elm")) == ("gap", "gap")


def test_an_open_term_does_not_run_through_a_vacancy(shop):
    capture = shop.build("office,holder,start\nMayor of Eastby,Ann Oak,2001\nMayor of Eastby,Vacant,2009")
    assert tkg.Verifier(capture.folder).verify(claim="Ann Oak was mayor of Eastby in 2015").verdict == "insufficient"
    assert reason(capture, "Ann Oak", 2001) in ("held", "held_in_part")
    assert reason(shop.build(mayors("Vacant", ann_until="")), "Cy Ash", 2020) == "held"


def test_one_empty_seat_of_several_leaves_the_others_held(shop):
    facts = "office,holder,start\nMayor of Eastby,Ann Oak,2001\nMayor of Eastby,Vacant,2009"
    assert reason(shop.build(facts, "office,seats\nMayor of Eastby,2"), "Ann Oak", 2015) == "held"


@pytest.mark.parametrize(
    "cell",
    ["Bob Elm (acting)", "Bob Elm [Interim]", '"Bob Elm, caretaker"', "Acting: Bob Elm", "Bob Elm (acting mayor)"],
)
def test_a_note_marks_a_stand_in(shop, cell):
    capture = shop.build(mayors(cell))
    assert [(f.object.name, f.acting) for f in capture.store.all_facts()][1] == ("Bob Elm", True)
    assert (reason(capture, "Bob Elm"), reason(capture, "Di Yew")) == ("held", "gap")


@pytest.mark.parametrize(
    ("relation", "value"),
    [
        ("religion", "None"),
        ("status", "Vacant"),
        ("dividend", "Special (interim)"),
        ("occupation", "Film (acting)"),
        ("mayor", "Jo Lee (born 1950)"),
        ("mayor", "Vacanti Rossi"),
    ],
)
def test_other_values_are_kept_as_written(shop, relation, value):
    (fact,) = shop.build(f"subject,relation,object,start\nEastby,{relation},{value},2001").store.all_facts()
    assert (fact.object.name, fact.acting) == (value, False)


def test_a_catalogued_office_needs_no_office_column(shop):
    capture = shop.build("subject,relation,object,start\nAcme,CEO,Vacant,2001\nAcme,CEO,Bo (interim),2002")
    assert [(f.object.name, f.acting) for f in capture.store.all_facts()] == [("Bo", True)]
