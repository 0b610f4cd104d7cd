"""Shares batches of fights out among processes, and adds up what comes back."""

import os
import signal
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from itertools import islice
from threading import Thread

from fracas.odds.tally import Tally

Job = Callable[[int], list[Tally]]  # Fights the batch with this number, and gives a tally for each variant.
Progress = Callable[[int], None] | None

_FEWEST_BATCHES_SHARED = 4
_MOST_JOBS = 61  # Windows allows no more.

_job: Job  # In a worker process, the one that it is to do.


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker(job: Job) -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent reports what is done, and ends its workers.
    Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    """Even one that is killed outright."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker that starts meanwhile is deaf to it from its first line. Ours comes once this is over."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _work(batch: int) -> list[Tally]:
    return _job(batch)


def _shared(job: Job, batches: int, jobs: int) -> Generator[list[Tally], None, None]:
    """Only a few batches are in hand at once, which keeps memory flat."""
    from collections import deque
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children

    others = set(active_children())
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(job,))
    try:
        futures = (pool.submit(_work, batch) for batch in range(batches))
        with _ctrl_c_held_back():
            in_hand = deque(islice(futures, 3 * jobs))
        while in_hand:
            yield in_hand.popleft().result()
            in_hand.extend(islice(futures, 1))
    except BaseException:
        for worker in set(active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown()


def run(job: Job, batches: int, jobs: int | None, progress: Progress) -> list[Tally]:
    """After Ctrl-C, the tallies cover the batches that were done."""
    jobs = min(jobs or cores(), batches, _MOST_JOBS)
    inline = (job(batch) for batch in range(batches))
    parts = _shared(job, batches, jobs) if jobs > 1 and batches >= _FEWEST_BATCHES_SHARED else inline
    tallies: list[Tally] = []
    try:
        for part in parts:
            tallies = [mine.plus(more) for mine, more in zip(tallies, part, strict=True)] if tallies else part
            if progress:
                progress(sum(tally.fights for tally in part))
    except KeyboardInterrupt:
        if not tallies:
            raise
    finally:
        parts.close()
    return tallies
