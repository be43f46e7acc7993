import json

import pytest
from click.testing import CliRunner

from tests.judge.scripted_models import ScriptedModels
from tkg.cli import cli


@pytest.fixture
def server():
    models = ScriptedModels()
    yield models
    models.stop()


@pytest.fixture
def write_cases(tmp_path):
    def write(cases):
        path = tmp_path / "cases.jsonl"
        path.write_text("".join(json.dumps(case) + "\n" for case in cases))
        return path

    return write


@pytest.fixture
def run(server, write_cases, tmp_path):
    """Run a command against the scripted server, and return its rows and summary.

    It runs in this process, because importing the openai client anew for each test would take most of their time.
    """

    def run_command(command, cases, *options, output="rows.jsonl"):
        arguments = [command, write_cases(cases), "-o", tmp_path / output, "--json", "--endpoint", server.url, *options]
        done = CliRunner().invoke(cli, list(map(str, arguments)), standalone_mode=False, catch_exceptions=False)
        rows = [json.loads(line) for line in (tmp_path / output).read_text().splitlines()]
        return rows, json.loads(done.stdout)

    return run_command
