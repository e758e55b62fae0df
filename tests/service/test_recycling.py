import logging
import re

import pytest

from sonqol.service.jobs import pool
from tests.support.service import render_video, submit, wait_until


@pytest.mark.slow
def test_a_fresh_process_takes_over_after_so_many_jobs(service, alice, monkeypatch, caplog):
    monkeypatch.setattr(pool, "JOBS_PER_PROCESS", 2)
    monkeypatch.setattr(service.settings, "workers", 1)
    caplog.set_level(logging.INFO, pool.log.name)
    video = render_video("어제")
    jobs = [submit(service, alice, content) for content in (video, video[:-2000], video)]
    with pool.Pool(service):
        wait_until(lambda: service.history.get(alice.id, jobs[-1].id).status == "done", 180)
    assert [service.history.get(alice.id, j.id).status for j in jobs] == ["done", "failed", "done"]
    assert len(set(re.findall(r"Worker (\d+) is ready", caplog.text))) == 2
