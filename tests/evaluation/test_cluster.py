"""A real Dask scheduler and two workers on 127.0.0.1. Each test kills one of the workers while it is at work."""

import json
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import pytest

import tkg

distributed = pytest.importorskip("distributed")

LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes, self.workers = folder, [], {}

    def start(self, *arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOCAL, "--scheduler-file", "scheduler.json"]
        self.processes.append(subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL))
        return self.processes[-1]

    def add_worker(self):
        name = f"worker-{len(self.processes)}"
        self.workers[name] = self.start(
            "worker", "--no-nanny", "--nthreads", "1", "--name", name, "--local-directory", "."
        )

    def busy_worker(self):
        names = {address: worker["name"] for address, worker in self.client.scheduler_info()["workers"].items()}
        return next((names[address] for address, tasks in self.client.processing().items() if tasks), None)

    @contextmanager
    def losing_a_worker(self):
        while len(self.workers) < 2:
            self.add_worker()
        self.client.wait_for_workers(2, timeout=120)
        finished = threading.Event()

        def kill_a_busy_worker():
            while not finished.wait(0.005):
                if name := self.busy_worker():
                    self.workers.pop(name).kill()
                    return

        killer = threading.Thread(target=kill_a_busy_worker)
        killer.start()
        try:
            yield self.client.scheduler.address
        finally:
            finished.set()
            killer.join()
        assert len(self.workers) == 1


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    made = Cluster(tmp_path_factory.mktemp("cluster"))
    try:
        scheduler = made.start("scheduler", "--port", "0")
        made.add_worker()
        made.add_worker()
        while scheduler.poll() is None and not (made.folder / "scheduler.json").exists():
            time.sleep(0.05)
        assert scheduler.poll() is None
        with distributed.Client(
            scheduler_file=str(made.folder / "scheduler.json"), set_as_default=False
        ) as made.client:
            yield made
    finally:
        for process in made.processes:
            process.kill()
            process.wait()


@pytest.mark.parametrize("command", ["grade", "audit"])
def test_the_same_bytes_as_one_process(cluster, run_tkg, tmp_path, command):
    question = "Who was the prime minister of the United Kingdom in {}?"
    rows = [json.dumps({"question": question.format(1950 + n % 70), "answer": "Tony Blair"}) for n in range(600)]
    (tmp_path / "cases.jsonl").write_text("\n".join([*rows, "{"]))
    arguments = (command, "cases.jsonl", "--today", "2025-01-01", "-o")
    run_tkg(*arguments, "alone.jsonl", cwd=tmp_path)
    with cluster.losing_a_worker() as address:
        run_tkg(*arguments, "shared.jsonl", "--scheduler", address, cwd=tmp_path)
    for suffix in ("jsonl", "run.json"):
        assert (tmp_path / f"shared.{suffix}").read_bytes() == (tmp_path / f"alone.{suffix}").read_bytes()
    assert b'"held"' in (tmp_path / "shared.jsonl").read_bytes()


def test_several_captures_and_the_embedding_give_the_same_bytes(cluster, run_tkg, tmp_path):
    (tmp_path / "facts.csv").write_text(
        "subject,relation,object,start,end\nBrightwell,auditor,Bruno Hallam,2005,2015\n"
    )
    tkg.build_capture(tmp_path / "facts.csv", tmp_path / "own", cut="2020", published="2020", licence="CC0-1.0")
    asked = [("Who audited Brightwell in {}?", "Bruno Hallam"), ("Who led the WTO in {}?", "Pascal Lamy")]
    rows = [{"question": words.format(2000 + n % 20), "answer": name} for n in range(400) for words, name in asked]
    (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, rows)))
    arguments = ("grade", "cases.jsonl", "--capture", "own", "--capture", "starter", "-o")
    run_tkg(*arguments, "alone.jsonl", cwd=tmp_path)
    with cluster.losing_a_worker() as address:
        run_tkg(*arguments, "shared.jsonl", "--scheduler", address, cwd=tmp_path)
    for suffix in ("jsonl", "run.json"):
        assert (tmp_path / f"shared.{suffix}").read_bytes() == (tmp_path / f"alone.{suffix}").read_bytes()
    results = map(json.loads, (tmp_path / "shared.jsonl").read_text().splitlines())
    assert {row["linked_by"] for row in results if row["verdict"] == "pass"} == {"wording", "embedding"}


def country(number):
    def snak(kind, value):
        return {"snaktype": "value", "datavalue": {"type": kind, "value": value}}

    start = {
        "time": "+2001-02-03T00:00:00Z",
        "precision": 11,
        "calendarmodel": "http://www.wikidata.org/entity/Q1985727",
    }
    head = {
        "id": f"Q{number}$1",
        "rank": "normal",
        "mainsnak": snak("wikibase-entityid", {"entity-type": "item", "id": f"Q{number + 1}"}),
        "qualifiers": {"P580": [snak("time", start)]},
    }
    labels = {"en": {"language": "en", "value": f"Land {number}"}}
    return {"type": "item", "id": f"Q{number}", "labels": labels, "claims": {"P6": [head]}, "filler": "x" * 40_000}


def test_a_dump_gives_the_same_capture_as_one_process(cluster, tmp_path):
    dump = tmp_path / "dump.json"
    dump.write_text("[\n" + ",\n".join(json.dumps(country(n), separators=(",", ":")) for n in range(1, 401)) + "\n]\n")
    dated = {"cut": "2020-01-01", "published": "2020-01-01", "licence": "CC0-1.0"}
    alone = tkg.build_capture(dump, tmp_path / "alone", **dated)
    with cluster.losing_a_worker() as address:
        shared = tkg.build_capture(dump, tmp_path / "shared", scheduler=address, **dated)
    assert (shared.id, shared.facts) == (alone.id, 400)
