"""One function over many batches, in order: in this process, in local processes or on a Dask cluster."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

from tkg.model.errors import MissingExtra, TkgError

Batch = TypeVar("Batch")
Done = TypeVar("Done")

_IN_FLIGHT_PER_WORKER = 2
_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60


def ordered_map(
    function: Callable[[Batch], Done], batches: Iterable[Batch], *, jobs: int = 1, scheduler: str | None = None
) -> Generator[Done, None, None]:
    """`map(function, batches)`, reading only a few batches ahead.

    Beyond this process, the function and the batches must pickle, and a batch may be run twice.
    """
    if jobs < 1:
        raise TkgError(f"jobs must be 1 or more, not {jobs}.")
    if scheduler:
        yield from _on_cluster(function, batches, scheduler)
        return
    rest = iter(batches)
    first = list(islice(rest, jobs))
    if len(first) < 2:
        yield from map(function, chain(first, rest))
    else:
        yield from _in_processes(function, chain(first, rest), len(first))


def _in_order(futures: Iterator[Any], result: Callable[[Any], Done], workers: Callable[[], int]) -> Iterator[Done]:
    waiting: deque[Any] = deque()
    for future in futures:
        waiting.append(future)
        while len(waiting) > _IN_FLIGHT_PER_WORKER * workers():
            yield result(waiting.popleft())
    while waiting:
        yield result(waiting.popleft())


def _in_processes(function: Callable[[Batch], Done], batches: Iterable[Batch], jobs: int) -> Iterator[Done]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    # A forked child would inherit open SQLite connections and other threads' locks.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), initializer=_follow_parent)
    try:
        futures = (pool.submit(function, batch) for batch in batches)
        yield from _in_order(futures, lambda future: future.result(), lambda: jobs)
    except BrokenProcessPool:
        raise TkgError(
            "A worker process died, perhaps for want of memory; try fewer jobs. "
            'A script that sets jobs must do so under `if __name__ == "__main__":`.'
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    from multiprocessing import parent_process

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()


def _on_cluster(function: Callable[[Batch], Done], batches: Iterable[Batch], address: str) -> Iterator[Done]:
    try:
        import distributed
    except ImportError:
        raise MissingExtra.named("dask") from None
    from concurrent.futures import CancelledError

    from distributed.comm.core import CommClosedError

    dask: Any = distributed  # its functions have no annotations
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise TkgError(f"No Dask scheduler answers at {address}; start one with `dask scheduler`.") from None
    with client:
        try:
            # Batches travel inside their tasks, not scattered, so the scheduler can run a lost one again.
            futures = (client.submit(_outcome, function, _Opaque(batch), pure=False) for batch in batches)
            yield from _in_order(futures, lambda future: _await(client, future), lambda: _threads(client))
        except dask.KilledWorker:
            raise TkgError("The same batch killed several Dask workers; give them more memory.") from None
        except (CancelledError, CommClosedError, dask.client.ClosedClientError):
            raise TkgError(f"The Dask scheduler at {address} went away; start it and run this again.") from None


class _Opaque:
    """Keeps Dask from searching a batch for task keys, which is slow and rebuilds its tuples."""

    def __init__(self, batch: Any) -> None:
        self.batch = batch


def _outcome(function: Callable[[Any], Done], wrapped: _Opaque) -> _Opaque:
    return _Opaque(function(wrapped.batch))


def _threads(client: Any) -> int:
    return max(1, sum(client.nthreads().values()))


def _await(client: Any, future: Any) -> Any:
    was_idle = False
    while True:
        try:
            return future.result(timeout=_WORKER_SECONDS / 2).batch
        except TimeoutError:
            is_idle = not client.nthreads()
            if was_idle and is_idle:
                raise TkgError("The Dask scheduler has no workers; start some with `dask worker ADDRESS`.") from None
            was_idle = is_idle
