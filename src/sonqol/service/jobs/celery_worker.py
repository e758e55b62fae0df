"""The pool of `serve`, run apart from it and fed by Celery."""

import secrets

from sonqol.service.jobs.broker import TASK, Broker
from sonqol.service.jobs.pool import Pool
from sonqol.service.service import Service


def run_worker(service: Service) -> None:
    """Until SIGTERM or Ctrl-C."""
    from celery import signals

    broker, pool = Broker(service.settings), Pool(service)

    # It lasts until a process here is free again, so the next task goes to a worker with room.
    @broker.celery.task(name=TASK)
    def read_next() -> None:
        pool.work_until_free()

    # With a receiver for this signal, Celery leaves our logging as it is.
    signals.setup_logging.connect(lambda **_: None, weak=False)
    signals.worker_shutting_down.connect(lambda **_: pool.stop(), weak=False)
    # Celery's own processes have a time limit, but cannot tell a long video from a stalled one.
    worker = broker.celery.Worker(
        hostname=f"sonqol-{secrets.token_hex(3)}@%h",
        pool="solo",
        concurrency=1,
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    with broker.working(service.events, lambda: pool.pids), pool:
        worker.start()
