import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.judge.scripted_models import ScriptedModels


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inspect")
    shutil.copy(Path(__file__).with_name("inspect_tasks.py"), folder)
    command = [Path(sys.executable).with_name("inspect"), "eval", "inspect_tasks.py", "--model", "mockllm/model"]
    options = ["--log-format", "json", "--log-dir", "logs", "--display", "none"]
    environment = {**os.environ, "XDG_DATA_HOME": str(folder), "XDG_CACHE_HOME": str(folder)}
    server = ScriptedModels()
    environment["SCRIPTED_MODELS"] = server.url
    done = subprocess.run([*command, *options], cwd=folder, env=environment, capture_output=True, text=True)
    server.stop()
    assert done.returncode == 0, done.stdout + done.stderr
    read = [json.loads(path.read_text()) for path in (folder / "logs").glob("*.json")]
    return {log["eval"]["task"]: log for log in read}


def test_the_four_outcomes_each_keep_their_share(logs):
    log = logs["outcomes"]
    scores = [sample["scores"]["temporal"] for sample in log["samples"]]
    assert [score["value"] for score in scores] == ["pass", "fail", "insufficient", "error"]
    assert scores[1]["metadata"]["reason"] == "wrong_time"
    [metrics] = (score["metrics"] for score in log["results"]["scores"])
    assert {metric["name"]: metric["value"] for metric in metrics.values()} == {
        "pass": 0.25, "fail": 0.25, "insufficient": 0.25, "error": 0.25,
    }  # fmt: skip


@pytest.mark.parametrize(("task", "status"), [("with_solver", "pass"), ("with_tools", "fail")])
def test_a_model_calls_the_tools_and_the_solver_fixes_them_to_the_conversation(logs, task, status):
    [sample] = logs[task]["samples"]
    [reply] = (message for message in sample["messages"] if message["role"] == "tool")
    assert json.loads(reply["content"])["status"] == status
    assert sample["scores"]["temporal"]["value"] == "pass"


def test_a_fallback_models_share_is_kept_apart(logs):
    [metrics] = (score["metrics"] for score in logs["with_fallback"]["results"]["scores"])
    shares = {metric["name"]: metric["value"] for metric in metrics.values() if metric["value"]}
    assert shares == {"pass": 1, "tkg_pass": 0.5, "fallback_pass": 0.5}
