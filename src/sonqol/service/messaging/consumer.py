"""Consumes a message queue: chats concurrently, and each chat's mail in order."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing

from sonqol.service.errors import LeaseLostError
from sonqol.service.events import EventBus
from sonqol.service.messaging.queue import Mail, MessageQueue

log = logging.getLogger(__name__)

MAX_CONCURRENT_CHATS = 16
_POLL_SECONDS = 0.5
_GRACE_SECONDS = 5


async def consume_queue(
    queue: MessageQueue, events: EventBus, handle: Callable[[Mail], None]
) -> None:
    """Runs until cancelled. `handle` runs on a thread, and acknowledges or postpones its mail."""
    threads = ThreadPoolExecutor(MAX_CONCURRENT_CHATS, queue.box)
    running: set[asyncio.Task[None]] = set()

    async def process_with_renewal(mail: Mail) -> None:
        try:
            work = asyncio.wrap_future(threads.submit(_call_logging_errors, handle, mail))
            while not (await asyncio.wait([work], timeout=queue.leases.renewal_seconds))[0]:
                await asyncio.to_thread(_call_logging_errors, queue.renew, mail)
        finally:
            running.discard(asyncio.current_task())
            events.publish(queue.box)

    try:
        async with aclosing(events.watch_topic(queue.box, _POLL_SECONDS)) as ticks:
            async for _ in ticks:
                claimed = await asyncio.to_thread(
                    _claim_mail, queue, MAX_CONCURRENT_CHATS - len(running)
                )
                running.update(asyncio.create_task(process_with_renewal(mail)) for mail in claimed)
    finally:
        # A message that is cut off between being sent and being recorded would be sent again.
        if running:
            await asyncio.wait(running, timeout=_GRACE_SECONDS)
        threads.shutdown(wait=False)


def _claim_mail(queue: MessageQueue, limit: int) -> list[Mail]:
    try:
        return queue.claim(limit)
    except Exception:
        log.exception("Claiming mail from the %s failed", queue.box)
        return []


def _call_logging_errors(handle: Callable[[Mail], None], mail: Mail) -> None:
    try:
        handle(mail)
    except LeaseLostError:
        log.info("Mail %s was deleted or taken over", mail.id)
    except Exception:
        log.exception("Mail %s is retried when its lease expires", mail.id)
