"""Runs the application and its background tasks until a signal stops them."""

import asyncio
import errno
import gc
import logging
import signal
import socket
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, cast

import uvicorn
from anyio.to_thread import current_default_thread_limiter
from fastapi import FastAPI

from sonqol.domain.errors import SetupError, SonqolError
from sonqol.service.live.frames import MAX_FRAME_BYTES

log = logging.getLogger(__name__)

Task = Callable[[], Coroutine[Any, Any, None]]
"""Runs until it is cancelled. A `SonqolError` stops the server; after any other it runs again."""

_THREADS = 200
_GRACE_SECONDS = 3
_RESTART_SECONDS = 5


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        cast("FastAPI", self.config.app).state.waiter.release()
        await super().shutdown(sockets)


def create_listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(f"Port {port} is in use. Choose another with --port.") from error
        raise SetupError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    # Otherwise a kept-alive client waits 40 ms between an answer's headers and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run_server(app: FastAPI, listener: socket.socket, tasks: Sequence[Task]) -> None:
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=MAX_FRAME_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    server = _Server(config)
    # uvicorn raises the signal again as it stops. The default action would skip our own cleanup.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
    # A full collection stops every request while it walks all that start-up has loaded.
    gc.freeze()
    asyncio.run(_serve_with_tasks(server, listener, tasks))


async def _serve_with_tasks(
    server: uvicorn.Server, listener: socket.socket, tasks: Sequence[Task]
) -> None:
    # Calls that wait for an LLM or a voice must not use up the threads that quick ones need.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
    current_default_thread_limiter().total_tokens = _THREADS
    running = [asyncio.create_task(_supervise_task(server, task)) for task in tasks]
    try:
        await server.serve([listener])
    finally:
        for task in running:
            task.cancel()
        outcomes = await asyncio.gather(*running, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, SonqolError):
            raise outcome


async def _supervise_task(server: uvicorn.Server, task: Task) -> None:
    while True:
        try:
            return await task()
        except SonqolError:
            server.should_exit = True
            raise
        except Exception:
            log.exception("A background task failed, and will start again")
            await asyncio.sleep(_RESTART_SECONDS)
