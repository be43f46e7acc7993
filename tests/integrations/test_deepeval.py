"""DeepEval installs a pytest plug-in, so it lives in an environment of its own, named by DEEPEVAL_PYTHON."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.judge.scripted_models import ScriptedModels

PROGRAM = """
import json, sys
from deepeval import evaluate
from deepeval.test_case import LLMTestCase
from tkg.integrations.deepeval import TemporalMetric

asked = {
    "a": ("Who heads the WTO?", {"messages": [{"role": "user", "content": "Tony Blair is prime minister."}]}),
    "b": ("Who heads the WTO?", None),
    "c": ("Who is the mayor of Lilliput?", None),
    "d": ("Who heads the WTO?", {"asked_at": "soon"}),
    "e": ("Who heads the WTO?", {"asked_at": "2010-05-01"}),
}
cases = [LLMTestCase(name=name, input=q, actual_output="Pascal Lamy", metadata=m) for name, (q, m) in asked.items()]
results = sorted(evaluate(cases, [TemporalMetric(today="2024-06-01")]).test_results, key=lambda result: result.name)
with open("results.json", "w") as file:
    json.dump([[r.success, r.metrics_data[0].score, r.metrics_data[0].reason.split()[0]] for r in results], file)
metric = TemporalMetric(["starter"], literal=True, fallback={"model": "big", "endpoint": sys.argv[1]})
[judged] = evaluate([cases[2]], [metric]).test_results
assert judged.metrics_data[0].reason.startswith("pass (judged by big)")
"""


@pytest.mark.skipif(not os.environ.get("DEEPEVAL_PYTHON"), reason="DEEPEVAL_PYTHON is not set")
def test_only_a_pass_succeeds_and_every_case_counts(tmp_path):
    environment = {
        "HOME": str(tmp_path),
        "PYTHONPATH": str(Path(__file__).parents[2]),
        "DEEPEVAL_TELEMETRY_OPT_OUT": "1",
        "DEEPEVAL_DISABLE_DOTENV": "1",
    }
    server = ScriptedModels()
    command = [os.path.abspath(os.environ["DEEPEVAL_PYTHON"]), "-c", PROGRAM, server.url]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    server.stop()
    assert done.returncode == 0, done.stderr
    assert json.loads((tmp_path / "results.json").read_text()) == [
        [True, 1, "pass"],
        [False, 0, "fail"],
        [False, 0, "insufficient"],
        [False, 0, "error"],
        [True, 1, "pass"],
    ]
    assert "40.0%" in done.stdout
