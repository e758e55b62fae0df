"""What the parts of the fault run share."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import httpx
import psutil

from sonqol.rendering.words import DEMO_SENTENCES
from tests.support.cluster import Cluster
from tests.support.servers import S3, Postgres, Redis, WorkerCommand
from tests.support.service import render_video

WORDS = DEMO_SENTENCES["korean"]
NO_LIMITS = dict.fromkeys(("videos_per_minute", "waiting_per_user", "waiting_in_total"), 100_000)


@cache
def clip(number: int) -> tuple[str, bytes]:
    """A word, and a video of the drawn signer making it."""
    word = WORDS[number % len(WORDS)]
    return word, render_video(word)


@contextmanager
def installation(directory: Path, **options: object) -> Iterator[tuple[Cluster, Postgres, Redis]]:
    with Postgres() as postgres, Redis() as redis, S3() as s3:
        shared = postgres.new_database() | redis.settings | s3.new_bucket()
        with Cluster(directory, **shared | options) as cluster:
            yield cluster, postgres, redis


def send(client: httpx.Client, video: bytes, wait: int = 0, key: str = "") -> httpx.Response:
    return client.post(
        "/v1/translations",
        params={"pack": "korean", "wait": wait},
        files={"video": ("clip.mp4", video)},
        headers={"Idempotency-Key": key} if key else None,
    )


def reader_of(worker: WorkerCommand) -> psutil.Process:
    """The child that reads the videos."""
    children = psutil.Process(worker.process.pid).children()
    return max(children, key=lambda child: child.memory_info().rss)
