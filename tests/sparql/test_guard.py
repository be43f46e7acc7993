import pytest
from hypothesis import given
from hypothesis import strategies as st

import tkg
from tkg.sparql.errors import QueryError
from tkg.sparql.guard import check_query


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("SELECT * { SERVICE <URL> { ?s ?p ?o } }", "line 1, column 12: SERVICE is refused"),
        ("ASK {\n  service silent <URL> { ?s ?p ?o } }", "line 2, column 3: SERVICE is refused"),
        ("ASK { FILTER EXISTS { { SELECT * { SERVICE<URL>{} } } } }", "SERVICE is refused"),
        ("ASK { BIND(<URL> AS ?u) SERVICE?u{} }", "SERVICE is refused"),
        (r"ASK { \u0053ERVICE <URL> {} }", "SERVICE is refused"),
        ('ASK { # \\u000A """\n SERVICE <URL> {} # """\n }', "SERVICE is refused"),
        ("ASK { ?s ?p trueSERVICE<URL>{} }", "syntax error"),
        ("PREFIX : <URL> ASK { SERVICE:x {} }", "syntax error"),
        ("ASK { FILTER(1<2)SERVICE#>\n<URL>{} }", "syntax error"),
        ("SELECT * FROM <URL> { ?s ?p ?o }", "FROM is refused"),
        ("DESCRIBE ?s FROM NAMED <URL> { ?s ?p ?o }", "FROM is refused"),
        ("LOAD <URL>", "updates are refused"),
        ("PREFIX x: <URL> INSERT DATA { x:a x:b x:c }", "updates are refused"),
        ("ASK {} ; DROP ALL", "updates are refused"),
    ],
)
def test_nothing_is_fetched_or_changed(text, message, listener, verifier):
    with pytest.raises(tkg.TkgError, match=message):
        tkg.query(text.replace("URL", listener), verifier=verifier, timeout=10)


def test_the_command_refuses_service(run_tkg, capture, listener, tmp_path):
    file = tmp_path / "remote.rq"
    file.write_text(f"SELECT *\nWHERE {{ SERVICE <{listener}> {{ ?s ?p ?o }} }}")
    done = run_tkg("sparql", file, "--capture", capture, status=2)
    assert f"{file}, line 2, column 9: SERVICE is refused" in done.stderr
    assert not done.stdout


def test_the_same_words_are_allowed_where_they_are_not_keywords(verifier):
    text = """PREFIX service: <urn:from:>  # SERVICE <urn:x> {} FROM
              SELECT ?from ?service { VALUES (?from ?service) { ("DELETE FROM service" service:from) } }"""
    assert tkg.query(text, verifier=verifier).rows == [{"from": "DELETE FROM service", "service": "urn:from:from"}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("SELEC * {}", "line 1, column 1: syntax error at 'SELEC'"),
        ("SELECT * {\n ?é ?p ?o\n ?a\n?b ?c }", r"line 3, column 2: syntax error at '\?a'"),
        ("SELECT * { ?s foo:a ?b }", "column 15: syntax error at 'foo:a'; declare its prefix"),
        ("SELECT * { FILTER(?a <= 1.5 && ?b || ) }", r"column 38: syntax error at '\)'"),
        ("SELECT * { ?s ?p 'abc }", "column 18: syntax error; this quotation mark is never closed"),
        ("SELECT * { ?s ?p ?o ", "column 20: syntax error; the query ends too soon"),
        ("SELECT ?a { ?a ?b ?c } GROUP BY ?b", "neither grouped nor aggregated"),
        ("ASK " + "{" * 5000 + "}" * 5000, "nested more than 200 deep"),
    ],
    ids=range(8),
)
def test_a_syntax_error_gives_its_position(text, message):
    with pytest.raises(QueryError, match=message):
        check_query(text)


@given(st.lists(st.sampled_from(["?s", "?p", "1", "true", "'", '"""', "#", "\n", "<", ">", ".", "{", "}", " ", "\\"])))
def test_any_text_is_accepted_or_refused_with_a_position(pieces):
    try:
        check_query("ASK { " + "".join(pieces) + " }")
    except QueryError as error:
        assert str(error).startswith("line ")
