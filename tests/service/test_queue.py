import os
import threading
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlmodel import update

from sonqol.domain.errors import NotFoundError, VideoProblem
from sonqol.recognition.recognizer import Recognizer
from sonqol.service.enums import Status
from sonqol.service.jobs.job import Fault
from sonqol.service.jobs.queue import CRASHED
from sonqol.service.store.leases import MAX_ATTEMPTS
from sonqol.service.store.tables import ClipRow, JobRow
from sonqol.service.values import now
from tests.support.service import (
    create_worker,
    render_video,
    run_job,
    run_ready_jobs,
    submit,
    teach_sign,
)


def update_all_rows(service, table, **values):
    with service._db.transaction() as session:
        session.exec(update(table).values(**values))


def expire_leases(service):
    update_all_rows(service, JobRow, free_at=now())


def list_stored_videos(service):
    return [key for key, _ in service.videos.listing()]


def test_a_video_is_kept_only_until_it_is_read(service, alice):
    job = submit(service, alice, render_video())
    assert job.status is Status.QUEUED
    assert len(list_stored_videos(service)) == 1
    run_ready_jobs(service)
    assert service.history.get(alice.id, job.id).status is Status.DONE
    assert list_stored_videos(service) == []


def test_a_bad_clip_fails_its_message_and_is_named(service, alice):
    job = run_job(service, alice, render_video(), b"no video", render_video())
    assert (job.failure.code, job.failure.clip) == (VideoProblem.NOT_A_VIDEO, 1)
    assert str(service.settings.home) not in job.failure.message
    assert alice.id not in job.failure.message
    assert list_stored_videos(service) == []
    assert run_job(service, alice, render_video()).status is Status.DONE


def test_a_burst_does_not_starve_another_user(service, alice, bob):
    burst = [submit(service, alice, b"x").id for _ in range(5)]
    late = [submit(service, bob, b"x").id for _ in range(2)]
    assert run_ready_jobs(service) == [burst[0], late[0], burst[1], late[1], *burst[2:]]


def test_a_message_waits_for_the_sign_taught_before_it(service, alice, bob):
    teaching = submit(
        service, alice, b"x", order=service.submitter.build_teach_request(alice, "물", "korean")
    )
    message, others = submit(service, alice, b"x"), submit(service, bob, b"x")
    leases = [service.queue.claim() for _ in range(3)]
    assert [lease and lease.job_id for lease in leases] == [teaching.id, others.id, None]
    create_worker(service).run(leases[0])
    assert service.queue.claim().job_id == message.id


@pytest.mark.one_machine
def test_a_forgotten_signs_word_is_gone_within_a_day(service, alice, home):
    (lesson_id,) = teach_sign(service, alice, "my-private-sign", render_video()).lesson_ids
    service.lessons.forget(alice.id, lesson_id)
    update_all_rows(service, JobRow, finished_at=now() - timedelta(hours=25))
    service.cleanup.sweep()
    assert not any(b"my-private" in path.read_bytes() for path in home.glob("sonqol.db*"))


def test_each_job_goes_to_one_of_many_claimers(service, alice):
    jobs = {submit(service, alice, b"x").id for _ in range(12)}
    claimed = []

    def claim_all():
        while lease := service.queue.claim():
            claimed.append(lease.job_id)

    threads = [threading.Thread(target=claim_all) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(claimed) == sorted(jobs)


def test_a_worker_that_lost_its_lease_changes_nothing(service, alice):
    job = submit(service, alice, render_video())
    old = service.queue.claim()
    assert service.queue.claim() is None
    expire_leases(service)
    new = service.queue.claim()

    create_worker(service).run(old)
    service.queue.fail(old, CRASHED)
    assert not service.queue.renew(old)
    assert service.history.get(alice.id, job.id).status is Status.RUNNING

    create_worker(service).run(new)
    create_worker(service).run(new)
    assert service.history.get(alice.id, job.id).revision == 1


def test_a_retry_starts_from_the_landmarks_once_the_video_is_gone(service, alice):
    class Killed(BaseException):
        pass

    def die_after_tracking(_):
        if not list_stored_videos(service):
            raise Killed

    job = submit(service, alice, render_video())
    with pytest.raises(Killed):
        create_worker(service).run(service.queue.claim(), die_after_tracking)
    expire_leases(service)
    run_ready_jobs(service)
    assert service.history.get(alice.id, job.id).status is Status.DONE


def test_a_video_whose_pictures_a_pack_needs_is_kept_for_a_retry(service, alice, monkeypatch):
    monkeypatch.setattr(Recognizer, "watch", lambda _, __, track, *___: replace(track))
    job, kept = submit(service, alice, render_video()), []
    create_worker(service).run(
        service.queue.claim(), lambda _: kept.append(list_stored_videos(service))
    )
    assert all(kept)
    assert list_stored_videos(service) == []
    assert len(service.drafts.track(alice.id, job.id).times) > 10


def test_a_crash_is_retried_once(service, alice):
    job = submit(service, alice, render_video())
    service.queue.retry_or_fail(service.queue.claim(), CRASHED)
    assert service.history.get(alice.id, job.id).status is Status.QUEUED
    service.queue.retry_or_fail(service.queue.claim(), CRASHED)
    assert service.history.get(alice.id, job.id).failure == CRASHED
    assert list_stored_videos(service) == []


def test_a_job_that_takes_whole_servers_down_is_given_up(service, alice):
    job = submit(service, alice, b"x")
    for _ in range(MAX_ATTEMPTS):
        assert service.queue.claim()
        expire_leases(service)
    assert service.queue.claim() is None
    assert service.history.get(alice.id, job.id).failure == CRASHED


@pytest.mark.parametrize("whole_account", [False, True])
def test_deleting_a_running_job_leaves_nothing(service, alice, whole_account):
    job = submit(service, alice, render_video())
    lease = service.queue.claim()

    def delete(_):
        if service.queue.renew(lease):
            if whole_account:
                service.accounts.delete(alice.id)
            else:
                service.history.delete(alice.id, job.id)

    create_worker(service).run(lease, delete)
    assert service.history.search(alice.id).items == []
    assert list_stored_videos(service) == []


def test_landmarks_go_after_a_day_and_the_sentence_stays(service, alice):
    job = run_job(service, alice, render_video())
    update_all_rows(service, ClipRow, tracked_at=now() - timedelta(hours=23))
    service.cleanup.sweep()
    assert len(service.drafts.track(alice.id, job.id).times) > 10
    update_all_rows(service, ClipRow, tracked_at=now() - timedelta(hours=25))
    service.cleanup.sweep()
    with pytest.raises(NotFoundError, match="kept for a day"):
        service.examples.remember(alice.id, job.id, 0)
    assert service.drafts.get(alice.id, job.id) == job.draft


def test_a_job_that_no_worker_takes_ends_after_a_week(service, alice):
    job = submit(service, alice, b"x")
    update_all_rows(service, JobRow, created_at=now() - timedelta(days=8))
    service.cleanup.sweep()
    assert service.history.get(alice.id, job.id).failure.code is Fault.EXPIRED
    assert list_stored_videos(service) == []


@pytest.mark.one_machine
def test_videos_that_a_kill_left_behind_are_swept(service, alice, home):
    submit(service, alice, b"waiting")
    (waiting,) = list_stored_videos(service)
    for name in ("being-uploaded", "abandoned"):
        (home / "videos" / name).write_bytes(b"x")
    for name in (waiting, "abandoned"):
        os.utime(home / "videos" / name, (0, 0))
    service.cleanup.sweep()
    assert set(list_stored_videos(service)) == {waiting, "being-uploaded"}
