"""What REST and the bot share: a real `sonqol serve`, with its usual number of workers."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial

import httpx

from benchmarks.speed.interfaces.base import Interface
from benchmarks.speed.meter import measure
from benchmarks.speed.videos import Video
from tests.support.service import Server, wait_until

# One user does here in seconds what the limits allow in a minute.
_UNLIMITED = dict.fromkeys(["videos_per_minute", "edits_per_minute", "media_per_minute"], 100_000)
_IDLE_CPU_S = 0.03


class Served(Interface):
    def warm(self, video: Video) -> None:
        """Several at once, so that every worker meets the pack."""

        def send(_: int) -> None:
            query, files = {"pack": video.pack, "wait": 60}, {"video": video.path.read_bytes()}
            self.client.post("/v1/translations", params=query, files=files).raise_for_status()

        with ThreadPoolExecutor() as senders:
            list(senders.map(send, range(self.workers)))

    def client_of(self, user_id: str) -> httpx.Client:
        key = self.service.credentials.create_key(user_id).key
        client = httpx.Client(base_url=self.server.url, timeout=90, trust_env=False)
        client.headers["Authorization"] = f"Bearer {key}"
        return self._stack.enter_context(client)

    @cached_property
    def client(self) -> httpx.Client:
        return self.client_of(self.user_id)

    def _serve(self, **settings: object) -> None:
        self.workers = self.service.settings.workers
        self.server = Server(self.home, workers=self.workers, **_UNLIMITED | settings)
        self._stack.callback(lambda: self.server.process and self.server.stop())
        _, self.start_cost = measure(self._until_ready)
        self.pid = self.server.process.pid
        # Workers go on loading packs and writers while they have nothing to do.
        wait_until(lambda: measure(partial(time.sleep, 0.3), self.pid)[1].cpu_s < _IDLE_CPU_S)

    def _until_ready(self) -> None:
        self.server.start()
        wait_until(lambda: len(self.server.worker_pids) == self.workers)
