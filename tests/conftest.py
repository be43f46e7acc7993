import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True, scope="session")
def clean_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("TKG_", "OPENAI_", "ANTHROPIC_"))]:
            patch.delenv(name)
        patch.setenv("TKG_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


class Finished(subprocess.CompletedProcess):
    @property
    def json(self):
        return json.loads(self.stdout)


@pytest.fixture(scope="session")
def run_tkg():
    """Run the real command, and check its exit status."""

    def run(*args, status=0, env=None, **options):
        command = [sys.executable, "-m", "tkg", *map(str, args)]
        done = subprocess.run(
            command, capture_output=True, encoding="utf-8", env={**os.environ, **(env or {})}, check=False, **options
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stdout + done.stderr
        return Finished(command, done.returncode, done.stdout, done.stderr)

    return run


@pytest.fixture(scope="session")
def public_data():
    """Public files that are not ours to commit. Tests that need them skip when they are absent."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data files are not beside the checkout")
    return folder
