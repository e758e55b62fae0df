"""What the server reads of a request's body, seen at the ASGI boundary."""

import asyncio
import errno
import io

import pytest

from sonqol.api import uploads
from sonqol.api.app import create_app
from sonqol.api.middleware import body_limits
from sonqol.service.jobs.pool import Pool

MEGABYTE = b"x" * 2**20
FORM_HEAD = b'--b\r\nContent-Disposition: form-data; name="video"; filename="a"\r\n\r\n'


class FullDisk(io.BytesIO):
    def write(self, _=None):
        raise OSError(errno.ENOSPC, "No space left on device")

    def __exit__(self, *_):
        self.write()  # A real file tries its buffer again.


@pytest.fixture
def post_endlessly(service):
    """Sends a body that never ends, and gives the status and the megabytes that were taken."""
    app = create_app(service, Pool(service))
    key = service.credentials.create_key(service.accounts.get_by_handle("alice").id).key

    async def post(path, *, silent_after=None, **headers):
        headers = {
            "host": "localhost",
            "authorization": f"Bearer {key}",
            "content_type": "multipart/form-data; boundary=b",
        } | headers
        taken, answers = 0, []

        async def receive():
            nonlocal taken
            if taken == silent_after:
                await asyncio.Event().wait()
            taken += 1
            body = FORM_HEAD + MEGABYTE if taken == 1 else MEGABYTE
            return {"type": "http.request", "body": body, "more_body": True}

        async def send(message):
            answers.append(message)

        raw = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
        scope = {
            "type": "http",
            "method": "POST",
            "path": path,
            "query_string": b"",
            "headers": raw,
        }
        await app(scope, receive, send)
        assert list(service.videos.listing()) == []
        assert (b"content-type", b"application/problem+json") in answers[0]["headers"]
        return answers[0]["status"], taken

    return post


async def test_nothing_is_read_without_a_key(post_endlessly):
    assert await post_endlessly("/v1/translations", authorization="Bearer wrong") == (401, 0)


async def test_nothing_is_read_when_the_stated_size_is_too_large(post_endlessly):
    assert await post_endlessly("/v1/translations", content_length=str(201 << 20)) == (413, 0)


async def test_nothing_is_read_when_the_disk_is_full(service, post_endlessly):
    service.settings.min_free_mb = 2**40
    assert await post_endlessly("/v1/translations") == (503, 0)


async def test_a_disk_that_fills_during_an_upload_is_named(service, post_endlessly, monkeypatch):
    monkeypatch.setattr(service.videos, "spool", FullDisk)
    assert await post_endlessly("/v1/translations") == (503, 1)


async def test_an_upload_of_unstated_size_is_stopped_at_the_limit(post_endlessly, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_BYTES", 5 << 20)
    assert await post_endlessly("/v1/translations") == (413, 6)


async def test_an_upload_that_goes_silent_is_given_up(post_endlessly, monkeypatch):
    monkeypatch.setattr(body_limits, "SILENCE_SECONDS", 0.05)
    assert await post_endlessly("/v1/translations", silent_after=2) == (408, 2)


async def test_json_is_stopped_at_a_megabyte(post_endlessly):
    assert await post_endlessly("/v1/sentences", content_type="application/json") == (413, 1)
