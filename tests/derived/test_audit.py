import json

ROWS = [
    ("Who is the CEO of Asher Athletic's owner?", "Lena Voss", "stale", ["Felix Arden"], "2018-07-02"),
    ("Where was the coach of Asher Athletic born?", "Kelder", "stale", ["Port Asher"], "2019-06-03"),
    ("Who is the CEO of Juno Petrak's club's owner?", "Felix Arden", "valid", ["Felix Arden"], None),
    ("Who is the mayor of the town where Quillon Labs is based?", "Tilda Marsh", "stale", ["Omar Quill"], "2020-01-13"),
    ("Who was the previous mayor of Port Asher?", "Nils Gorse", "stale", ["Tilda Marsh"], "2020-01-13"),
    ("How many people have been mayor of Port Asher?", "Two", "stale", ["3"], "2020-01-13"),
    ("Who is the longest-serving mayor of Port Asher?", "Nils Gorse", "valid", ["Nils Gorse"], None),
    ("Which mayor of Port Asher began after 2010 and left in 2020?", "Omar Quill", "wrong", ["Tilda Marsh"], None),
]


def test_audit_gives_the_current_answer_and_the_day_it_changed(run_tkg, velmark, tmp_path):
    benchmark, out = tmp_path / "benchmark.jsonl", tmp_path / "audit.jsonl"
    lines = (json.dumps({"question": question, "reference": reference}) for question, reference, *_ in ROWS)
    benchmark.write_text("\n".join(lines), encoding="utf-8")
    run_tkg("audit", benchmark, "--capture", velmark, "--written", "2017-01-01", "--today", "2025-06-01", "-o", out)
    rows = map(json.loads, out.read_text(encoding="utf-8").splitlines())
    assert [(row["status"], row["current"], row["stale_since"]) for row in rows] == [row[2:] for row in ROWS]
