"""Videos from 30 users, by REST and the bot, while each part of the installation fails in turn."""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx
from sqlmodel import select

from benchmarks.faults.setting import clip, installation, send
from sonqol.service.enums import Status
from sonqol.service.errors import OutageError
from sonqol.service.store.tables import JobRow
from tests.support.service import wait_until
from tests.support.telegram import Telegram
from tests.support.telegram_bot import wait_until_idle

USERS = 30
_ROUNDS = 2
_TIMEOUT_SECONDS = 600


def storm(directory: Path, count: int = 300) -> bool:
    each, done = max(1, count // USERS), Counter()
    expected = sorted(clip(number)[0] for number in range(each))
    with (
        Telegram() as telegram,
        installation(directory, **telegram.settings) as (cluster, postgres, redis),
    ):
        service, watch = cluster.service, _Watch(cluster.service)
        people = [telegram.person(f"Signer {n}", "ko") for n in range(USERS // 2)]
        callers = {f"caller {n}": cluster.clients(f"caller {n}") for n in range(USERS // 2)}
        deadline = time.monotonic() + _TIMEOUT_SECONDS

        def use(user: object) -> None:
            """Each sends a video when the whole has got that far, so intake meets every fault."""
            for number in range(each):
                ready = (number - 1) * USERS
                wait_until(lambda ready=ready: watch.finished >= ready, _TIMEOUT_SECONDS)
                if user in people:
                    user.send_video(clip(number)[1])
                else:
                    done["retried requests"] += _send_until_taken(callers[user], number, deadline)

        faults = _faults(cluster, postgres, redis) * _ROUNDS
        with watch, ThreadPoolExecutor(USERS) as threads:
            sending = threads.map(use, [*people, *callers])
            for step, (name, cause) in enumerate(faults, 1):
                due = step * each * USERS // (len(faults) + 2)
                wait_until(lambda due=due: watch.finished >= due, _TIMEOUT_SECONDS)
                cause()
                done[name] += 1
            list(sending)
            wait_until(lambda: watch.finished >= each * USERS, _TIMEOUT_SECONDS)
        wait_until_idle(telegram, service)

        accounts = [service.accounts.find_by_telegram_id(person.id) for person in people]
        accounts += map(service.accounts.get_by_handle, callers)
        histories = [service.history.search(one.id, limit=count).items for one in accounts]
        right = sum(sorted(map(_word, history)) == expected for history in histories)
        drafts = [len(person.got("📝")) for person in people]
        listed = (one[0].get("/v1/translations?limit=100").json() for one in callers.values())
        drafts += [sum(item["status"] == "done" for item in page["items"]) for page in listed]
        answered, repeats = sum(n >= each for n in drafts), sum(max(0, n - each) for n in drafts)
        print(dict(done), f"in {time.monotonic() - deadline + _TIMEOUT_SECONDS:.0f} s")
        print(f"sent {each * USERS}; in history {Counter(j.status for h in histories for j in h)}")
        print(f"users with exactly their own words: {right}; answered in full: {answered}")
        print(
            f"drafts that came twice: {repeats}; videos left: {len(list(service.videos.listing()))}"
        )
        print(f"takeovers, in seconds from the last sign of life: {watch.takeovers}")
        return right == answered == USERS and max(watch.takeovers, default=0) < 30


def _faults(cluster, postgres, redis):
    def restart(process, start):
        process.kill()
        start()

    def crash_postgres():
        postgres.stop()
        time.sleep(3)
        postgres.start()

    workers = [("worker killed", lambda w=w: restart(w, w.start)) for w in cluster.workers]
    servers = [
        ("serve killed", lambda s=s: restart(s, lambda: s.start(False))) for s in cluster.servers
    ]
    flush = "Redis flushed", lambda: redis.call("FLUSHALL")
    crashes = [
        ("PostgreSQL crashed", crash_postgres),
        ("Redis killed", lambda: (redis.stop(), redis.start())),
    ]
    return [workers[0], servers[0], flush, crashes[0], workers[1], servers[1], crashes[1]]


def _send_until_taken(clients: list[httpx.Client], number: int, deadline: float) -> int:
    """As a client should: with one key, to either server. Returns the number of retries."""
    retries = 0
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            answer = send(clients[(number + retries) % 2], clip(number)[1], key=f"video-{number}")
            if answer.status_code != 503:
                answer.raise_for_status()
                return retries
        retries += 1
        time.sleep(1)
    raise TimeoutError


def _word(job) -> str:
    return " ".join(word.gloss.words[0] for word in job.draft.words) if job.draft else "failed"


class _Watch(threading.Thread):
    """Follows the jobs in the database, and times each change of a running job's holder."""

    def __init__(self, service) -> None:
        super().__init__(daemon=True)
        self._service, self._stopping = service, threading.Event()
        self.finished, self.takeovers = 0, []

    def __enter__(self) -> None:
        self.start()

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self.join()

    def run(self) -> None:
        held = {}
        jobs = select(JobRow.id, JobRow.status, JobRow.lease, JobRow.free_at)
        while not self._stopping.wait(0.25):
            with suppress(OutageError), self._service._db.reading() as session:
                rows = session.exec(jobs).all()
                self.finished = sum(row.status in (Status.DONE, Status.FAILED) for row in rows)
                for job, status, lease, free_at in rows:
                    if job in held and held[job][0] != lease:
                        # A lease is renewed to end `lease_seconds` after its holder's last word.
                        overdue = time.time() - held.pop(job)[1].timestamp()
                        if overdue > 0:
                            self.takeovers.append(
                                round(overdue + self._service.queue.leases.seconds)
                            )
                    if status is Status.RUNNING:
                        held[job] = lease, free_at
