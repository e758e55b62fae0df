"""The tracker against stock MediaPipe Holistic: hands found, and word accuracy."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.stock import FOLDER, Stock
from sonqol.datasets.clip import Sample
from sonqol.datasets.landmarks import Filming
from sonqol.datasets.samples import TrackFile, find_samples, list_clips
from sonqol.evaluation.rate import Rate
from sonqol.evaluation.trials import Case, Trial, cases_of, other_signer_trials
from sonqol.evaluation.words import answers_to
from sonqol.recognition.recognizer import Recognizer
from sonqol.recognition.track import Track
from sonqol.service.engines import create_recognizer
from sonqol.settings import Settings

WORD_SETS = ("american-words", "korean-words", "german-words")
_DRAWS = 30


def hand_counts(ours: Track, stock: Track) -> list[int]:
    """Stock's hands at our looks; of those, ours has on that side, and in that place; our extra."""
    nearest = np.abs(stock.times - ours.times[:, None]).argmin(axis=1)
    theirs, seen = stock.hands[nearest][..., :2], stock.hand_seen[nearest]
    radius = np.linalg.norm(theirs - theirs.mean(2, keepdims=True), axis=-1).mean(-1)
    apart = np.linalg.norm(theirs[:, :, None] - ours.hands[:, None, ..., :2], axis=-1).mean(-1)
    in_place = (apart < radius[..., None]).any(-1)
    return [int(m.sum()) for m in (seen, seen & ours.hand_seen, in_place, ours.hand_seen & ~seen)]


def cases_from(recognizer: Recognizer, video: Path, track: TrackFile) -> list[Case]:
    cases = []
    for name in WORD_SETS:
        found = find_samples(list_clips(video / name, Filming(30, 1)), track)
        cases += cases_of(recognizer.encoder, [s for s in found if isinstance(s, Sample)], name)
    return cases


def trials_of(cases: Sequence[Case]) -> list[Trial]:
    trials = other_signer_trials(cases, draws=_DRAWS)
    return [trial for trial in trials if all(right is not None for _, right in trial.queries)]


def source_of(case: Case) -> object:
    return case.sample.clip.source


def accuracy(video: Path, stock: Stock, recognizer: Recognizer) -> None:
    ours = recognizer.remembered_track
    clips = [clip for name in WORD_SETS for clip in sorted((video / name).glob("*.mp4"))]
    total, same_side, in_place, extra = np.sum(
        [hand_counts(ours(clip), stock.track(clip)) for clip in clips], 0
    )
    print(f"\nOf {total} hands that stock finds in {len(clips)} clips, at the frames we look at:")
    print(f"we have one on that side for {same_side / total:.1%}", end=", ")
    print(f"one in that place for {in_place / total:.1%}, and {extra / total:.1%} more")

    cases = {
        "stock": cases_from(recognizer, video, stock.track),
        "ours": cases_from(recognizer, video, ours),
    }
    # The same clips on both sides give both the same galleries and questions.
    shared = set.intersection(*(set(map(source_of, some)) for some in cases.values()))
    print(f"One example by another signer, on the {len(shared)} clips where both find a sign:")
    for name, some in cases.items():
        trials = trials_of([case for case in some if source_of(case) in shared])
        answers = answers_to(recognizer.encoder, trials)
        top = [Rate.per_clip((a.clip, a.rank <= n) for a in answers) for n in (1, 3)]
        print(f"{name}: top-1 {top[0]}, top-3 {top[1]}; no sign in {len(clips) - len(some)} clips")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default="../shared/data", help="the recordings")
    parser.add_argument("--stock", type=Path, default=FOLDER, help="keeps stock's environment")
    options = parser.parse_args()
    accuracy(options.data.resolve() / "video", Stock(options.stock), create_recognizer(Settings()))
