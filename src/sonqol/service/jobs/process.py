"""The main loop of a worker process, and the messages on its pipe."""

import logging
import time
from dataclasses import dataclass
from multiprocessing.connection import Connection

from sonqol.domain.errors import SonqolError
from sonqol.service.children import ChildProcess, Exited
from sonqol.service.errors import LeaseLostError
from sonqol.service.jobs.queue import Lease
from sonqol.service.jobs.worker import Worker
from sonqol.service.service import Service
from sonqol.settings import Settings

log = logging.getLogger(__name__)

_REPORT_SECONDS = 0.4


@dataclass(frozen=True)
class Idle:
    """The worker is ready and has no job."""


WorkerProcess = ChildProcess[Lease | None, Idle | float]
"""A request of None cancels the current job. A float response is the seconds of video read."""


def start_worker(settings: Settings) -> WorkerProcess:
    return ChildProcess(_serve_jobs, settings)


def _serve_jobs(pipe: Connection, settings: Settings) -> None:
    try:
        worker = Worker(Service(settings))
        worker.warm()
    except (SonqolError, OSError) as error:
        pipe.send(Exited(str(error)))
        return
    reported = time.monotonic()

    def report(seconds_read: float) -> None:
        nonlocal reported
        if time.monotonic() - reported >= _REPORT_SECONDS:
            reported = time.monotonic()
            if pipe.poll():
                raise LeaseLostError
            pipe.send(float(seconds_read))

    warming = worker.warm_the_rest()
    try:
        while True:
            pipe.send(Idle())
            while not pipe.poll() and next(warming, False):
                pass
            while (lease := pipe.recv()) is None:
                pass
            worker.run(lease, report)
    except EOFError, BrokenPipeError:
        return
    except Exception:
        log.exception("The worker cannot go on")
