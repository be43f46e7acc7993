import re
import shlex
import shutil
from pathlib import Path

import tkg

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "own-facts.md").read_text(encoding="utf-8")


def test_the_guide_shows_its_tables_and_what_its_commands_print(tmp_path, run_tkg):
    tables = shutil.copytree(ROOT / "examples" / "own-facts", tmp_path / "examples" / "own-facts")
    assert [table.name for table in tables.iterdir() if table.read_text(encoding="utf-8") not in GUIDE] == []
    sessions = re.findall(r"^\$ tkg (.*)\n((?:[^$`].*\n)*)", GUIDE, re.MULTILINE)
    assert len(sessions) == 4
    for command, shown in sessions:
        printed = run_tkg(*shlex.split(command), cwd=tmp_path).stdout
        assert [line for line in shown.splitlines() if line.rstrip("…") not in printed] == []
    question = re.search(r'With these, "(.*?)"', GUIDE)[1]
    verifier = tkg.Verifier(tmp_path / "captures" / "eastby")
    verdicts = [verifier.verify(question=question, answer=name).verdict for name in ("Ann Oak", "Zoë Birch")]
    assert verdicts == ["pass", "fail"]
