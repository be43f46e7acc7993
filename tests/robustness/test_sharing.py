"""Many readers of one capture."""

import json
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import tkg
from tests.robustness.confinement import run_confined
from tkg.capture.opening import STARTER

OFFICES = ("UK prime minister", "US president", "WTO director-general", "UN secretary-general")
NAMES = ("Tony Blair", "Bill Clinton", "Pascal Lamy", "Kofi Annan", "Toni Blare")
CASES = [
    {"messages": [{"role": "user", "content": f"It is {year}."}], "question": f"Who is the {office}?", "answer": name}
    for year in (1999, 2006)
    for office in OFFICES
    for name in NAMES
]


def test_threads_that_share_a_new_verifier_get_the_results_of_one_thread():
    alone, shared = tkg.Verifier(), tkg.Verifier()
    expected = [alone.verify(**case).to_dict() for case in CASES]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as threads:
            found = list(threads.map(lambda case: shared.verify(**case).to_dict(), CASES * 2))
    finally:
        sys.setswitchinterval(interval)
    assert found == expected * 2
    assert {"pass", "fail"} <= {result["verdict"] for result in found}


def test_threads_that_build_one_timeline_twice_still_know_it_for_the_same():
    cases = [
        {"question": f"Who was the {office} in 2003?", "answer": f"The {office} was {name}."}
        for office in OFFICES
        for name in NAMES[:4]
        for _ in range(8)
    ]
    alone = tkg.Verifier()
    expected = [alone.verify(**case).to_dict() for case in cases]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        for _ in range(8):
            with ThreadPoolExecutor(8) as threads:
                found = list(threads.map(lambda verifier, case: verifier.verify(**case), [tkg.Verifier()] * 128, cases))
            assert [result.to_dict() for result in found] == expected
    finally:
        sys.setswitchinterval(interval)


def test_processes_read_one_capture_at_once_and_leave_it_as_it_was(tmp_path):
    capture = shutil.copytree(STARTER, tmp_path / "capture")
    before = {path: path.read_bytes() for path in capture.rglob("*") if path.is_file()}
    (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, CASES)))
    with ThreadPoolExecutor(6) as threads:
        runs = set(threads.map(run_confined, [tmp_path] * 6, ["grade cases.jsonl --capture capture"] * 6))
    [run] = runs
    assert run.status == 0 and len(run.stdout.splitlines()) == len(CASES) and '"held"' in run.stdout
    assert {path: path.read_bytes() for path in capture.rglob("*") if path.is_file()} == before
