"""`serve` and `worker` as processes, each with a home of its own."""

import signal
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from sonqol.rendering.words import DEMO_SENTENCES
from sonqol.service.events import FINISHED, QUEUED, EventBus
from sonqol.service.jobs.broker import Broker
from sonqol.settings import Settings
from tests.support.cluster import Cluster
from tests.support.servers import find_free_port
from tests.support.service import render_video, wait_until
from tests.support.telegram_bot import wait_until_idle

pytestmark = pytest.mark.slow

WORDS = DEMO_SENTENCES["korean"]
SECRET = "a-secret-for-the-webhook"


def send(client, video, path="/v1/translations", **params):
    sent = client.post(path, params={"pack": "korean"} | params, files={"video": ("a.mp4", video)})
    return sent.raise_for_status().json()


def state(client, job, wait=0):
    return client.get(f"/v1/translations/{job['id']}", params={"wait": wait}).json()


def test_news_crosses_processes_even_after_redis_restarts(redis):
    front, back = (Broker(Settings(**redis.settings)) for _ in range(2))
    front_events, back_events, heard = EventBus(), EventBus(), []
    with (
        front.serving(front_events),
        back.working(back_events, lambda: [1, 2]),
        front_events.subscribe("job", lambda: heard.append("job")),
    ):
        for _ in range(2):
            heard.clear()
            wait_until(lambda: front_events.publish(QUEUED) or redis.call("LLEN", "sonqol"))
            wait_until(lambda: back_events.publish(FINISHED, "job") or heard)
            wait_until(lambda: front.warm_workers() == 2)
            redis.stop()
            redis.start()


@pytest.mark.usefixtures("scaled")
def test_servers_and_workers_share_the_load_and_outlive_each_other(
    tmp_path, redis, postgres, telegram
):
    hook = {"telegram_webhook_secret": SECRET, "public_url": f"http://127.0.0.1:{find_free_port()}"}
    cluster = Cluster(tmp_path, lease_seconds=4, **redis.settings, **telegram.settings, **hook)
    for server in cluster.servers:
        server.port = find_free_port()
    with cluster:
        one, other = cluster.clients("alice")
        assert not any(server.worker_pids for server in cluster.servers)

        assert (
            send(one, render_video(WORDS[0]), "/v1/teachings", word="무지개", wait=60)["status"]
            == "done"
        )
        for job in [send(other, render_video(WORDS[0])) for _ in range(2)]:
            assert "무지개" in str(state(one, job, 60)["signs"])
        wait_until(lambda: redis.call("LLEN", "sonqol") == 0)

        signer = telegram.person("Aliya", "ko")
        signer.send_video(render_video(WORDS[1]))
        deliver_to_each_twice(cluster, telegram.api.updates.pop())
        signer.assert_received("📝")
        wait_until_idle(telegram, cluster.service)
        assert len(signer.got("📝")) == 1

        postgres.stop()
        postgres.start()
        first, second = cluster.workers
        assert first.stop()[0] == 0
        redis.stop()
        job = held_by(second, one)
        first.start()
        second.kill()
        wait_until(lambda: state(other, job, 5)["status"] == "done", 240)

        redis.start()
        job = held_by(first, one, frozen=True)
        assert first.stop()[0] == 0
        assert state(one, job)["status"] == "queued"
        assert "Traceback" not in first.log


def deliver_to_each_twice(cluster, update):
    def deliver(server):
        headers = {"X-Telegram-Bot-Api-Secret-Token": SECRET}
        address = f"{server.url}/telegram/webhook"
        httpx.post(address, json=update, headers=headers, trust_env=False).raise_for_status()

    with ThreadPoolExecutor() as threads:
        list(threads.map(deliver, cluster.servers * 2))


def held_by(worker, client, frozen=False):
    """A job that this worker, the only one, is in the middle of."""
    job = send(client, render_video(*WORDS))
    wait_until(lambda: state(client, job)["status"] == "running")
    if frozen:
        reader = max(
            psutil.Process(worker.process.pid).children(), key=lambda p: p.memory_info().rss
        )
        reader.send_signal(signal.SIGSTOP)
    return job
