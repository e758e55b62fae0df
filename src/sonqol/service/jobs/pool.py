"""The worker processes of `serve` or `worker`. One thread supplies and supervises each."""

import logging
import threading
import time
from contextlib import suppress
from typing import Self

from sonqol.service.children import Exited
from sonqol.service.errors import OutageError
from sonqol.service.events import FINISHED, POLL_SECONDS, QUEUED
from sonqol.service.jobs.process import Idle, WorkerProcess, start_worker
from sonqol.service.jobs.queue import CRASHED, STALLED, Lease
from sonqol.service.service import Service

log = logging.getLogger(__name__)

JOBS_PER_PROCESS = 500
"""The process is then replaced, in case native code leaks memory."""
GRACE_SECONDS = 8.0
"""How long a job may run after a stop request, before its lease is released."""

_MAX_BACKOFF_SECONDS = 60.0
_WATCH_SECONDS = 0.25


class Pool:
    def __init__(self, service: Service) -> None:
        self._free = threading.Event()
        self._slots = [_Slot(service, self._free) for _ in range(service.settings.workers)]

    @property
    def size(self) -> int:
        return len(self._slots)

    @property
    def pids(self) -> list[int]:
        """Of the workers that are warm."""
        return [pid for slot in self._slots if (pid := slot.warm_pid)]

    @property
    def restarts(self) -> int:
        return sum(slot.restarts for slot in self._slots)

    def work_until_free(self) -> None:
        """Wake every slot, and return once one of them finds the queue empty."""
        self._free.clear()
        for slot in self._slots:
            slot.wake.set()
        while not self._free.wait(_WATCH_SECONDS) and not self._slots[0].stopping.is_set():
            pass

    def stop(self) -> None:
        """Take no more jobs."""
        for slot in self._slots:
            slot.stop()

    def __enter__(self) -> Self:
        for slot in self._slots:
            slot.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        for slot in self._slots:
            slot.join()


class _Slot(threading.Thread):
    def __init__(self, service: Service, free: threading.Event) -> None:
        super().__init__(name="worker-watch", daemon=True)
        self._free = free
        self._service = service
        self.wake = threading.Event()
        self.stopping = threading.Event()
        self._stop_deadline = float("inf")
        self.warm_pid: int | None = None
        self.restarts = 0
        self._busy = False

    def stop(self) -> None:
        if self._busy and not self.stopping.is_set():
            log.info("Stopping. A running job gets %.0f s to finish.", GRACE_SECONDS)
        self._stop_deadline = min(self._stop_deadline, time.monotonic() + GRACE_SECONDS)
        self.stopping.set()
        self.wake.set()

    def run(self) -> None:
        pause = 0.0
        with self._service.events.subscribe(QUEUED, self.wake.set):
            while not self.stopping.wait(pause):
                try:
                    worked = self._run_process()
                except Exception:
                    log.exception("A worker was lost")
                    worked = False
                pause = 0 if worked else min(2 * pause + 1, _MAX_BACKOFF_SECONDS)
                self.restarts += 1

    def _run_process(self) -> bool:
        """Run jobs in a new process until it must be replaced. False if it never became ready."""
        process = start_worker(self._service.settings)
        try:
            if not self._wait_until_ready(process):
                return False
            self.warm_pid = process.pid
            log.info("Worker %s is ready", process.pid)
            for _ in range(JOBS_PER_PROCESS):
                self._busy = False
                lease = self._wait_for_job(process)
                self._busy = lease is not None
                if lease is None or not self._supervise_job(process, lease):
                    break
            return True
        finally:
            self.warm_pid, self._busy = None, False
            process.stop()

    def _wait_until_ready(self, process: WorkerProcess) -> bool:
        # No time limit: the first start downloads the networks.
        while not self.stopping.is_set():
            report = process.receive(_WATCH_SECONDS)
            if isinstance(report, Exited):
                log.error("A worker could not start: %s", report.reason)
            if report is not None:
                return isinstance(report, Idle)
        return False

    def _wait_for_job(self, process: WorkerProcess) -> Lease | None:
        while process.is_alive() and not self.stopping.is_set():
            self.wake.clear()
            with suppress(OutageError):
                if lease := self._service.queue.claim():
                    return lease
            self._free.set()
            self.wake.wait(POLL_SECONDS)
        return None

    def _supervise_job(self, process: WorkerProcess, lease: Lease) -> bool:
        """Renew `lease` until the job ends. True if `process` can run another job."""
        queue = self._service.queue
        started_at = reported_at = renewed_at = time.monotonic()
        process.send(lease)
        while time.monotonic() < self._stop_deadline:
            report = process.receive(_WATCH_SECONDS)
            moment = time.monotonic()
            if isinstance(report, Idle):
                self._service.events.publish(FINISHED, lease.job_id)
                log.info("Job %s took %.2f s", lease.job_id, moment - started_at)
                return True
            reported_at = reported_at if report is None else moment
            if (
                isinstance(report, Exited)
                or moment - reported_at > self._service.settings.stall_seconds
            ):
                exited = isinstance(report, Exited)
                log.error("Job %s %s its worker", lease.job_id, "crashed" if exited else "stalled")
                process.stop()
                queue.retry_or_fail(lease, CRASHED if exited else STALLED)
                return False
            if report is not None or moment - renewed_at > queue.leases.renewal_seconds:
                renewed_at = moment
                with suppress(OutageError):
                    if not queue.renew(lease, report or 0):
                        process.send(None)
        process.stop()
        queue.release_lease(lease)
        return False
