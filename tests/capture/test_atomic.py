import resource
import signal
import subprocess
import sys

import pytest

from tkg.capture.opening import open_capture
from tkg.model.errors import CaptureError

KILLED_BUILD = """
import os, sys, tkg
source, output, step, number = sys.argv[1:]
def progress(what, count):
    if what == step:
        os.kill(os.getpid(), int(number))
tkg.build_capture(source, output, cut="now", licence="MIT", progress=progress)
"""


@pytest.mark.parametrize("step", ["Reading rows", "Sorting facts", "Hashing"])
def test_a_killed_build_leaves_no_capture_that_opens(shop, mayors, step):
    command = [sys.executable, "-c", KILLED_BUILD, mayors, shop.folder / "c", step, str(signal.SIGKILL.value)]
    assert subprocess.run(command, check=False).returncode == -signal.SIGKILL
    assert not (shop.folder / "c").exists()
    for folder in shop.folder.rglob("*"):
        with pytest.raises(CaptureError):
            open_capture(folder)


def test_an_interrupted_build_leaves_nothing(shop, mayors):
    def interrupt(what, _count):
        if what == "Sorting facts":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        shop.build(mayors, progress=interrupt)
    assert list(shop.folder.iterdir()) == [mayors]


def test_a_full_disk_leaves_nothing(run_tkg, shop, mayors):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    build = ("capture", "build", mayors, "--cut", "now", "--licence", "MIT", "-o", shop.folder / "c")
    done = run_tkg(*build, status=2, preexec_fn=limit_files, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert "cannot be written" in done.stderr
    assert list(shop.folder.iterdir()) == [mayors]


def test_a_capture_is_never_overwritten(run_tkg, shop, mayors):
    capture = shop.build(mayors)
    done = run_tkg("capture", "build", mayors, "--cut", "now", "--licence", "MIT", "-o", capture.folder, status=2)
    assert "never overwritten" in done.stderr
    assert open_capture(capture.folder).id == capture.id


def test_an_empty_folder_may_be_the_output_and_now_stamps_both_times(run_tkg, shop, mayors):
    (output := shop.folder / "c").mkdir()
    built = run_tkg("capture", "build", mayors, "--cut", "now", "--licence", "MIT", "-o", output, "--json").json
    assert (open_capture(output).id, built["sources"][0]["published"]) == (built["id"], built["cut"])
