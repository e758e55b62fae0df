"""Notifies subscribers in this process of a change in the database."""

import asyncio
import threading
from collections import defaultdict
from collections.abc import AsyncGenerator, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

POLL_SECONDS = 1.0
"""An event from another process may be lost, so every subscriber also polls at this interval."""

QUEUED = "queued"
FETCH = "fetch"
FINISHED = "finished"


class EventBus:
    """A topic is one of the names above, a job's id, or any name that a front end picks."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._listeners: defaultdict[str, set[Callable[[], object]]] = defaultdict(set)
        self.echo: Callable[[Sequence[str]], None] | None = None
        """Forwards published topics to other processes, when there is a broker."""

    def publish(self, *topics: str) -> None:
        self.publish_locally(*topics)
        if echo := self.echo:
            echo(topics)

    def publish_locally(self, *topics: str) -> None:
        with self._lock:
            for topic in topics:
                for listener in self._listeners.get(topic, ()):
                    listener()

    @contextmanager
    def subscribe(self, topic: str, listener: Callable[[], object]) -> Iterator[None]:
        with self._lock:
            self._listeners[topic].add(listener)
        try:
            yield
        finally:
            with self._lock:
                self._listeners[topic].discard(listener)
                if not self._listeners[topic]:
                    del self._listeners[topic]

    async def watch_topic(self, topic: str, every: float = POLL_SECONDS) -> AsyncGenerator[None]:
        """Yields immediately, after each event on `topic`, and at least each `every` seconds."""
        loop, published = asyncio.get_running_loop(), asyncio.Event()

        def wake() -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(published.set)

        with self.subscribe(topic, wake):
            while True:
                published.clear()
                yield
                with suppress(TimeoutError):
                    async with asyncio.timeout(every):
                        await published.wait()
