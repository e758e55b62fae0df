"""Live streams through a real server."""

import os
import re
import signal
from contextlib import contextmanager

import pytest
from websockets.exceptions import ConnectionClosed

from sonqol.service.live.frames import MAX_FRAME_BYTES
from tests.support.live import open_socket, read_frames, receive_event
from tests.support.service import Server, render_video

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("live") / "home", workers=0, live_streams=1)
    yield server.start(ready=False)
    server.stop()


@pytest.fixture(scope="module")
def frames(tmp_path_factory):
    (video := tmp_path_factory.mktemp("drawn") / "drawn.mp4").write_bytes(render_video("어제"))
    return read_frames(video)


@contextmanager
def stream(server, client, first="ready"):
    key = client.headers["Authorization"]
    with open_socket(server, "/v1/live?pack=korean", Authorization=key) as socket:
        told = receive_event(socket)
        assert told.get("code", told["type"]) == first
        yield socket


def test_a_sentence_joins_the_history_and_no_picture_is_kept(server, frames):
    alice = server.client("alice")
    with stream(server, alice) as socket:
        for frame in frames:
            socket.send(frame.to_bytes())
            assert receive_event(socket)["time"] == frame.time
        socket.send("finish")
        message = receive_event(socket)["translation"]
    assert [word["text"] for word in message["words"]] == ["어제"]
    assert alice.get("/v1/translations").json()["items"][0]["id"] == message["id"]
    assert alice.post(f"/v1/translations/{message['id']}/words/0/remember").is_success
    stored = b"".join(path.read_bytes() for path in server.home.rglob("*") if path.is_file())
    assert not any(frame.jpeg[-300:] in stored for frame in frames)
    assert "어제" not in server.log


def test_a_crash_ends_one_stream_and_frees_its_place(server, frames):
    bob, carol = server.client("bob"), server.client("carol")
    with stream(server, bob) as socket:
        with stream(server, carol, first="busy"):
            pass
        os.kill(int(re.findall(r"Live reader (\d+) started", server.log)[-1]), signal.SIGKILL)
        socket.send(frames[0].to_bytes())
        assert receive_event(socket)["code"] == "live_failed"
    with stream(server, carol) as socket:
        for frame in frames:
            socket.send(frame.to_bytes())
        looks = 1
        while receive_event(socket)["time"] < frames[-1].time:
            looks += 1
        assert looks < len(frames) / 2, "frames that come too fast are not each waited for"
        socket.send(b"\0" * (MAX_FRAME_BYTES + 1))
        with pytest.raises(ConnectionClosed, match="1009"):
            receive_event(socket)


def test_a_revoked_key_ends_its_stream(server):
    dave = server.client("dave")
    with stream(server, dave) as socket:
        dave.delete(f"/v1/keys/{dave.get('/v1/keys').json()[0]['id']}")
        assert receive_event(socket)["code"] == "not_signed_in"
