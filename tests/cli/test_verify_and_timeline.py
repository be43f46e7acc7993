import csv
import json
import os
import pty
import re
import subprocess
import sys
from contextlib import suppress
from xml.etree import ElementTree

import pytest

import tkg

FACTS = """subject,relation,object,start,end
Lorn,mayor,Ada Finch,1990,2005-03-01
Lorn,mayor,Bo Marsh,2005-03-01,
Ys,mayor,Ada Finch,1980,unknown
Ys,mayor,[red]Cy\x1b[2J Holt,2001,
"""
CLAIM = "Ada Finch is the mayor of Lorn"


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lorn")
    (folder / "facts.csv").write_text(FACTS)
    tkg.build_capture(folder / "facts.csv", folder / "c", cut="2025-01-31", published="2025-01-31", licence="CC0-1.0")
    return {"TKG_CAPTURE": str(folder / "c")}


def at_terminal(env, *args, columns=100):
    ours, theirs = pty.openpty()
    env = {
        **os.environ,
        **env,
        "COLUMNS": str(columns),
        "TERM": "xterm",
        "PYTHONIOENCODING": env.get("ENCODING", "utf-8"),
    }
    with subprocess.Popen([sys.executable, "-m", "tkg", *args], stdout=theirs, stderr=theirs, env=env):
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # how Linux reports the end of a terminal
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    return re.sub(r"\x1b\[[\d;]*m", "", shown.decode())


@pytest.mark.parametrize(
    ("at", "status", "first_line"),
    [("2000-06-01", 0, "pass (held)"), ("2010", 1, "fail (wrong_time)"), ("2031", 3, "insufficient (beyond_evidence)")],
)
def test_the_exit_status_is_the_verdict(run_tkg, env, at, status, first_line):
    assert run_tkg("verify", CLAIM, "--at", at, status=status, env=env).stdout.splitlines()[0] == first_line


def test_an_error_row_exits_2(run_tkg, env):
    assert (
        run_tkg("verify", CLAIM, "--asked-at", "2024-02-30", "--json", status=2, env=env).json["reason"] == "bad_input"
    )


@pytest.mark.parametrize("args", [(), ("--question", "Who?"), (CLAIM, "--answer", "Bo")])
def test_something_to_check_is_asked_for(run_tkg, env, args):
    assert "Give a CLAIM" in run_tkg("verify", *args, status=2, env=env).stderr


def test_a_conversation_with_criteria(run_tkg, env, tmp_path):
    turns = [("user", "Who was the mayor of Lorn in 2000?"), ("assistant", "Ada Finch")]
    (tmp_path / "chat.json").write_text(json.dumps([{"role": role, "content": text} for role, text in turns]))
    criteria = ("--criterion", "Names Ada Finch.", "--criterion", "Names Bo Marsh.")
    result = run_tkg("verify", "--conversation", tmp_path / "chat.json", *criteria, "--json", env=env).json
    assert [result["verdict"], *(one["verdict"] for one in result["criteria"])] == ["pass", "pass", "fail"]


def test_a_pipe_gets_plain_text_without_loading_rich(run_tkg, env):
    done = run_tkg("verify", CLAIM, "--at", "2000", env={**env, "PYTHONPROFILEIMPORTTIME": "1"})
    assert "Evidence: Ada Finch; mayor, Lorn; 1990 to 2005-03-01" in done.stdout
    assert "\x1b" not in done.stdout
    assert not re.search(r"\| +(rich|rdflib|networkx)$", done.stderr, re.MULTILINE)


def test_a_terminal_gets_the_time_meant_a_drawing_and_the_sources(env):
    shown = at_terminal(env, "verify", "--question", "Who was the mayor of Lorn in 2010?", "--answer", "Ada Finch")
    assert re.search(r"FAIL +wrong_time", shown)
    assert re.search(r'Time meant +2010-01-01 to 2010-12-31 \(stated: ".*2010"\)', shown)
    assert re.search(r"Ada Finch +░+█+ +┊", shown) and re.search(r"Bo Marsh +█+╌*▸", shown)
    assert "▲" in shown and "Source" in shown


@pytest.mark.parametrize(("columns", "encoding"), [(100, "utf-8"), (40, "ascii")])
def test_a_drawing_fits_the_terminal_and_names_stay_text(env, columns, encoding):
    shown = at_terminal({**env, "ENCODING": encoding}, "timeline", "mayor of Ys", columns=columns)
    assert "[red]Cy" in shown and "\x1b" not in shown and "1980 to ?" in shown
    assert max(map(len, shown.splitlines())) <= columns


def test_a_timeline_as_csv_json_and_svg(run_tkg, env, tmp_path):
    rows = csv.DictReader(run_tkg("timeline", "Ada Finch", env=env).stdout.splitlines())
    assert [(row["subject"], row["end_kind"]) for row in rows] == [("Ys", "unknown"), ("Lorn", "dated")]
    done = run_tkg("timeline", "mayor of Lorn", "--during", "2010", "--json", "--svg", tmp_path / "t.svg", env=env)
    assert [fact["object"] for fact in done.json["facts"]] == ["Bo Marsh"]
    assert {"Bo Marsh", "time meant"} <= set(ElementTree.parse(tmp_path / "t.svg").getroot().itertext())


def test_a_name_hidden_by_known_at_is_told_from_a_missing_one(run_tkg, env):
    assert "later --known-at" in run_tkg("timeline", "Lorn", "--known-at", "2020", status=2, env=env).stderr
    assert "has no office" in run_tkg("timeline", "Atlantis", "--known-at", "2020", status=2, env=env).stderr


def test_an_unknown_timeline_or_period_is_one_message(run_tkg, env):
    assert "Atlantis" in run_tkg("timeline", "mayor of Atlantis", status=2, env=env).stderr
    assert "whenever" in run_tkg("timeline", "mayor of Lorn", "--during", "whenever", status=2, env=env).stderr


@pytest.mark.parametrize("command", [("timeline", "Tony Blair", "--svg"), ("generate", "-n", 1, "-o")])
def test_a_folder_is_refused_as_an_output(run_tkg, tmp_path, command):
    assert f"{tmp_path}: this is a folder" in run_tkg(*command, tmp_path, status=2).stderr
