"""How fast one worker and two empty a full queue, and what a message costs each process."""

import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil

from benchmarks.faults.setting import NO_LIMITS, WORDS, installation, send
from sonqol.service.enums import Status
from tests.support.service import render_video

_ROUNDS = 3


def throughput(directory: Path, count: int = 20) -> bool:
    video = render_video(*WORDS)
    with installation(directory, servers=1, **NO_LIMITS) as (cluster, postgres, redis):
        (client,), service = cluster.clients("alice"), cluster.service
        first, second = (psutil.Process(worker.process.pid) for worker in cluster.workers)

        def rate(workers: int, videos: int) -> float:
            """Messages a second. Every video is accepted before any is read."""
            with _paused(*[second][: 2 - workers]):
                with _paused(*[first, second][:workers]):
                    jobs = [send(client, video).json()["id"] for _ in range(videos)]
                began = time.monotonic()
                while (left := service.monitor.get_status().jobs)[Status.QUEUED] + left[
                    Status.RUNNING
                ]:
                    time.sleep(0.1)
                assert not left[Status.FAILED]
                return len(jobs) / (time.monotonic() - began)

        rate(2, 6)
        parts = {"workers": cluster.workers, "serve": cluster.servers}
        parts |= {"PostgreSQL": [postgres], "Redis": [redis]}
        before = {name: _cpu_seconds(each) for name, each in parts.items()}
        pairs = [(rate(1, count), rate(2, 2 * count)) for _ in range(_ROUNDS)]
        for name, each in parts.items():
            cost = (_cpu_seconds(each) - before[name]) / (3 * count * _ROUNDS)
            print(f"{name}: {cost:.3f} CPU-s a message")
        seconds = send(client, video, wait=60).json()["seconds_read"]
    print(f"a message: {seconds:.1f} s of video, {len(video) >> 10} kB; {psutil.cpu_count()} cores")
    for one, two in pairs:
        print(f"one worker {one:.2f}/s, two {two:.2f}/s: {two / one:.2f} times")
    return median(two / one for one, two in pairs) >= 1.7


@contextmanager
def _paused(*processes: psutil.Process):
    for process in processes:
        process.suspend()
    try:
        yield
    finally:
        for process in processes:
            process.resume()


def _cpu_seconds(programs: list) -> float:
    parents = [psutil.Process(program.process.pid) for program in programs]
    family = [each for parent in parents for each in (parent, *parent.children())]
    return sum(sum(process.cpu_times()[:4]) for process in family)
