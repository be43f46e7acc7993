import os
import socket
from itertools import count, islice

import pytest

from tkg import parallel
from tkg.model.errors import TkgError
from tkg.parallel import ordered_map


@pytest.mark.parametrize("jobs", [1, 2])
def test_results_come_in_order_and_few_batches_are_read_ahead(jobs):
    batches = count()
    results = ordered_map(str, batches, jobs=jobs)
    assert list(islice(results, 50)) == [str(number) for number in range(50)]
    results.close()
    assert next(batches) <= 50 + 2 * jobs


def test_an_error_in_a_worker_reaches_the_caller():
    with pytest.raises(ValueError, match="'x'"):
        list(ordered_map(int, ["1", "x", "3"], jobs=2))


def test_a_dead_process_is_one_message():
    with pytest.raises(TkgError, match="worker process died"):
        list(ordered_map(os._exit, [1, 1], jobs=2))


def test_a_scheduler_that_does_not_answer_is_one_message(monkeypatch):
    monkeypatch.setattr(parallel, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(TkgError, match="No Dask scheduler answers"):
            list(ordered_map(str, [1], scheduler=address))
