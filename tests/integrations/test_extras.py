import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("package", "extra", "arguments"),
    [
        ("mcp", "mcp", ["mcp"]),
        ("uvicorn", "server", ["serve", "--port", "0"]),
        ("openai", "judge", ["judge", "cases.jsonl", "--model", "a", "--endpoint", "unused"]),
    ],
)
def test_a_missing_extra_prints_its_install_command(package, extra, arguments, tmp_path):
    program = f"import sys; sys.modules[{package!r}] = None; from tkg.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", program, *arguments], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2
    assert f'pip install ".[{extra}]"' in done.stderr
