"""Runs the command in a process of its own, under caps, and kills it where a test says."""

import io
import multiprocessing
import os
import resource
import signal
import sys
from typing import NamedTuple

from tkg.cli import main

MEMORY_BYTES = 768 * 2**20
CPU_SECONDS = 60

# Forking from a process that has imported these spares each run most of its time.
_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    [
        "pytest",
        "tkg.evaluation.audit.command",
        "tkg.ingest.build.command",
        "tkg.capture.signing",
        "rdflib",
        "jinja2",
        "rich.table",
    ]
)


class Ended(NamedTuple):
    status: int
    stdout: str = ""
    stderr: str = ""


def run_confined(folder, command, *, room=None, killed_at_byte=None, killed_at_rename=None, memory=MEMORY_BYTES):
    """`room` is the most that any file may hold, as on a disk that fills up."""
    ours, theirs = _CONTEXT.Pipe(duplex=False)
    arguments = command.split() if isinstance(command, str) else list(map(str, command))
    process = _CONTEXT.Process(
        target=_child, args=(theirs, folder, arguments, room, killed_at_byte, killed_at_rename, memory)
    )
    process.start()
    theirs.close()
    with ours:
        try:
            printed = ours.recv()
        except EOFError:
            printed = ()
    process.join()
    ended = Ended(process.exitcode, *printed)
    assert "Traceback" not in ended.stderr, ended.stderr
    return ended


def _child(pipe, folder, arguments, room, killed_at_byte, killed_at_rename, memory):
    os.chdir(folder)
    os.environ["TKG_CACHE"] = "cache"
    sys.argv, sys.dont_write_bytecode = ["tkg", *arguments], True
    sys.stdout, sys.stderr = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    caps = {resource.RLIMIT_DATA: memory, resource.RLIMIT_CPU: CPU_SECONDS, resource.RLIMIT_CORE: 0}
    if room or killed_at_byte:
        caps[resource.RLIMIT_FSIZE] = room or killed_at_byte
    for kind, cap in caps.items():
        resource.setrlimit(kind, (cap, cap))
    if killed_at_byte:
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)  # the system then ends the process in the middle of a write
    if killed_at_rename:
        _kill_before_rename(killed_at_rename)
    try:
        main()
    finally:
        pipe.send([stream.buffer.getvalue().decode() for stream in (sys.stdout, sys.stderr)])


def _kill_before_rename(number):
    renames = []

    def watch(event, details):
        if event == "os.rename":
            renames.append(details)
            if len(renames) == number:
                os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(watch)
