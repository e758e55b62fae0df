"""A real service for tests: in this process, or as `sonqol serve`.

A conftest.py gets the fixtures with `from tests.support.service import service, rest, serve`.
"""

import io
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from fastapi.testclient import TestClient

from sonqol.api.app import create_app
from sonqol.domain.sentence import Grammar
from sonqol.packs.bundled import load_bundled
from sonqol.recognition.recognizer import Reading, Recognizer
from sonqol.rendering.words import DEMO_SENTENCES, draw_words
from sonqol.service.engines import create_pack_repository, create_recognizer
from sonqol.service.jobs.job import store_draft
from sonqol.service.jobs.pool import Pool
from sonqol.service.jobs.submitter import Upload
from sonqol.service.jobs.worker import Worker
from sonqol.service.pipeline import write_draft
from sonqol.service.service import Service
from sonqol.service.store.tables import JobRow
from sonqol.settings import Settings

SONQOL = str(Path(sys.executable).with_name("sonqol"))


@cache
def render_video(*words, pack="korean"):
    """An MP4 of the drawn signer. With no words, it shows the pack's example sentence."""
    with tempfile.TemporaryDirectory() as directory:
        out = Path(directory, "drawn.mp4")
        draw_words(load_bundled(pack), words or DEMO_SENTENCES[pack], out)
        return out.read_bytes()


class _RememberingRecognizer(Recognizer):
    """The real one, except that the same video is tracked only once in a test run."""

    tracks = {}  # noqa: RUF012

    def track(self, video, on_progress=None):
        content = video.read_bytes()
        if content not in self.tracks:
            self.tracks[content] = _tracking_recognizer().track(video, on_progress)
        return self.tracks[content]


@cache
def _tracking_recognizer():
    return create_recognizer(Settings())


def create_worker(service):
    return Worker(
        service, _RememberingRecognizer(service.settings, create_pack_repository(service.settings))
    )


def run_ready_jobs(service):
    """Do every job that is ready, here and now, and return their ids in order."""
    worker, done = create_worker(service), []
    while lease := service.queue.claim():
        worker.run(lease)
        done.append(lease.job_id)
    return done


def submit(service, user, *videos, order=None, key=None):
    order = order or service.submitter.build_translation_request(user, "korean")
    uploads = [Upload("clip.mp4", io.BytesIO(video)) for video in videos]
    return service.submitter.submit(user.id, order, uploads, key=key)


def run_job(service, user, *videos, order=None):
    job = submit(service, user, *videos, order=order)
    run_ready_jobs(service)
    return service.history.get(user.id, job.id)


def teach_sign(service, user, word, video, pack="korean"):
    return run_job(
        service, user, video, order=service.submitter.build_teach_request(user, word, pack)
    ).taught


def store_reading(service, user_id, *clips, pack="korean", to=None):
    """A finished message whose clips were recognized as these lists of `Sign`."""
    reading = Reading(pack, service.packs.load(pack).word_language, clips)
    tracks = [SimpleNamespace(times=[signs[-1].end + 1]) for signs in clips]
    draft = write_draft(service.drafts.create_builder(user_id), reading, tracks, Grammar(), to)
    job = service.drafts.write(user_id, ["x"], "en")
    with service._db.transaction() as session:
        store_draft(session.get(JobRow, job.id), draft)
    return service.history.get(user_id, job.id)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.05)
    return result


def wait_until_worker_idle(worker):
    """Wait until this `psutil.Process` has loaded the models that it leaves for idle moments."""
    wait_until(lambda: worker.cpu_percent(1) == 0, 180)


@pytest.fixture
def service(home):
    """With no worker processes: call `work(service)`. Limits can be set on `service.settings`."""
    service = Service(Settings(home=home, workers=0, min_free_mb=0))
    yield service
    service.close()


@pytest.fixture
def rest(service):
    """`rest("alice")` is a client with that user's key, and `rest()` one with no key."""
    app = create_app(service, Pool(service))

    def client(name=None):
        made = stack.enter_context(TestClient(app, "http://localhost"))
        if name is not None:
            key = service.credentials.create_key(service.accounts.get_by_handle(name).id).key
            made.headers["Authorization"] = f"Bearer {key}"
        return made

    with ExitStack() as stack:
        yield client


class Server:
    """`sonqol serve` on a free port. `settings` are `SONQOL_*` variables, in lower case."""

    def __init__(self, home, **settings):
        self.home = Path(home)
        settings = {"home": home, "workers": 1, "min_free_mb": 0} | settings
        self.environment = os.environ | {
            f"SONQOL_{name.upper()}": str(value) for name, value in settings.items()
        }
        self._log = self.home.with_name(f"{self.home.name}.log")
        self.port = 0
        self.process = None

    def start(self, ready=True):
        """After `kill` or `stop`, it starts again on the same port."""
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [SONQOL, "serve", "--port", str(self.port)],
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        self.link = next(
            (line.strip() for line in self.process.stdout if "#sign-in=" in line), None
        )
        assert self.link, self.log
        if "SONQOL_PUBLIC_URL" not in self.environment:
            self.port = httpx.URL(self.link).port
        self.url = f"http://127.0.0.1:{self.port}"
        wait_until(lambda: self._answers("/readyz" if ready else "/healthz"), 180)
        return self

    @property
    def log(self):
        return self._log.read_text()

    @property
    def worker_pids(self):
        """Every worker that has become ready, the newest last."""
        return [int(pid) for pid in re.findall(r"Worker (\d+) is ready", self.log)]

    def command(self, *arguments):
        """Run `sonqol` on this installation, and return what it printed."""
        done = subprocess.run([SONQOL, *arguments], env=self.environment, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    def client(self, name):
        """An HTTP client with a new key of that user."""
        service = Service(Settings(home=self.home))
        key = service.credentials.create_key(service.accounts.get_by_handle(name).id).key
        service.close()
        headers = {"Authorization": f"Bearer {key}"}
        return httpx.Client(base_url=self.url, headers=headers, timeout=90, trust_env=False)

    def kill(self):
        self.process.kill()
        self._reap()

    def stop(self):
        """Ask it to stop, and return its exit status."""
        self.process.terminate()
        return self._reap()

    def _reap(self):
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def _answers(self, path):
        assert self.process.poll() is None, self.log
        return httpx.get(self.url + path, timeout=60, trust_env=False).is_success


@pytest.fixture
def serve(home):
    """`serve(**settings)` starts a `Server`, which is stopped after the test."""
    servers = []

    def start(ready=True, **settings):
        servers.append(server := Server(home, **settings))
        server.port = int(settings.get("port", 0))
        return server.start(ready)

    yield start
    for server in servers:
        if server.process is not None:
            server.stop()
