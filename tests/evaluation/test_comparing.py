import csv
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

import tkg

EXAMPLE = Path(__file__).parents[2] / "examples" / "world-moved"
FROZEN = Path(__file__).parent / "runs-version-1"


def answers(**changed):
    with (EXAMPLE / "answers.csv").open(encoding="utf-8") as file:
        return [
            {**row, "answer": changed.get(row["id"].replace("-", "_"), row["answer"])} for row in csv.DictReader(file)
        ]


OLD = answers()
NEW = answers(uk_now="Keir Starmer", uk_2020="Boris Johnson")


@pytest.fixture(scope="module")
def example(tmp_path_factory, run_tkg):
    """The folder in which the example's commands were run, and what the last one printed."""
    folder = shutil.copytree(EXAMPLE, tmp_path_factory.mktemp("example") / "copy", ignore=shutil.ignore_patterns("out"))
    commands = re.findall(r"^tkg (.+)", (folder / "README.md").read_text().partition("\n## ")[0], re.MULTILINE)
    return folder, [run_tkg(*shlex.split(command), cwd=folder).stdout for command in commands][-1]


@pytest.fixture
def run(example, tmp_path):
    def grade(year, cases, model=None, **settings):
        output = tmp_path / f"{len(list(tmp_path.iterdir()))}.jsonl"
        verifier = tkg.Verifier(example[0] / "out" / str(year), **settings)
        tkg.grade(cases, verifier=verifier, output=output, model=model)
        return output

    return grade


def test_the_example_gives_the_whole_drop_to_the_world(example, run_tkg):
    folder, printed = example
    assert re.search(r"```text\n(.+?)```", (folder / "README.md").read_text(), re.DOTALL)[1] in printed
    assert "two benchmarks" in printed
    assert "Keir Starmer" in (folder / "out" / "comparison.html").read_text()
    found = run_tkg(
        "compare", "out/2024.run.json", "out/2025.jsonl", "--json", "--fail-on", "lost", cwd=folder, status=1
    )
    assert [found.json[name] for name in ("attribution", "change", "world", "model")] == ["world", -0.375, -0.375, 0]
    flips = {flip["id"]: flip for flip in found.json["flips"]}
    assert list(flips) == ["de-now", "uk-now", "us-now"]
    assert ("Rishi Sunak", None) in [(fact["object"], fact["end"]) for fact in flips["uk-now"]["facts_before"]]
    assert ("Rishi Sunak", "2024-07-05") in [(fact["object"], fact["end"]) for fact in flips["uk-now"]["facts_after"]]


def test_other_answers_are_the_models_in_any_order(run, tmp_path):
    found = tkg.compare(run(2025, OLD), run(2025, NEW[::-1]), output=tmp_path / "flips.jsonl")
    assert (found.attribution, found.world, found.model, found.same_benchmark) == ("model", 0, 0.25, True)
    flips = [json.loads(line) for line in (tmp_path / "flips.jsonl").read_text().splitlines()]
    assert [(flip["id"], flip["change"], flip["cause"]) for flip in flips] == [
        ("uk-now", "gained", "model"),
        ("uk-2020", "gained", "model"),
    ]


def test_a_trailing_reply_is_an_answer_and_not_part_of_the_recipe(run):
    def chat(reply):
        asked = {"role": "user", "content": "Who is the chancellor of Germany?"}
        return [{"messages": [asked, {"role": "assistant", "content": reply}]}]

    assert tkg.compare(run(2025, chat("Olaf Scholz")), run(2025, chat("Friedrich Merz"))).model == 1


def test_nothing_moved(run):
    found = tkg.compare(run(2024, OLD), run(2024, OLD, "named later"))
    assert (found.attribution, found.moved, found.change, found.flips) == ("none", [], 0, [])


def test_when_both_moved_only_crossed_runs_split_the_change(run):
    before, after, only_world, only_model = run(2024, OLD), run(2025, NEW), run(2025, OLD), run(2024, NEW)
    for crossed in ([], [only_world]):
        refused = tkg.compare(before, after, crossed=crossed)
        assert (refused.attribution, refused.world, refused.change) == ("refused", None, -0.125)
        assert "--crossed" in refused.explanation
    found = tkg.compare(before, after, crossed=[only_model, only_world])
    assert (found.attribution, found.world, found.model, found.interaction) == ("split", -0.25, 0.125, 0.25)
    assert {flip.id: flip.cause for flip in found.flips} == {"de-now": "world", "us-now": "world", "uk-2020": "model"}
    assert sum(flip.world for flip in found.flips) / 8 == found.world
    with pytest.raises(tkg.TkgError, match="not a crossed run"):
        tkg.compare(before, after, crossed=[before, only_world])


@pytest.mark.parametrize(
    ("cases", "settings", "named"),
    [
        (OLD[:-1], {}, "8 and 7 rows"),
        ([{**OLD[0], "question": "Who is the French president?"}, *OLD[1:]], {}, "questions"),
        (OLD, {"today": "2025-01-01"}, "today: not set and 2025-01-01"),
        (OLD, {"grace": "30d"}, "grace: not set and 30"),
    ],
)
def test_another_recipe_is_never_attributed(run, cases, settings, named):
    found = tkg.compare(run(2024, OLD), run(2025, cases, **settings))
    assert (found.attribution, found.moved, found.world, found.model) == ("refused", ["world", "recipe"], None, None)
    assert named in found.explanation


def test_what_was_known_is_part_of_the_world(tmp_path):
    for name, known_at in (("a", "2026-06-01"), ("b", None)):
        tkg.grade(OLD, verifier=tkg.Verifier(known_at=known_at), output=tmp_path / name)
    assert tkg.compare(tmp_path / "a", tmp_path / "b").moved == ["world"]


def test_runs_of_format_1_still_compare():
    found = tkg.compare(FROZEN / "2024.jsonl", FROZEN / "2025.jsonl")
    assert (found.attribution, found.world, [flip.id for flip in found.flips]) == ("world", -0.5, ["uk-now"])


def test_the_same_cases_keep_the_digests_of_format_1(run):
    frozen = json.loads((FROZEN / "2024.run.json").read_text())
    record = json.loads(run(2024, [OLD[0], OLD[2]]).with_suffix(".run.json").read_text())
    assert (record["recipe"]["cases"], record["answers"]) == (frozen["recipe"]["cases"], frozen["answers"])


@pytest.mark.parametrize(
    ("name", "edit", "message"),
    [
        ("2025.jsonl", lambda text: text.replace('"fail"', '"pass"'), "not the rows that 2025.run.json describes"),
        ("2025.run.json", lambda text: text[:50], "damaged"),
        ("2025.run.json", lambda text: text.replace('"format_version": 1', '"format_version": 2'), "upgrade tkg"),
        ("2025.run.json", lambda text: text.replace('"grade"', '"audit"'), "a run of `tkg audit`"),
        ("2025.run.json", None, "no 2025.run.json beside it"),
    ],
)
def test_a_damaged_run_is_refused(tmp_path, name, edit, message):
    path = shutil.copytree(FROZEN, tmp_path / "runs") / name
    path.write_text(edit(path.read_text())) if edit else path.unlink()
    with pytest.raises(tkg.TkgError, match=message):
        tkg.compare(path.with_name("2024.jsonl"), path.with_name("2025.jsonl"))
