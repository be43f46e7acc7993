"""Many readers of one capture."""

import json
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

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
        {"question": "Who led the UK in 2003?", "answer": "The prime minister was Tony Blair."},
        {"question": "Who was the UK prime minister in 2003?", "answer": "Prime Minister Tony Blair, not John Major."},
        {"claim": "Tony Blair was prime minister in 2003."},
        {"claim": "Bill Clinton was in the White House as president in 1999."},
    ]
    together = Barrier(8)

    def verify_at_once(verifier, case):
        together.wait()
        return verifier.verify(**case).to_dict()

    interval = sys.getswitchinterval()
    with ThreadPoolExecutor(8) as threads:
        for case in cases * 4:
            expected, shared = tkg.Verifier().verify(**case).to_dict(), tkg.Verifier()
            shared.verify("Nobody.")  # everything but the timelines is ready, so that the threads build those at once
            sys.setswitchinterval(1e-6)
            try:
                found = list(threads.map(verify_at_once, [shared] * 8, [case] * 8))
            finally:
                sys.setswitchinterval(interval)
            assert expected["verdict"] == "pass"
            assert found == [expected] * 8


def test_processes_read_one_capture_at_once_and_leave_it_as_it_was(tmp_path):
    capture = shutil.copytree(STARTER, tmp_path / "capture")
    before = {path: path.read_bytes() for path in capture.rglob("*") if path.is_file()}
    (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, CASES)))
    with ThreadPoolExecutor(6) as threads:
        runs = set(threads.map(run_confined, [tmp_path] * 6, ["grade cases.jsonl --capture capture"] * 6))
    [run] = runs
    assert run.status == 0 and len(run.stdout.splitlines()) == len(CASES) and '"held"' in run.stdout
    assert {path: path.read_bytes() for path in capture.rglob("*") if path.is_file()} == before
