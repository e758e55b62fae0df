"""Child processes for native code, whose crash or hang must not affect the server."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection

from sonqol.service.operations.logs import configure_logging
from sonqol.settings import Settings


@dataclass(frozen=True)
class Exited:
    reason: str


class ChildProcess[Request, Response]:
    def __init__(self, main: Callable[..., None], settings: Settings, *arguments: object) -> None:
        """Start `main(pipe, settings, *arguments)`."""
        # Forking would copy the locks of the server's threads, and its open database.
        context = multiprocessing.get_context("spawn")
        self._pipe, child_pipe = context.Pipe()
        arguments = (main, child_pipe, settings, *arguments)
        self._process = context.Process(target=_run_child, args=arguments, daemon=True)
        if os.name == "posix":
            # The child inherits the mask, so a Ctrl-C during its imports prints no traceback.
            resource_tracker.ensure_running()  # Its first start would clear the mask.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            self._process.start()
        finally:
            child_pipe.close()
            if os.name == "posix":
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        self.pid = self._process.pid
        self.is_alive, self.kill = self._process.is_alive, self._process.kill

    def send(self, request: Request) -> None:
        with suppress(OSError):  # `receive` reports the exit.
            self._pipe.send(request)

    def receive(self, timeout: float | None = None) -> Response | Exited | None:
        """None if nothing arrives within `timeout` seconds."""
        try:
            response: Response | None = self._pipe.recv() if self._pipe.poll(timeout) else None
        except EOFError, OSError:
            self._process.join(1)
            return Exited(f"its process ended with status {self._process.exitcode}")
        return response

    def stop(self) -> None:
        """Kill the process and wait for its exit."""
        self.kill()
        self._process.join()


def _run_child(
    main: Callable[..., None], pipe: Connection, settings: Settings, *more: object
) -> None:
    # Ctrl-C and service managers signal every process. The server decides when this one ends.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    configure_logging(settings)
    main(pipe, settings, *more)


def _exit_with_parent() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
