"""Relations that are asked for in other words, each beside a lookalike that must not be taken for it."""

import pytest

import tkg
from tests.wordings import outcome, starter
from tkg.graph.catalogue import all_relations

TIMELINES = {
    "Brightwell": ["auditor", "insurer", "shirt sponsor", "catering contractor", "chief executive officer"],
    "Skerry Light": ["keeper"],
    "Corvania": ["Minister of Youth and Sports", "ambassador to France", "president"],
    "Tessa Young": ["reports_to", "residence", "educated at", "member of sports team"],
    "Everton F.C.": ["head coach"],
    "Port Alden": ["harbour master", "landlord"],
}
OFFICES = ["Treasurer", "Prime Minister of Tarn", "Minister of Education of Bihar"]


@pytest.fixture(scope="module")
def capture(tmp_path_factory):
    """On every timeline, Alma Torvik holds until 2004 and Bruno Hallam from 2005."""
    folder = tmp_path_factory.mktemp("meaning")
    terms = ["Alma Torvik,2000-01-01,2004-12-31", "Bruno Hallam,2005-01-01,2009-12-31"]
    facts = [f"{s},{relation},{term}" for s, relations in TIMELINES.items() for relation in relations for term in terms]
    tables = {
        "facts.csv": ["subject,relation,object,start,end", *facts],
        "offices.csv": ["office,holder,start,end", *(f"{office},{term}" for office in OFFICES for term in terms)],
        "timelines.csv": ["subject,relation,wordings", "Port Alden,landlord,freeholder|lets out"],
    }
    for name, lines in tables.items():
        (folder / name).write_text("\n".join(lines))
    dated = {"cut": "2020-01-01", "published": "2020-01-01", "licence": "MIT"}
    return tkg.build_capture([folder / name for name in tables], folder / "capture", **dated).folder


@pytest.fixture(scope="module")
def verifier(capture):
    return tkg.Verifier(capture)


def verdicts(verifier, question):
    answers = ("Bruno Hallam", "Alma Torvik")
    return [verifier.verify(question=f"{question} in 2007?", answer=answer).verdict for answer in answers]


@pytest.mark.parametrize(
    ("question", "lookalike"),
    [
        ("Who audited Brightwell", "Whom did Brightwell audit"),
        ("Which firm carried out the audit of Brightwell", "Who sued Brightwell's auditor"),
        ("Who was Brightwell's insurance provider", "Who was Brightwell's bank"),
        ("Who sponsored Brightwell's shirts", "Who was the stadium sponsor of Brightwell"),
        ("Who did the catering at Brightwell", "Who was the cleaning contractor at Brightwell"),
        ("Who functioned as the CEO of Brightwell", "Who joined the CEO of Brightwell"),
        ("Who was the head of the biscuit maker Brightwell", "Who was the head of operations at Brightwell"),
        ("Who performed the duties of CEO of Brightwell", "Who was Brightwell's chief financial officer"),
        ("Which firm insured Brightwell", "Which firm wanted to insure Brightwell"),
        ("Where did Brightwell get its catering from", "Who made Brightwell's shirts"),
        ("Who audited Brightwell's bakeries", "Who refused to audit Brightwell"),
        ("Who did Brightwell buy insurance from", "Who stole Brightwell's auditor"),
        ("Who kept Skerry Light", "Who was the assistant keeper of Skerry Light"),
        ("Who was the main keeper of Skerry Light", "Who was the keeper's wife at Skerry Light"),
        ("who was sports minister of corvania", "Who was the health minister of Corvania"),
        ("Who was the minister of youth in Corvania", "Who was the minister of Corvania"),
        ("Who was the ambassador of Corvania to France", "Who was the ambassador of Corvania to Spain"),
        ("Who was the political leader of Corvania", "Who was the business leader of Corvania"),
        ("Who was president of the republic of Corvania", "Who was the vice president of Corvania"),
        ("Who did Tessa Young report to", "Who reported to Tessa Young"),
        ("Where did the Danish poet Tessa Young live", "Where did Tessa Young's mother live"),
        ("Which school was Tessa Young a pupil of", "Which school did Tessa Young teach at"),
        ("Which team was Tessa Young affiliated with", "Which team did Tessa Young support"),
        ("Who managed Everton", "Who was the goalkeeping coach of Everton"),
        ("Who was the harbormaster of Port Alden", "Who was the postmaster of Port Alden"),
        ("Who was the main landlord of Port Alden", "Who was the tenant of Port Alden"),
        ("Who was the treasurer", "Who was the tallest treasurer"),
        ("Who was the prime minister of Tarn", "Who was the youngest prime minister of Tarn"),
        ("who was education minister of bihar", "who was deputy education minister of bihar"),
    ],
)
def test_a_wording_is_decided_and_its_lookalike_is_not(verifier, question, lookalike):
    assert verdicts(verifier, question) == ["pass", "fail"]
    assert verdicts(verifier, lookalike) == ["insufficient", "insufficient"]


def test_a_result_says_how_it_was_linked(verifier):
    asked = ("Who was the auditor of Brightwell in 2007?", "Who audited Brightwell in 2007?")
    assert [verifier.verify(question=q, answer="Bruno Hallam").linked_by for q in asked] == ["wording", "embedding"]


