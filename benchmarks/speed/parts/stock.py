"""Decoding to sentence in a warm process, against stock Holistic's tracking alone."""

from collections.abc import Sequence

from benchmarks.speed.checks import mostly
from benchmarks.speed.interfaces.library import Library
from benchmarks.speed.meter import Cost, measure
from benchmarks.speed.report import against, times
from benchmarks.speed.run import Run
from benchmarks.speed.videos import (
    FULL_HD,
    LETTER_PACK,
    NOTE,
    NOTE_WITHOUT_B_FRAMES,
    UPRIGHT,
    Camera,
    Video,
    spread,
)
from benchmarks.speed.yardstick import stock_cost

TITLE = "A warm translation against stock Holistic"

_TIMES_LESS = 10
_WORDS, _SENTENCES, _FULL_HD = "Single words, 480p", "Sentences, 480p", "Sentences, 1080p"


def time(run: Run) -> None:
    videos, few = run.videos, run.size(6, quick=2)
    sentences, recorded = videos.sentences[:12], videos.recorded
    sets = {
        _WORDS: videos.words_of_sentences(run.size(12, quick=3), NOTE),
        _SENTENCES: videos.each(sentences[:6], run.size(6, quick=1), NOTE),
        f"{_SENTENCES}, no B-frames": videos.each(
            sentences[:2], few // 3 or 1, NOTE_WITHOUT_B_FRAMES
        ),
        "Half-second letters, 480p": videos.each(
            recorded("arabic-words", LETTER_PACK)[1::2], 2 * few, Camera(640, 480)
        ),
        "Korean words as recorded, 480p †": spread(recorded("korean-words", "korean"), few),
        "Russian words, 480p †": videos.each(recorded("russian-words", "kazakh"), few, UPRIGHT),
        _FULL_HD: videos.each(sentences[1:3], few // 3 or 1, FULL_HD),
        "Russian words as recorded, 1080p †": recorded("full-size", "kazakh")[:few],
    }
    with run.started(Library) as usual, run.started(Library, exact=True) as exact:
        for library in (usual, exact):
            library.install(run.vocabularies.sentences)
            library.install(run.vocabularies.letters)
        for name, clips in sets.items():
            with run.attempt(name):
                _compare(run, name, clips, usual, exact)
    run.table.notes.append(
        "Times are for a second of video. Each clip goes to stock and to Sonqol in turn. All are"
        " at 30 fps."
    )


def _compare(run: Run, name: str, clips: Sequence[Video], *libraries: Library) -> None:
    for library in libraries:
        library.warm(clips[0])
    stock, ours = [], {library: [] for library in libraries}
    for clip in clips:
        stock.append(stock_cost(run.stock, clip))
        for library, results in ours.items():
            results.append(measure(library.translate(clip), library.pid))
    for results in ours.values():
        found = [word for read, _ in results for word in read.words]
        mostly(found, [word for clip in clips for word in clip.words])

    seconds = sum(clip.seconds for clip in clips)
    row, yardstick = f"{name} ({len(clips)} × {seconds / len(clips):.1f} s)", Cost.total(stock)
    run.table.put(row, "Stock", yardstick.times(1 / seconds))
    for column, results in zip(("Library", "Without bf16"), ours.values(), strict=True):
        cost = Cost.total([cost for _, cost in results])
        ratio = yardstick.cpu_s / cost.cpu_s
        run.table.put(row, column, against(cost.times(1 / seconds), ratio))
        if column == "Library" and name in (_WORDS, _SENTENCES):
            run.target(_label(name), "10×, toward 20×", times(ratio), ratio >= _TIMES_LESS)
        elif name in (_WORDS, _SENTENCES, _FULL_HD):
            label = _label(name) if column == "Library" else f"{_label(name)}, without bf16"
            run.target(label, "reported", times(ratio))


def _label(name: str) -> str:
    return f"Less CPU than stock: {name.lower()}"
