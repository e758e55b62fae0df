"""The real bot on a loopback `Telegram`, in this process, and steps that many stories share.

A conftest.py gets the fixtures with `from tests.support.telegram_bot import bot, telegram`.
"""

import asyncio
import re
import threading
from contextlib import ExitStack, contextmanager, suppress

import pytest
from sqlmodel import select

from sonqol.bot.frontend import Frontend
from sonqol.domain.sentence import Tense
from sonqol.service.drafts.fixes import Fix
from sonqol.service.events import QUEUED
from sonqol.service.service import Service
from sonqol.service.store.tables import JobRow
from sonqol.settings import Settings
from tests.support.service import run_ready_jobs, wait_until
from tests.support.telegram import Telegram


@contextmanager
def run_frontend(service):
    """The bot's task and one worker, each on a thread."""
    frontend, loop = Frontend(service), asyncio.new_event_loop()
    task = loop.create_task(frontend.run())
    stopping, queued = threading.Event(), threading.Event()

    def run_bot():
        with asyncio.Runner(loop_factory=lambda: loop) as runner, suppress(asyncio.CancelledError):
            runner.run(asyncio.wait_for(task, None))

    def run_worker():
        with service.events.subscribe(QUEUED, queued.set):
            while not stopping.is_set():
                queued.clear()
                run_ready_jobs(service)
                queued.wait(1)

    threads = [threading.Thread(target=run, daemon=True) for run in (run_bot, run_worker)]
    for thread in threads:
        thread.start()
    try:
        yield frontend
    finally:
        stopping.set()
        queued.set()
        if not task.done():
            loop.call_soon_threadsafe(task.cancel)
        for thread in threads:
            thread.join()


def wait_until_idle(telegram, service):
    """Wait until the bot has nothing left to do, so that a test can say what did not happen."""

    def idle():
        if telegram.api.updates:
            return False
        with service._db.reading() as session:
            untold = session.exec(select(JobRow.id).where(JobRow.unannounced)).first()
            return not (untold or service.inbox.count_pending() or service.outbox.count_pending())

    wait_until(idle)


def read_all_files(home):
    return b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())


def create_invitation(signer):
    signer.say("/contacts")
    signer.press("➕", signer.assert_received("➕"))
    return re.search(r"\?start=(\S+)", signer.assert_received("?start=").text)[1]


def join(signer, contact):
    contact.say(f"/start {create_invitation(signer)}")
    greeting = contact.assert_received("🚪")
    signer.assert_received(f"🎉 {contact.user['first_name']}")
    return greeting


def sign(signer, video, **fields):
    """The draft."""
    signer.send_video(video, **fields)
    return signer.assert_received("📝")


def get_sentence(draft):
    lines = draft.text.splitlines()
    return lines[next(at for at, line in enumerate(lines) if line.startswith(("📝", "📤"))) + 1]


@pytest.fixture
def telegram():
    with Telegram() as telegram:
        yield telegram


@pytest.fixture
def bot(telegram, home):
    """`bot(**settings)` starts one and returns its service. `bot.stop()` stops every one."""

    def start(**settings):
        service = Service(Settings(workers=0, min_free_mb=0, **telegram.settings | settings))
        stack.callback(service.close)
        stack.enter_context(run_frontend(service))
        return service

    with ExitStack() as stack:
        start.stop = stack.close
        yield start


def create_typed_draft(service, signer, *words, language="kk", tense=Tense.FUTURE):
    """A draft that costs no tracking, opened from the history."""
    account = service.accounts.find_by_telegram_id(signer.id)
    service.drafts.write(account.id, words or ("мен", "хат", "жазу"), language, Fix(tense=tense))
    signer.say("/history")
    signer.press("1", signer.assert_received("🕘"))
    return signer.assert_received("✏️")
