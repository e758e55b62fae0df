"""`sonqol serve` as a process: starting, stopping, being killed, and losing its workers."""

import json
import os
import signal
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from sonqol.rendering.words import DEMO_SENTENCES
from tests.support.service import SONQOL, render_video, wait_until

pytestmark = pytest.mark.slow

WORDS = DEMO_SENTENCES["korean"]


def send(client, video, **params):
    sent = client.post(
        "/v1/translations", params={"pack": "korean"} | params, files={"video": ("a.mp4", video)}
    )
    return sent.raise_for_status().headers["Location"]


def get_status(client, address):
    return client.get(address).json()["status"]


def is_running(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    return False


def test_one_command_takes_a_video_to_a_sentence_and_stops_cleanly(serve):
    server = serve(telegram_webhook_secret="hunter2")
    with httpx.Client(base_url=server.url, headers={"X-Sonqol-Page": "1"}, trust_env=False) as page:
        token = server.link.split("#sign-in=")[1]
        assert page.post("/v1/session", json={"token": token}).json()["handle"] == "owner"
        with page.stream("GET", send(page, render_video()) + "/events", timeout=60) as stream:
            events = [json.loads(line[5:]) for line in stream.iter_lines() if line[:5] == "data:"]
        page.get("/v1/translations", params={"q": WORDS[0]})
        page.get(f"/nowhere/{WORDS[0]}")
    assert events[0]["status"] in ("queued", "running")
    assert events[-1]["sentence"] == "어제 여동생을 만났어요."
    progress = [event["seconds_read"] for event in events]
    assert progress == sorted(progress)

    taken = [SONQOL, "serve", "--port", str(server.port)]
    second = subprocess.run(taken, env=server.environment, capture_output=True, text=True)
    assert (second.returncode, "in use" in second.stderr) == (1, True)

    assert server.stop() == 0
    assert not any(map(is_running, server.worker_pids))
    for private in (token, "hunter2", "%EC", *WORDS, "Traceback"):
        assert private not in server.log


def test_killing_the_server_loses_and_doubles_none_of_50_videos(serve):
    server = serve(workers=2, lease_seconds=2)
    users = [server.client(name) for name in ("alice", "bob")]
    accepted = {}

    def accept(count):
        for number in range(len(accepted), len(accepted) + count):
            user, word = users[number % 2], WORDS[number % 3]
            accepted[send(user, videos[word])] = user, word

    def history():
        return [
            item for user in users for item in user.get("/v1/translations?limit=99").json()["items"]
        ]

    def counts():
        return Counter(item["status"] for item in history())

    videos = {word: render_video(word) for word in WORDS}
    for more, done_before_the_kill in ((25, 0), (25, 8), (0, 25)):
        accept(more)
        wait_until(lambda done=done_before_the_kill: counts()["done"] >= done, 180)
        assert counts()["done"] < len(accepted)
        workers = server.worker_pids
        server.kill()
        wait_until(lambda workers=workers: not any(map(is_running, workers)))
        server.start()

    wait_until(lambda: counts() == {"done": 50}, 240)
    assert sorted(f"/v1/translations/{item['id']}" for item in history()) == sorted(accepted)
    for address, (user, word) in accepted.items():
        done = user.get(address).json()
        assert (done["revision"], len(done["signs"])) == (1, 1)
        assert word in done["signs"][0]["words"]
    assert list((server.home / "videos").iterdir()) == []


@pytest.mark.parametrize(
    ("fault", "code"), [(signal.SIGSEGV, "crashed"), (signal.SIGSTOP, "stalled")]
)
def test_a_crash_or_a_hang_fails_one_job_after_one_retry(serve, fault, code):
    server = serve(stall_seconds=5)
    client = server.client("alice")
    doomed, innocent = send(client, render_video(*WORDS * 3)), send(client, render_video())
    for lives in (1, 2):
        wait_until(lambda lives=lives: len(server.worker_pids) == lives)
        wait_until(lambda: get_status(client, doomed) == "running")
        os.kill(server.worker_pids[-1], fault)
        assert client.get("/healthz").is_success
    failed = client.get(doomed, params={"wait": 60}).json()
    assert (failed["status"], failed["error_code"]) == ("failed", code)
    assert "Record it again" in failed["error"]
    assert client.get(innocent, params={"wait": 60}).json()["status"] == "done"
    assert list((server.home / "videos").iterdir()) == []


def test_deleting_a_running_job_frees_its_worker(serve):
    server = serve()
    client = server.client("alice")
    address = send(client, render_video(*WORDS * 3))
    wait_until(lambda: client.get(address).json()["seconds_read"] > 0)
    client.delete(address)
    assert get_status(client, send(client, render_video(WORDS[0]), wait=60)) == "done"
    assert "was deleted" in server.log
    assert len(server.worker_pids) == 1


def test_stopping_hands_a_running_job_back(serve):
    server = serve(lease_seconds=600)
    client = server.client("alice")
    address = send(client, render_video(*WORDS * 3))
    wait_until(lambda: get_status(client, address) == "running")
    os.kill(server.worker_pids[0], signal.SIGSTOP)
    assert server.stop() == 0
    server.start()
    assert client.get(address, params={"wait": 60}).json()["status"] == "done"


def test_stopping_tells_a_waiting_sender_where_their_job_is(serve):
    server = serve(ready=False, workers=0)
    client = server.client("alice")
    with ThreadPoolExecutor() as threads:
        sending = threads.submit(send, client, b"video", wait=60)
        (job,) = wait_until(lambda: client.get("/v1/translations").json()["items"])
        client.get(f"/v1/translations/{job['id']}?wait=0.2")
        assert server.stop() == 0
    assert sending.result() == f"/v1/translations/{job['id']}"


def test_workers_that_cannot_start_say_why_and_lose_no_video(serve, tmp_path):
    server = serve(ready=False, cache=tmp_path / "cache", models=tmp_path / "nowhere")
    client = server.client("alice")
    address = send(client, render_video())
    wait_until(lambda: "A worker could not start" in server.log)
    assert "nowhere" in server.log
    assert (client.get("/readyz").status_code, get_status(client, address)) == (503, "queued")
    server.stop()
    server = serve()
    client = server.client("alice")
    assert client.get(address, params={"wait": 60}).json()["status"] == "done"
