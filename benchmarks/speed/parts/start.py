"""What a new process costs before its first answer."""

from dataclasses import replace
from functools import partial

from benchmarks.speed.checks import mostly, require
from benchmarks.speed.interfaces.bot import Bot
from benchmarks.speed.interfaces.command import Command
from benchmarks.speed.interfaces.rest import Rest
from benchmarks.speed.interfaces.served import Served
from benchmarks.speed.report import ms
from benchmarks.speed.run import Run
from sonqol.packs.repository import AUTO
from sonqol.recognition.tracking.download import ensure_networks

TITLE = "Starting up"

_HELP_S = 0.3
_COLD_S = 3


def time(run: Run) -> None:
    run.through([Command], partial(_commands, run))
    run.through([Rest, Bot], partial(_server, run))


def _commands(run: Run, command: Command) -> None:
    helps = [partial(command.run, "--help")] * run.rounds
    cost = command.typical(helps, lambda text: require("translate" in text, text))
    run.table.put("`--help`", command.name, cost)
    run.target("`sonqol --help`", "under 300 ms", f"{ms(cost.wall_s)} ms", cost.wall_s < _HELP_S)

    kazakh, korean = run.videos.short_kazakh_note(), run.videos.short_note()
    synonyms = run.vocabularies.with_synonyms
    notes = {
        "Korean": korean,
        "Korean with synonyms": replace(korean, pack=synonyms.name),
        "Korean by `--pack auto`": replace(korean, pack=AUTO),
        "Kazakh †": kazakh,
    }
    command.install(run.vocabularies.sentences)
    command.install(synonyms)
    for name, note in notes.items():
        # Whatever Sonqol keeps on disk is there from now on.
        command.translate(note)()
        actions = [command.translate(note)] * run.size(3, quick=1)
        cost = command.typical(actions, lambda read, note=note: mostly(read.words, note.words))
        label = f"Cold `translate` of 3 s, {name}"
        run.table.put(label, command.name, cost)
        run.target(label, "under 3 s", f"{cost.wall_s:.2f} s", cost.wall_s < _COLD_S)

    settings = command.service.settings
    networks = ensure_networks(settings.cache, settings.models)
    first = command.translate(kazakh, cache=command.home.with_name("cache"), models=networks)
    cost = command.time(first, lambda read: mostly(read.words, kazakh.words))
    run.table.put("The first ever, Kazakh †: only the download is done", command.name, cost)


def _server(run: Run, served: Served) -> None:
    run.table.put(
        f"`serve`, until {served.workers} workers are ready", served.name, served.start_cost
    )
    served.install(run.vocabularies.sentences)
    note = run.videos.short_note()
    cost = served.time(served.translate(note), lambda read: mostly(read.words, note.words))
    run.table.put("Its first video, 3 s, once it is idle", served.name, cost)
