"""How far one tracker's hands agree with another's."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sonqol.datasets.clip import Sample
from sonqol.domain.errors import VideoError
from sonqol.recognition.track import HAND_POINTS, Floats, Track
from sonqol.training.report import Outcome

_SAME_PLACE = 0.5
"""A found hand is the labelled one if its keypoints are this near on average, in hand sizes."""


@dataclass(frozen=True)
class Agreement:
    """For each side of each look, whether there is a hand and whether it was found."""

    outcomes: list[Outcome]
    errors: list[float]
    """Each found hand's mean keypoint distance, over the longer side of the true one's box."""


def agreement_on(samples: Sequence[Sample], track: Callable[[Path], Track]) -> Agreement:
    def tracked(sample: Sample) -> Track | None:
        assert isinstance(sample.clip.source, Path)
        try:
            return track(sample.clip.source)
        except VideoError:
            return None

    return agreement((sample.example.track, tracked(sample)) for sample in samples)


def agreement(true_and_found: Iterable[tuple[Track, Track | None]]) -> Agreement:
    """Judged at the looks that both tracks have."""
    outcomes, errors = [], []
    nothing = np.full((2, HAND_POINTS, 3), np.nan, np.float32)
    for truth, track in true_and_found:
        for time, hands in zip(truth.times, truth.hands, strict=True):
            for found in track.between(time, time).hands[:1] if track else [nothing]:
                for true, own in zip(hands[..., :2], found[..., :2], strict=True):
                    error = np.linalg.norm(true - own, axis=-1).mean() / np.ptp(true, axis=0).max()
                    read = "misplaced hand" if error > _SAME_PLACE else _label(own)
                    outcomes.append((_label(true), read))
                    errors += [float(error)] if error <= _SAME_PLACE else []
    return Agreement(outcomes, errors)


def _label(hand: Floats) -> str:
    return "no hand" if np.isnan(hand[0, 0]) else "hand"
