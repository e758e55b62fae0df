"""Real worker processes, as `serve` and `worker` keep them."""

import psutil
import pytest

from sonqol.service.enums import Status
from sonqol.service.jobs import pool as pool_module
from sonqol.service.jobs.pool import Pool
from sonqol.service.service import Service
from sonqol.settings import Settings
from tests.support.service import render_video, submit, wait_until, wait_until_worker_idle


def outcome(service, user, video):
    job = submit(service, user, video)
    wait_until(lambda: service.history.get(user.id, job.id).finished, 180)
    return service.history.get(user.id, job.id).status


@pytest.mark.slow
def test_memory_stays_flat_over_good_and_broken_clips_and_the_process_is_recycled(
    monkeypatch,
):
    good, rounds = render_video("어제"), 20
    broken = (b"no video", good[: len(good) // 2])
    monkeypatch.setattr(pool_module, "JOBS_PER_PROCESS", 3 * rounds + 1)
    service = Service(Settings(workers=1, min_free_mb=0, videos_per_minute=1000))
    alice = service.accounts.get_by_handle("alice")
    with Pool(service) as pool:
        first = psutil.Process(wait_until(lambda: pool.pids, 180)[0])
        wait_until_worker_idle(first)
        megabytes = []
        for _ in range(rounds):
            assert outcome(service, alice, good) is Status.DONE
            assert {outcome(service, alice, video) for video in broken} == {Status.FAILED}
            megabytes.append(first.memory_info().rss >> 20)
        assert min(megabytes[-5:]) - max(megabytes[:5]) < 20, megabytes

        assert [outcome(service, alice, good) for _ in "ab"] == [Status.DONE] * 2
        assert not first.is_running()
        assert pool.restarts == 1
