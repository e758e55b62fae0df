"""Whether a large vocabulary slows translating, searching or teaching."""

from dataclasses import replace
from functools import partial

from benchmarks.speed.checks import mostly, require
from benchmarks.speed.interfaces.base import Interface
from benchmarks.speed.interfaces.bot import Bot
from benchmarks.speed.interfaces.command import Command
from benchmarks.speed.interfaces.library import Library
from benchmarks.speed.interfaces.rest import Rest
from benchmarks.speed.run import Run
from benchmarks.speed.videos import Video
from benchmarks.speed.vocabularies import MOST_SIGNS

TITLE = "Large packs, personal signs and teaching"

_FEW_SIGNS = 40
_PERSONAL_SIGNS = 500
_SOUGHT = "수어012"


def time(run: Run) -> None:
    run.through([Library, Command, Rest, Bot], partial(_through, run))
    run.table.notes.append(
        "Translations are of the 3-second note, and the personal signs add to a pack of 11."
        " The command line has no users, and teaches the pack itself. The personal signs are added"
        " all at once, so the first translation has to describe them all."
    )


def _through(run: Run, interface: Interface) -> None:
    note = run.videos.short_note()
    interface.install(run.vocabularies.sentences)
    interface.warm(note)
    cases = {}
    for count in (_FEW_SIGNS, MOST_SIGNS):
        interface.install(pack := run.vocabularies.sized(count))
        cases[f"a pack of {len(pack.entries):,}"] = replace(note, pack=pack.name)
    for name, video in cases.items():
        _translate(run, interface, name, video)
    if not isinstance(interface, Command):
        _search(run, interface, name, video.pack)
    for name, video in cases.items():
        _teach(run, interface, name, video.pack)
    if isinstance(interface, Command):
        return

    with interface.service.transaction():
        for entry in run.vocabularies.strangers[:_PERSONAL_SIGNS]:
            interface.service.lessons.add(
                interface.user_id, note.pack, entry.gloss, *entry.examples
            )
    name = f"{_PERSONAL_SIGNS} personal signs"
    _translate(run, interface, name, note)
    _search(run, interface, name, note.pack)
    _teach(run, interface, name, note.pack)


def _translate(run: Run, interface: Interface, name: str, video: Video) -> None:
    def check(read):
        mostly(read.words, video.words)

    action = interface.translate(video)
    if not isinstance(interface, Command):
        run.table.put(
            f"Translate with {name}, first", interface.name, interface.time(action, check)
        )
    cost = interface.typical([action] * run.rounds_of(interface), check)
    run.table.put(f"Translate with {name}", interface.name, cost)


def _search(run: Run, interface: Interface, name: str, pack: str) -> None:
    def check(words):
        require(sum(_SOUGHT in word for word in words) == 10, f"found {words}")

    cost = interface.typical([interface.find_signs(pack, _SOUGHT)] * run.rounds, check)
    run.table.put(f"Search {name}", interface.name, cost)


def _teach(run: Run, interface: Interface, name: str, pack: str) -> None:
    clips = run.videos.recorded("korean-words", "korean")[: run.rounds_of(interface)]
    lessons = (
        interface.teach(replace(clip, pack=pack), f"새말{number}")
        for number, clip in enumerate(clips)
    )
    cost = interface.typical(lessons, lambda answer: require("새말" in answer, answer))
    run.table.put(f"Teach a sign, with {name}", interface.name, cost)
