"""Sound and drawings, when new and when asked for again."""

import re
from collections.abc import Callable
from functools import partial

from benchmarks.speed.checks import mostly, plays
from benchmarks.speed.gloss_lists import LANGUAGES, glosses
from benchmarks.speed.interfaces.base import Action, Interface
from benchmarks.speed.interfaces.bot import Bot
from benchmarks.speed.interfaces.command import Command
from benchmarks.speed.interfaces.library import Library
from benchmarks.speed.interfaces.rest import Rest
from benchmarks.speed.report import ms
from benchmarks.speed.run import Run
from sonqol.packs.bundled import load_bundled
from sonqol.service.engines import create_speaker
from sonqol.settings import Settings
from sonqol.speech.transcription import whisper
from tests.support.speech import sentence

TITLE = "Voice notes, speech to text and sign previews"

_LEAST_SECONDS_A_WORD = 0.15
_FROM_A_CACHE = 3
_SPOKEN = """The doctor will visit your mother tomorrow evening. Please leave the letter behind the
garden door. Our train arrives before midnight. Can your brother drive me home? We really enjoyed
dinner together. The shop closes early on Sunday. Many children learn to read quickly."""


def time(run: Run) -> None:
    run.through([Library, Command, Rest, Bot], partial(_through, run))
    settings = Settings()
    if _can_listen(settings):
        run.table.notes.append(f"Speech is English, read by `{settings.whisper.split('/')[-1]}`.")
    else:
        run.table.notes.append("Speech to text was not timed: `SONQOL_WHISPER` is not at hand.")


def _through(run: Run, interface: Interface) -> None:
    for case, time_case in {"voice": _voice, "previews": _previews, "speech": _speech}.items():
        with run.attempt(f"{interface.name}, {case}"):
            time_case(run, interface)


def _voice(run: Run, interface: Interface) -> None:
    def note(language: str, count: int, first_list: int) -> Action[bytes]:
        words = glosses(language, count, first_list)
        return interface.voice(
            interface.service.drafts.write(interface.user_id, words, language).id
        )

    for language, name in LANGUAGES.items():
        if not isinstance(interface, Command):
            cost = interface.time(note(language, 4, 0), _lasts(4))
            run.table.put(f"{name} voice, the first since starting", interface.name, cost)
        row = f"{name} voice, 4 signs"
        _new_and_repeated(run, interface, row, note(language, 4, 1), 4, "voice note")
    many = run.size(60, quick=20)
    _new_and_repeated(run, interface, f"Kazakh voice, {many} signs", note("kk", many, 2), many)


def _previews(run: Run, interface: Interface) -> None:
    nouns = [
        entry.gloss.words[0]
        for entry in load_bundled("kazakh").entries
        if entry.examples
        and entry.gloss.part_of_speech == "noun"
        and " " not in entry.gloss.words[0]
    ]
    if not isinstance(interface, Command):
        cost = interface.time(interface.preview("kazakh", nouns[:1]), _lasts(1))
        run.table.put("Preview, the first since starting", interface.name, cost)
    one, many = interface.preview("kazakh", nouns[1:2]), run.size(10, quick=3)
    _new_and_repeated(run, interface, "Preview of 1 sign", one, 1, "preview")
    several = interface.preview("kazakh", nouns[2:][:many])
    _new_and_repeated(run, interface, f"Preview of {many} signs", several, many)


def _new_and_repeated(
    run: Run, interface: Interface, row: str, action: Action[bytes], words: int, target: str = ""
) -> None:
    new = interface.time(action, _lasts(words))
    run.table.put(row, interface.name, new)
    again = interface.typical([action] * run.rounds_of(interface), _lasts(words))
    run.table.put(f"{row}, again", interface.name, again)
    if target and isinstance(interface, Rest):
        run.target(
            f"A repeated {target}, over REST",
            "from a cache: a third of the CPU",
            f"{ms(again.cpu_s)} ms, against {ms(new.cpu_s)}",
            again.cpu_s * _FROM_A_CACHE < new.cpu_s,
        )


def _speech(run: Run, interface: Interface) -> None:
    settings = interface.service.settings
    if not (isinstance(interface, Library | Bot) and _can_listen(settings)):
        return
    short, whole = _SPOKEN.split(".")[0], " ".join(_SPOKEN.split())
    cases = {
        "the first since starting": short,
        "8 words": short,
        f"{len(whole.split())} words": whole,
    }
    for case, text in cases.items():
        action = interface.listen(create_speaker(settings).speak(sentence(text, "en")), "en")
        cost = interface.time(action, lambda heard, text=text: mostly(_words(heard), _words(text)))
        run.table.put(f"Speech to text, {case}", interface.name, cost)


def _can_listen(settings: Settings) -> bool:
    return whisper.installed() and whisper.Whisper(settings.cache, settings.whisper).at_hand


def _lasts(words: int) -> Callable[[bytes], None]:
    return partial(plays, seconds=_LEAST_SECONDS_A_WORD * words)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())
