"""Spreading work over processes."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _leave_quietly_on_interrupt() -> None:
    def leave(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        raise SystemExit  # unlike dying outright, this ends an outside program that the worker started

    signal.signal(signal.SIGINT, leave)


def _unless_interrupted(work: Callable[[T], R], item: T) -> R:
    """The pool hands a worker the items that were queued already, even after an interrupt."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        raise SystemExit
    return work(item)


def in_order(work: Callable[[T], R], items: Sequence[T], jobs: int, chunk: int = 1) -> Iterator[R]:
    """Like `map`, on `jobs` processes."""
    if jobs < 2 or len(items) < 2:
        yield from map(work, items)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Spawned children get our import path, and none of our threads.
    pool = ProcessPoolExecutor(min(jobs, len(items)), get_context("spawn"), _leave_quietly_on_interrupt)
    try:
        yield from pool.map(partial(_unless_interrupted, work), items, chunksize=chunk)
    finally:
        pool.shutdown(cancel_futures=True)
