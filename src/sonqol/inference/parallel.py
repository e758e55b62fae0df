"""Works through many videos on several cores, with the results and order that one would give.

Threads do, since the decoder and the networks release the interpreter's lock.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial

from sonqol.domain.errors import InvalidInputError

MOST_THREADS = 4
"""About a quarter of tracking is Python, so more would only wait."""
_ITEMS_A_THREAD = 2
"""With fewer, a thread would not win back the loading of its own networks."""
_AHEAD_A_THREAD = 4

_abandoned: ContextVar[threading.Event | None] = ContextVar("abandoned", default=None)


def map_in_parallel[Item, Result](
    work: Callable[[Item], Result], items: Sequence[Item], most_threads: int = MOST_THREADS
) -> Generator[Result | InvalidInputError]:
    """Each item's result, or its refusal. Closing this, as Ctrl-C does, abandons the rest."""
    attempt = partial(_attempt, work)
    threads = min(most_threads, os.process_cpu_count() or 1, len(items) // _ITEMS_A_THREAD)
    if threads < 2:
        yield from map(attempt, items)
        return
    abandoned = threading.Event()
    pool = ThreadPoolExecutor(threads, "videos", _abandoned.set, (abandoned,))
    coming: deque[Future[Result | InvalidInputError]] = deque()
    try:
        for item in items:
            coming.append(pool.submit(attempt, item))
            if len(coming) >= threads * _AHEAD_A_THREAD:
                yield coming.popleft().result()
        while coming:
            yield coming.popleft().result()
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)


def stop_if_abandoned() -> None:
    """Long work calls this now and then, since Ctrl-C reaches only the main thread."""
    if (abandoned := _abandoned.get()) and abandoned.is_set():
        raise CancelledError


class ObjectPool[Item]:
    """Things that serve one thread at a time. Another is made when all are in use."""

    def __init__(self, make: Callable[[], Item]) -> None:
        self._make = make
        self._idle: list[Item] = []
        self._lock = threading.Lock()

    @contextmanager
    def acquire(self) -> Iterator[Item]:
        with self._lock:
            if not self._idle:
                self._idle.append(self._make())
            item = self._idle.pop()
        try:
            yield item
        finally:
            self._idle.append(item)


def _attempt[Item, Result](
    work: Callable[[Item], Result], item: Item
) -> Result | InvalidInputError:
    try:
        return work(item)
    except InvalidInputError as error:
        return error
