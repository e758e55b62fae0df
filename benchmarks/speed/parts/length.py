"""Whether time grows in step with a video's length, and what a second core gives."""

import os
from dataclasses import replace

from benchmarks.speed.checks import mostly, require
from benchmarks.speed.interfaces.base import Read
from benchmarks.speed.interfaces.library import Library
from benchmarks.speed.meter import Cost, measure
from benchmarks.speed.run import Run
from benchmarks.speed.videos import FULL_HD_60, NOTE, Video

TITLE = "Length and cores"

_TIMES = 10
_NEARLY = 1.2
_FASTER = 1.3


def time(run: Run) -> None:
    usual = run.size(10, quick=3)
    long = run.videos.long(NOTE, _TIMES * usual)
    pieces = [run.videos.filmed([long], NOTE, usual * place, usual) for place in range(_TIMES)]
    # Each way of reading gets a new process, whose peak memory is then its own.
    reads, costs = zip(*_read(run, pieces), strict=True)
    mostly([word for read in reads for word in read.words], long.words)
    # The first one's peak, since memory that grew from video to video would flatter the long one.
    each = replace(Cost.total(costs).times(1 / _TIMES), peak_mb=costs[0].peak_mb)
    run.table.put(f"{usual} s, 480p: the mean of its ten pieces", "Two cores", each)

    run.table.notes.append(
        "Through the warm library. The pieces' memory is the first one's."
        " The bounds on growth and on the second core's gain are this"
        ' benchmark\'s reading of "linear", "nearly flat" and "uses both cores".'
    )

    for video, name in (
        (long, "480p"),
        (run.videos.long(FULL_HD_60, run.size(30, quick=6)), "1080p at 60 fps"),
    ):
        with run.attempt(name):
            whole = _on_one_core_and_two(run, video, f"{video.seconds:.0f} s, {name}")
            if video is long:
                _growth(run, each, whole)


def _growth(run: Run, usual: Cost, long: Cost) -> None:
    cpu, memory = long.cpu_s / usual.cpu_s, long.peak_mb / usual.peak_mb
    run.target(
        "CPU at ten times the length", "linear: up to 12×", f"{cpu:.1f}×", cpu <= _NEARLY * _TIMES
    )
    run.target("Peak memory there", "flat: up to 1.2×", f"{memory:.2f}×", memory <= _NEARLY)


def _on_one_core_and_two(run: Run, video: Video, name: str) -> Cost:
    cores = sorted(os.sched_getaffinity(0))
    require(len(cores) > 1, "this machine has one core")
    ((alone, one),) = _read(run, [video], cores[:1])
    ((shared, two),) = _read(run, [video], cores[:2])
    mostly(shared.words, video.words)
    run.table.put(name, "Two cores", two)
    run.table.put(name, "One core", one)
    faster, signs = one.wall_s / two.wall_s, "the same" if alone == shared else "DIFFERENT"
    run.target(
        f"Two cores against one: {name}",
        "1.3× as fast, the same signs",
        f"{faster:.2f}×, {signs} signs",
        faster >= _FASTER and alone == shared,
    )
    return two


def _read(run: Run, videos: list[Video], cores: list[int] | None = None) -> list[tuple[Read, Cost]]:
    with run.started(Library, cores=cores or sorted(os.sched_getaffinity(0))[:2]) as library:
        library.install(run.vocabularies.sentences)
        library.warm(run.videos.short_note())
        return [measure(library.translate(video), library.pid) for video in videos]
