"""Celery on Redis, which carries news between processes. The jobs stay in the database.

Whoever waits also looks in the database each second, so lost news only costs that second.
"""

import logging
import queue
import secrets
import ssl
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from sonqol.service.errors import needs_scale_extra
from sonqol.service.events import FINISHED, QUEUED, EventBus
from sonqol.settings import Settings

with needs_scale_extra("SONQOL_BROKER_URL"):
    from celery import Celery
    from kombu.exceptions import OperationalError
    from redis import Redis, RedisError
    from redis.backoff import NoBackoff
    from redis.retry import Retry

log = logging.getLogger(__name__)

TASK = "sonqol.read_next"
"""It names no job: the database says whose turn it is."""

_NEWS = "sonqol:finished"
_WORKERS = "sonqol:workers"
_PRESENT_SECONDS = 10
_TIMEOUTS = {"socket_connect_timeout": 3, "socket_timeout": 5, "socket_keepalive": True}
_TLS_OPTIONS = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
_DOWN = (RedisError, OperationalError, OSError)


class Broker:
    def __init__(self, settings: Settings) -> None:
        assert settings.broker_url is not None
        url = settings.broker_url.get_secret_value()
        self.celery = Celery("sonqol", set_as_current=False)
        self.celery.conf.update(
            # These two outrank a CELERY_BROKER_URL that was set for some other program.
            broker_read_url=url,
            broker_write_url=url,
            # kombu defaults to CERT_NONE. `ssl_*` parameters in the URL replace these options.
            broker_use_ssl=_TLS_OPTIONS if urlsplit(url).scheme == "rediss" else False,
            broker_transport_options=_TIMEOUTS | {"max_retries": 0},
            broker_connection_max_retries=None,
            broker_connection_retry_on_startup=True,
            task_default_queue="sonqol",
            task_ignore_result=True,
            task_publish_retry=False,
            worker_prefetch_multiplier=1,
            worker_enable_remote_control=False,
            worker_cancel_long_running_tasks_on_connection_loss=False,
            worker_redirect_stdouts=False,
        )
        self._redis = Redis.from_url(
            url, decode_responses=True, retry=Retry(NoBackoff(), 1), **_TIMEOUTS
        )
        self._unsent: queue.Queue[Sequence[str]] = queue.Queue(1000)

    def warm_workers(self) -> int:
        """Across all machines."""
        return self._redis.zcount(_WORKERS, time.time(), "+inf")

    @contextmanager
    def serving(self, events: EventBus) -> Iterator[None]:
        """For `serve`: call a worker for each job, and hear when one is finished."""
        with self._telling(events), _repeating(lambda: self._listen(events), pause=1):
            yield

    @contextmanager
    def working(self, events: EventBus, warm_pids: Callable[[], list[int]]) -> Iterator[None]:
        """For `worker`: tell of finished jobs, and of the processes that are warm."""
        name = secrets.token_hex(6)

        def report() -> None:
            self._redis.zremrangebyscore(_WORKERS, 0, time.time())
            for pid in warm_pids():
                self._redis.zadd(_WORKERS, {f"{name}:{pid}": time.time() + _PRESENT_SECONDS})

        with self._telling(events), _repeating(report, pause=_PRESENT_SECONDS / 4):
            yield

    @contextmanager
    def _telling(self, events: EventBus) -> Iterator[None]:
        def note(topics: Sequence[str]) -> None:
            # Sent from another thread, so that no request waits for a Redis that is down.
            if QUEUED in topics or FINISHED in topics:
                with suppress(queue.Full):
                    self._unsent.put_nowait(topics)

        events.echo = note
        try:
            with _repeating(self._send, pause=0):
                yield
        finally:
            events.echo = None

    def _send(self) -> None:
        with suppress(queue.Empty):
            topics = self._unsent.get(timeout=1)
            if QUEUED in topics:
                self.celery.send_task(TASK, expires=60, ignore_result=True)
            else:
                self._redis.publish(_NEWS, " ".join(topics))

    def _listen(self, events: EventBus) -> None:
        with self._redis.pubsub(ignore_subscribe_messages=True) as news:
            news.subscribe(_NEWS)
            while events.echo is not None:
                if message := news.get_message(timeout=1):
                    events.publish_locally(*message["data"].split())


@contextmanager
def _repeating(action: Callable[[], None], pause: float) -> Iterator[None]:
    stopping = threading.Event()

    def repeat() -> None:
        quiet_until = 0.0
        while not stopping.is_set():
            try:
                action()
            except _DOWN as error:
                if time.monotonic() > quiet_until:
                    quiet_until = time.monotonic() + 60
                    log.warning("Redis does not answer (%s). Jobs go on.", type(error).__name__)
            stopping.wait(pause)

    threading.Thread(target=repeat, name="broker", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
