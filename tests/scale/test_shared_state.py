"""Several services, each with a home of its own, on one PostgreSQL and one bucket."""

import io
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from sonqol.packs.bundled import load_bundled
from sonqol.service.engines import create_recognizer
from sonqol.service.enums import Status
from sonqol.service.errors import OutageError, RateLimitError
from sonqol.service.jobs.worker import Worker
from sonqol.service.service import Service
from sonqol.service.store.tables import JobRow
from sonqol.settings import Settings
from tests.support.servers import find_free_port
from tests.support.service import render_video, run_ready_jobs, submit

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("scaled")]


@pytest.fixture
def machine(tmp_path):
    opened = []

    def open_service(name, **settings):
        opened.append(Service(Settings(home=tmp_path / name, min_free_mb=0, **settings)))
        return opened[-1]

    yield open_service
    for service in opened:
        service.close()


def run_concurrently(action, items):
    with ThreadPoolExecutor(8) as threads:
        return list(threads.map(action, items))


def test_limits_and_jobs_are_shared_exactly(machine):
    services = [machine(name, videos_per_minute=10, llm_calls_in_total=5) for name in "ab"]
    users = [services[0].accounts.get_by_handle(f"user {number}") for number in range(8)]

    def send(number):
        try:
            return submit(services[number % 2], users[0], b"video").id
        except RateLimitError:
            return None

    accepted = sorted(filter(None, run_concurrently(send, range(24))))
    assert len(accepted) == len(list(services[1].videos.listing())) == 10
    leases = run_concurrently(lambda number: services[number % 2].queue.claim(), range(24))
    assert sorted(lease.job_id for lease in leases if lease) == accepted
    calls = run_concurrently(
        lambda n: services[n % 2].limits.may_call_llm(users[n % 8].id), range(24)
    )
    assert sum(calls) == 5


def test_a_pack_added_or_removed_on_one_machine_is_so_on_all(machine, tmp_path):
    operator, other = create_recognizer(Settings(home=tmp_path / "operator")), machine("other")
    assert "ours" not in other.packs.names()
    korean = load_bundled("korean")
    operator.packs.add(replace(korean, name="ours").with_only(korean.entries[:1]))
    assert len(other.packs.load("ours").entries) == 1
    entry = korean.entries[1]
    for name in ("ours", "russian"):
        operator.packs.teach(name, entry.gloss, entry.examples, "ko")
        assert other.packs.load(name).find(str(entry.gloss))
    operator.remove_pack("ours")
    assert "ours" not in other.packs.names()


def test_a_video_of_several_parts_comes_back_whole(machine):
    videos, content = machine("a").videos, os.urandom(18 << 20)
    videos.put("key", io.BytesIO(content))
    with videos.as_file("key") as file:
        assert file.read_bytes() == content
    assert not file.exists()


def test_a_storage_outage_is_not_the_videos_fault(machine):
    service = machine("a")
    cut_off = machine("b", storage_endpoint=f"http://127.0.0.1:{find_free_port()}")
    alice = service.accounts.get_by_handle("alice")
    job = submit(service, alice, render_video("어제"))
    with pytest.raises(OutageError):
        submit(cut_off, alice, b"video")
    for _ in range(3):
        Worker(cut_off).run(cut_off.queue.claim())
        with service._db.transaction() as session:
            row = session.get_one(JobRow, job.id)
            assert (row.status, row.faults, row.attempts) == (Status.QUEUED, 0, 0)
            row.free_at = row.created_at
    assert run_ready_jobs(service) == [job.id]
    assert service.history.get(alice.id, job.id).status is Status.DONE


def test_a_database_outage_is_a_503_and_passes(rest, postgres):
    alice = rest("alice")
    postgres.stop()
    try:
        away = alice.get("/v1/translations")
        assert (away.status_code, away.headers["Retry-After"]) == (503, "5")
        assert alice.get("/readyz").status_code == 503
    finally:
        postgres.start()
    assert alice.get("/v1/translations").is_success
