"""A full disk and a kill, during every kind of write."""

import json
import shutil
import signal
from itertools import count
from pathlib import Path

import pytest

import tkg
from tests.judge.scripted_models import ScriptedModels, votes
from tests.robustness.confinement import run_confined
from tkg.capture.signing import write_keys

DATED = {"cut": "2024-12-31", "published": "2024-06-30", "licence": "CC0-1.0"}
CASE = {"question": "Who is the mayor of Eastby?", "answer": "Ann Oak"}
ASKED = "--capture capture --today 2020-01-01"
# Each command, and the file that it is asked to write.
WRITES = {
    "capture build mayors.csv --cut 2024-12-31 --published 2024-06-30 --licence MIT -o built": "built",
    "capture export capture -o tables": "tables",
    "capture export capture -o old.zip": "old.zip",
    "capture export capture -o old.ttl": "old.ttl",
    "capture keygen -o new-key": "new-key",
    "capture sign capture --key key": "capture/signature",
    f"grade cases.jsonl {ASKED} -o old.jsonl --html old.html": "old.",
    f"audit cases.jsonl {ASKED} --refresh old.json": "old.json",
    "generate -n 2 --capture capture -o old.jsonl": "old.jsonl",
    "timeline Eastby --capture capture --svg old.svg": "old.svg",
}
COUNT_FACTS = ["sparql", "SELECT (COUNT(*) AS ?n) { ?fact a tkg:Fact }", "--capture", "capture", "--format", "csv"]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    (folder / "mayors.csv").write_text(
        "subject,relation,object,start,end\nEastby,mayor,Ann Oak,2001-05-01,2009-05-01\n"
        "Eastby,mayor,Zoe Birch,2009-05-01,\n"
    )
    (folder / "cases.jsonl").write_text(f"{json.dumps(CASE)}\n" * 3)
    tkg.build_capture(folder / "mayors.csv", folder / "capture", **DATED)
    write_keys(folder / "key")
    for suffix in ("zip", "ttl", "jsonl", "run.json", "html", "json", "svg"):
        (folder / f"old.{suffix}").write_text("earlier work")
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "work")


def files_in(folder, *, partial=True):
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: path.read_bytes() for name, path in found.items() if partial or ".partial" not in name}


@pytest.mark.parametrize(("command", "target"), WRITES.items())
def test_a_full_disk_is_one_message_and_changes_nothing(original, folder, command, target):
    ended = run_confined(folder, command, room=100)
    assert ended.status == 2
    assert ended.stderr.startswith(f"Error: {target}") or f"/{target}" in ended.stderr
    assert ended.stderr.count("\n") == 1 and "space" in ended.stderr and ".partial" not in ended.stderr
    assert files_in(folder) == files_in(original)


@pytest.mark.parametrize("command", WRITES)
def test_after_a_kill_each_file_is_the_old_one_or_the_whole_new_one(original, tmp_path, command):
    before, left = files_in(original), []
    torn = shutil.copytree(original, tmp_path / "torn")
    assert run_confined(torn, command, killed_at_byte=100).status == -signal.SIGXFSZ
    assert files_in(torn, partial=False) == before
    for number in count(1):
        # The last copy is the torn one, so the command is seen to work among what a kill leaves.
        folder = shutil.copytree(torn, tmp_path / str(number))
        if (status := run_confined(folder, command, killed_at_rename=number).status) == 0:
            break
        assert status == -signal.SIGKILL
        left.append(files_in(folder, partial=False))
    after = files_in(folder, partial=False)
    assert left[0] == before != after
    for files in left:
        assert files.keys() >= before.keys()
        for name, content in files.items():
            is_a_whole_key = name.startswith("new-key") and len(content) == len(after[name])
            assert is_a_whole_key or content in (before.get(name), after[name])


def test_a_killed_signing_leaves_the_capture_sound(folder):
    run_confined(folder, "capture sign capture --key key")
    assert run_confined(folder, "capture sign capture --key key", killed_at_rename=1).status == -signal.SIGKILL
    assert run_confined(folder, "capture check capture --key key.pub").status == 0


def test_rows_beside_the_record_of_an_earlier_run_are_not_compared(folder):
    for name in ("a", "b"):
        run_confined(folder, f"grade cases.jsonl {ASKED} -o {name}.jsonl")
    again = "grade cases.jsonl --capture capture --today 2005-01-01 -o b.jsonl"
    assert run_confined(folder, again, killed_at_rename=2).status == -signal.SIGKILL
    ended = run_confined(folder, "compare a.jsonl b.jsonl")
    assert ended.status == 2 and "b.jsonl" in ended.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_a_full_device_is_one_message(folder):
    ended = run_confined(folder, f"grade cases.jsonl {ASKED} -o /dev/full")
    assert ended.status == 2 and ended.stderr.startswith("Error: /dev/full: was not written (No space left")


def test_a_full_disk_keeps_the_model_calls_that_were_recorded(folder):
    (folder / "cases.jsonl").write_text("".join(f"{json.dumps(CASE | {'answer': name})}\n" for name in "ABC"))
    models = ScriptedModels()
    models.script = lambda _: votes("pass")
    judge = f"judge cases.jsonl {ASKED} --model a --concurrency 1 --endpoint {models.url} -o"
    try:
        assert run_confined(folder, f"{judge} whole.jsonl").status == 0
        calls = (folder / "whole.calls.jsonl").read_bytes()
        ended = run_confined(folder, f"{judge} cut.jsonl", room=len(calls) - 10)
        assert ended.status == 2 and "cut.calls.jsonl: was not written" in ended.stderr
        assert not (folder / "cut.jsonl").exists()
        models.asked.clear()
        assert run_confined(folder, f"{judge} cut.jsonl").status == 0
    finally:
        models.stop()
    assert len(models.asked) == 1
    assert (folder / "cut.calls.jsonl").read_bytes() == calls
    assert (folder / "cut.jsonl").read_bytes() == (folder / "whole.jsonl").read_bytes()


@pytest.mark.parametrize("mishap", [{"room": 100}, {"killed_at_byte": 100}, {"killed_at_rename": 1}])
def test_half_a_sparql_cache_is_never_used(folder, mishap):
    ended = run_confined(folder, COUNT_FACTS, memory=2**32, **mishap)
    assert ended.status < 0 or (ended.status == 2 and "TKG_CACHE" in ended.stderr)
    assert not list(folder.glob("cache/sparql/[!.]*"))
    assert run_confined(folder, COUNT_FACTS, memory=2**32).stdout.split() == ["n", "2"]
