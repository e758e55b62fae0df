"""How soon live captions show a sign after it ends, and whether they agree with an upload."""

from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.speed.checks import mostly, require
from benchmarks.speed.interfaces.library import Library
from benchmarks.speed.interfaces.rest import Rest
from benchmarks.speed.meter import Cost, measure
from benchmarks.speed.run import Run
from benchmarks.speed.videos import Video, spread
from sonqol.recognition.live import SENTENCE_PAUSE
from tests.support.live import read_frames
from tests.support.videos import transform

TITLE = "Live captions"

_DELAYS = "on screen for good", "and the next frame read", "settled"


def time(run: Run) -> None:
    run.through([Library, Rest], partial(_through, run))
    run.table.notes.append(
        "A delay runs from a sign's end, as an upload of the video finds it, and is the median"
        " (90th percentile) in ms; `inf` is never. REST gets ten frames a second by the wall clock,"
        " and the library by its own CPU time. The camera, browser and network are left out."
    )


def _through(run: Run, interface: Library | Rest) -> None:
    interface.install(run.vocabularies.sentences)
    interface.warm(run.videos.short_note())
    words = run.videos.recorded("korean-words", "korean")
    # A real stream takes as long as its video.
    many = isinstance(interface, Library) and not run.quick
    sets = {
        "Sentences": run.videos.sentences[: 12 if many else run.size(3, quick=1)],
        "Single words †": spread(words, 16 if many else 3),
    }
    for name, clips in sets.items():
        _stream(run, interface, name, [_held(interface, n, clip) for n, clip in enumerate(clips)])


def _held(interface: Library | Rest, number: int, clip: Video) -> Video:
    """With its last picture held until the sentence ends."""
    out = interface.home.with_name(f"{clip.pack}-{number}.mp4")
    hold = f"tpad=stop_mode=clone:stop_duration={SENTENCE_PAUSE + 1}"
    return replace(clip, path=transform(clip.path, out, hold, preset="ultrafast", crf=18))


def _stream(run: Run, interface: Library | Rest, name: str, clips: list[Video]) -> None:
    delays, costs, found, agreed = [], [], [], 0
    for clip in clips:
        upload = interface.translate(clip)()
        captioned, cost = measure(interface.live(clip.pack, read_frames(clip.path)), interface.pid)
        costs.append(cost)
        found += captioned.sentence
        if captioned.sentence == upload.words:
            agreed += 1
            delays += captioned.delays(upload.signs)
    mostly(found, [word for clip in clips for word in clip.words])
    require(agreed, "no video gave the same signs as its upload")

    def put(row: str, cell: object) -> None:
        run.table.put(f"{name}: {row}", interface.name, cell)

    put("the same signs as the upload", f"{agreed} of {len(clips)} videos")
    for row, column in zip(_DELAYS, 1000 * np.array(delays).T, strict=True):
        put(row, "{:.0f} ({:.0f})".format(*np.percentile(column, [50, 90], method="nearest")))
    put("a second of video", Cost.total(costs).times(1 / sum(clip.seconds for clip in clips)))
