"""One worker's memory over many clips, with no replacement of its process to hide a leak."""

from pathlib import Path

import psutil

from benchmarks.faults.setting import NO_LIMITS, clip
from sonqol.service.enums import Status
from sonqol.service.jobs.process import Idle, WorkerProcess, start_worker
from sonqol.service.service import Service
from sonqol.settings import Settings
from tests.support.servers import S3, Postgres
from tests.support.service import submit, wait_until, wait_until_worker_idle


def memory(directory: Path, count: int = 1000) -> bool:
    with Postgres() as postgres, S3() as s3:
        settings = Settings(home=directory, **postgres.new_database() | s3.new_bucket() | NO_LIMITS)
        service, worker = Service(settings), start_worker(settings)
        alice, megabytes = service.accounts.get_by_handle("alice"), []
        try:
            _wait_until_idle(worker)
            wait_until_worker_idle(psutil.Process(worker.pid))
            for number in range(1, count + 1):
                job = submit(service, alice, clip(number % 3)[1])
                worker.send(service.queue.claim())
                _wait_until_idle(worker)
                assert service.history.get(alice.id, job.id).status is Status.DONE
                if number % max(1, count // 10) == 0:
                    megabytes.append(psutil.Process(worker.pid).memory_info().rss >> 20)
                    print(f"{number} clips: {megabytes[-1]} MB", flush=True)
        finally:
            worker.stop()
    return max(megabytes) < min(1024, 1.05 * megabytes[0])


def _wait_until_idle(worker: WorkerProcess) -> None:
    wait_until(lambda: isinstance(worker.receive(1), Idle), 180)
