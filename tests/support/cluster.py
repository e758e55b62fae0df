"""Two `serve` processes and some workers, which share nothing but the database, Redis and S3."""

from concurrent.futures import ThreadPoolExecutor

import httpx

from sonqol.service.service import Service
from sonqol.settings import Settings
from tests.support.servers import WorkerCommand
from tests.support.service import Server


class Cluster:
    def __init__(self, directory, servers=2, workers=2, **settings):
        self._directory, self._settings = directory, settings
        self.servers = [Server(directory / f"serve{n}", **settings) for n in range(servers)]
        self.workers = [WorkerCommand(directory / f"worker{n}", **settings) for n in range(workers)]

    def __enter__(self):
        """All start at once, so they race to make the tables."""
        try:
            for worker in self.workers:
                worker.start()
            with ThreadPoolExecutor() as threads:
                list(threads.map(Server.start, self.servers))
            for worker in self.workers:
                worker.wait_until_warm()
            self.service = Service(Settings(home=self._directory / "operator", **self._settings))
        except BaseException:
            self._kill()
            raise
        return self

    def __exit__(self, *_):
        self._kill()
        self.service.close()

    def clients(self, name):
        """One for each server."""
        key = self.service.credentials.create_key(self.service.accounts.get_by_handle(name).id).key
        options = {"headers": {"Authorization": f"Bearer {key}"}, "timeout": 90, "trust_env": False}
        return [httpx.Client(base_url=server.url, **options) for server in self.servers]

    def _kill(self):
        for each in (*self.servers, *self.workers):
            if getattr(each, "process", None):
                each.kill()
