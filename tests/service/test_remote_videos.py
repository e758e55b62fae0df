"""Videos that a front end accepts by reference, and is told about when they are done."""

import asyncio

import pytest

from sonqol.domain.errors import SetupError, VideoError, VideoProblem
from sonqol.rendering.words import DEMO_SENTENCES
from sonqol.service.jobs import fetching
from sonqol.service.jobs.job import Fault
from sonqol.service.jobs.submitter import RemoteVideo
from tests.support.service import render_video, run_ready_jobs, wait_until

FIRST, SECOND = DEMO_SENTENCES["korean"][:2]


def send(service, user, reference, position=0, key="message", gather=0):
    order = service.submitter.build_translation_request(user, "korean")
    video = RemoteVideo(reference, position)
    return service.submitter.submit_remote(
        user.id, order, video, key=key, reply_to={"chat": 7}, gather_seconds=gather
    )


async def draw(reference, out):
    out.write(render_video(reference))


async def fetch_and_run(service, job, fetch):
    def done():
        run_ready_jobs(service)
        return service.history.get(job.user_id, job.id).finished

    task = asyncio.create_task(service.fetcher.run(fetch))
    await asyncio.to_thread(wait_until, done)
    task.cancel()
    return service.history.get(job.user_id, job.id)


async def test_an_album_is_one_message_in_order_whatever_order_it_came_in(service, alice):
    job, is_new = send(service, alice, SECOND, 11, gather=0.2)
    assert is_new
    assert run_ready_jobs(service) == []
    for reference, position in ((FIRST, 10), (SECOND, 11)):
        again, is_new = send(service, alice, reference, position, gather=0.2)
        assert (again.id, is_new) == (job.id, False)
    words = (await fetch_and_run(service, job, draw)).draft.words
    assert [word.clip for word in words] == [0, 1]
    assert FIRST in words[0].gloss.words
    assert SECOND in words[1].gloss.words

    late, is_new = send(service, alice, FIRST, 12)
    assert is_new
    assert late.id != job.id
    assert send(service, alice, FIRST, 12) == (late, False)


async def test_a_failed_download_is_tried_again(service, alice, monkeypatch):
    monkeypatch.setattr(fetching, "_INITIAL_BACKOFF_SECONDS", 0)
    tries = []

    async def flaky(reference, out):
        tries.append(out.write(b"half"))
        if len(tries) < 3:
            raise OSError
        out.seek(0)
        await draw(reference, out)

    assert (await fetch_and_run(service, send(service, alice, FIRST)[0], flaky)).draft


@pytest.mark.parametrize(
    ("error", "code", "tries"),
    [
        (OSError("https://host/bot123:SECRET/file"), Fault.NOT_FETCHED, 8),
        (VideoError(VideoProblem.TOO_MANY_BYTES, "Too big."), VideoProblem.TOO_MANY_BYTES, 1),
        (SetupError("The setting is wrong."), Fault.SETUP, 1),
    ],
)
async def test_a_download_that_cannot_work_fails_the_job(
    service, alice, monkeypatch, caplog, home, error, code, tries
):
    monkeypatch.setattr(fetching, "_INITIAL_BACKOFF_SECONDS", 0)
    calls = []

    async def refuse(reference, _):
        calls.append(reference)
        raise error

    job = await fetch_and_run(service, send(service, alice, FIRST)[0], refuse)
    assert (job.failure.code, len(calls)) == (code, tries)
    assert "SECRET" not in job.model_dump_json() + caplog.text
    assert not any(b"SECRET" in path.read_bytes() for path in home.rglob("*") if path.is_file())


async def test_an_albums_clips_are_fetched_together_and_a_bad_one_is_named(service, alice):
    job, _ = send(service, alice, FIRST, 1)
    send(service, alice, SECOND, 2)
    both = asyncio.Barrier(2)

    async def fetch(reference, out):
        await both.wait()
        if reference == SECOND:
            raise VideoError(VideoProblem.TOO_MANY_BYTES, "Too big.")
        out.write(b"video")

    assert (await fetch_and_run(service, job, fetch)).failure.clip == 1


async def test_a_finished_job_is_announced_once_and_only_with_what_was_written(service, alice):
    job, _ = send(service, alice, FIRST)
    told = []
    assert service.history.announce(lambda job: told.append(job)) == 0
    await fetch_and_run(service, job, draw)

    def write_and_fail(job):
        service.credentials.create_key(job.user_id)
        raise RuntimeError

    assert service.history.announce(write_and_fail) == 0
    assert service.credentials.list_keys(alice.id) == []
    for _ in range(2):
        service.history.announce(lambda job: told.append(job))
    assert [(each.id, each.reply_to) for each in told] == [(job.id, {"chat": 7})]
