"""Listing and searching 100,000 messages."""

from functools import partial
from itertools import cycle, islice

from sqlmodel import insert

from benchmarks.speed.checks import require
from benchmarks.speed.gloss_lists import gloss_lists
from benchmarks.speed.interfaces.base import Interface
from benchmarks.speed.interfaces.bot import Bot
from benchmarks.speed.interfaces.library import Library
from benchmarks.speed.interfaces.rest import Rest
from benchmarks.speed.report import ms
from benchmarks.speed.run import Run
from sonqol.service.store.tables import JobRow
from sonqol.service.values import new_id

TITLE = "A long history"

_ROWS = 100_000
_LIMIT_S = 0.05
_FULL_PAGE = 8
"""The bot's. The others list more."""
_OLDEST = ["мен", "кемпірқосақ", "көру"]
_OLDEST_KOREAN = ["나", "귤", "먹다"]
# What is sought, what each answer holds, and how many there are at least.
_SEARCHES = {
    "The newest page": ("", "", _FULL_PAGE),
    "A common word": ("ертең", "ертең", _FULL_PAGE),
    "A word of the oldest row only": ("кемпірқосақ", "кемпірқосақ", 1),
    "One Korean syllable of an old row": ("귤", "귤", 1),
    "A word of no row": ("жанартау", "", 0),
    "Two common words that never meet": ("ертең кеше", "", 0),
}


def time(run: Run) -> None:
    run.through([Library, Rest, Bot], partial(_through, run))
    run.table.notes.append(f"One user has all {_ROWS:,} rows, in SQLite.")


def _through(run: Run, interface: Interface) -> None:
    middle = _fill(interface)
    cases = {
        name: (interface.history(sought), held, count)
        for name, (sought, held, count) in _SEARCHES.items()
    }
    if not isinstance(interface, Bot):
        cases["A page in the middle"] = interface.history("", middle), "", _FULL_PAGE
    slowest = 0.0
    for name, (action, held, count) in cases.items():
        cost = interface.typical([action] * run.rounds, partial(_check, held, count))
        run.table.put(name, interface.name, cost)
        slowest = max(slowest, cost.wall_s)
    label = f"The slowest history page or search at {_ROWS:,} rows: {interface.name}"
    run.target(label, "under 50 ms", f"{ms(slowest)} ms", slowest < _LIMIT_S)


def _check(held: str, count: int, sentences: list[str]) -> None:
    require(min(len(sentences), _FULL_PAGE) == count, f"{len(sentences)} rows were listed")
    require(all(held in text.lower() for text in sentences), f"{held!r} is not in {sentences}")


def _fill(interface: Interface) -> str:
    """Copies of really written drafts, since writing them all takes minutes. Gives a cursor."""
    service, write = interface.service, partial(interface.service.drafts.write, interface.user_id)
    rare = [write(_OLDEST, "kk"), write(_OLDEST_KOREAN, "ko")]
    usual = [
        write(line.split(), language)
        for language in ("kk", "ko")
        for line in gloss_lists(language)[:100]
        if _OLDEST_KOREAN[1] not in line
    ]
    with service._db.transaction() as session:
        rows = [session.get_one(JobRow, job.id).model_dump() for job in usual]
        copies = islice(cycle(rows), _ROWS - len(rare) - len(usual))
        copies = [row | {"id": new_id()} for row in copies]
        session.connection().execute(insert(JobRow), copies)
    return copies[len(copies) // 2]["id"]