def test_a_learned_link_does_not_refute_a_value_that_is_off_the_timeline(verifier):
    exact = verifier.verify(question="Who was the CEO of Brightwell in 2007?", answer="Cora Whitlock")
    learned = verifier.verify(question="Who functioned as CEO of Brightwell in 2007?", answer="Cora Whitlock")
    assert (outcome(exact), learned.verdict) == ("fail/wrong_value", "insufficient")


@pytest.mark.parametrize("question", ["Who was the freeholder of Port Alden", "Who lets out Port Alden"])
def test_literal_turns_the_linker_off_and_leaves_a_tables_wordings(capture, question):
    literal = tkg.Verifier(capture, literal=True)
    assert verdicts(literal, "Who audited Brightwell") == ["insufficient", "insufficient"]
    assert verdicts(literal, question) == ["pass", "fail"]


def test_no_office_is_taken_by_meaning_for_another():
    titles = [relation.name for relation in all_relations() if relation.is_office]
    for subject, holder in (
        ("France", "Nicolas Sarkozy"),
        ("Microsoft", "Steve Ballmer"),
        ("Canada", "Stephen Harper"),
    ):
        for title in titles:
            result = starter().verify(question=f"Who was the {title} of {subject} in 2010?", answer=holder)
            assert result.verdict == "insufficient" or result.linked_by == "wording", title


@pytest.mark.parametrize(
    ("subject", "relation", "value"),
    [
        ("{}", "CEO of", "Brightwell"),
        ("{}", "chief executive officer", "Brightwell"),
        ("{}", "is_auditor_of", "Brightwell"),
        ("{}", "position held", "Prime Minister of Tarn"),
    ],
)
def test_a_triple_may_be_given_backwards(verifier, subject, relation, value):
    triples = [
        {"subject": subject.format(name), "relation": relation, "object": value}
        for name in ("Bruno Hallam", "Alma Torvik")
    ]
    assert [verifier.verify(proposition=each, at="2007").verdict for each in triples] == ["pass", "fail"]


def test_a_triple_whose_ends_could_change_places_is_not_turned(verifier):
    triple = {"subject": "Bruno Hallam", "relation": "auditor", "object": "Brightwell"}
    assert outcome(verifier.verify(proposition=triple, at="2007")) == "insufficient/not_covered"


@pytest.mark.parametrize(
    ("question", "right"),
    [
        ("Which team did Tessa Young play for before joining Bruno Hallam?", "Alma Torvik"),
        ("Which team did Tessa Young play for before she became a member of Bruno Hallam?", "Alma Torvik"),
        ("Which team did Tessa Young join after her time at Alma Torvik?", "Bruno Hallam"),
    ],
)
def test_a_neighbour_is_counted_from_the_subjects_own_term(verifier, question, right):
    assert verifier.verify(question=question, answer=right).verdict == "pass"


def test_after_a_term_began_may_mean_that_term(verifier):
    question = "Which team did Tessa Young play for after joining Alma Torvik?"
    assert verifier.verify(question=question, answer="Alma Torvik").verdict != "fail"


def test_a_country_is_found_though_another_table_has_another_of_its_names(tmp_path):
    table = tmp_path / "facts.csv"
    table.write_text("subject,relation,object,start,end\nAda Ray,residence,the United States of America,2001,2002")
    built = tkg.build_capture(table, tmp_path / "capture", cut="2020", published="2020", licence="MIT")
    both = tkg.Verifier(["starter", built.folder])
    question = "Who was president of the United States of America in 1805?"
    assert both.verify(question=question, answer="Thomas Jefferson").verdict == "pass"


@pytest.fixture(scope="module")
def namesakes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("namesakes")
    (folder / "facts.csv").write_text(
        "subject,subject_id,relation,object,start,end,acting\n"
        "Tarn,land,capital,Lyon,2000,2004,\nTarn,land,capital,Graz,2005,2010,\n"
        "Tarn,land,president,Ada Ray,2000,2006,\nTarn,land,president,Bo Birch,2007,2007,yes\n"
        "Tarn,land,president,Cy Dane,2007,2010,\nTarn,state,governor,Di Elm,2000,2010,\n"
    )
    dated = {"cut": "2020", "published": "2020", "licence": "MIT"}
    return tkg.Verifier(tkg.build_capture(folder / "facts.csv", folder / "capture", **dated).folder)


@pytest.mark.parametrize(
    ("question", "answer", "verdict"),
    [
        ("What was the capital of Tarn in 2008?", "Graz", "pass"),
        ("What was the capital of Tarn in 2008?", "Lyon", "insufficient"),
        ("Who was president of Tarn in 2009?", "Ada Ray", "fail"),
    ],
)
def test_a_namesake_that_may_have_the_relation_too_stops_a_refutation(namesakes, question, answer, verdict):
    assert namesakes.verify(question=question, answer=answer).verdict == verdict


@pytest.mark.parametrize(
    ("answer", "verdict"), [("Bo Birch", "pass"), ("Cy Dane", "insufficient"), ("Ed Fox", "insufficient")]
)
def test_only_a_recorded_stand_in_passes_as_acting(namesakes, answer, verdict):
    assert namesakes.verify(question="Who was acting president of Tarn in 2007?", answer=answer).verdict == verdict
