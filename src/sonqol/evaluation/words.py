"""Accuracy, doubt and unknown-sign rejection on clips of single signs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from sonqol.datasets.clip import Clip
from sonqol.domain.signs import GAP
from sonqol.evaluation.rate import Rate
from sonqol.evaluation.trials import Trial
from sonqol.recognition.decoding import Decoder
from sonqol.recognition.matching.encoder import Encoder
from sonqol.recognition.ranking import KNOWN
from sonqol.recognition.video_model.model import VideoModel

_NEAR_NINE_IN_TEN = (0.85, 0.95)
_KEPT = 0.8


@dataclass(frozen=True, eq=False)
class Answer:
    clip: Clip
    guess: str
    confidence: float
    in_gallery: bool
    rank: float
    """Of the right sign, from 1; infinite when it is not on the shortlist."""

    @classmethod
    def unread(cls, clip: Clip) -> Self:
        """A clip in which no sign was found is a miss, not a clip fewer."""
        return cls(clip, GAP, 0, in_gallery=True, rank=np.inf)


def answers_to(
    encoder: Encoder, trials: Iterable[Trial], video_model: VideoModel | None = None
) -> list[Answer]:
    answers = []
    for trial in trials:
        decoder = Decoder(encoder, trial.gallery, video_model)
        for case, right in trial.queries:
            ranking = decoder.rank_descriptor(case.description)
            ranked = ranking.signs[np.argsort(-ranking.probabilities)].tolist()
            rank = ranked.index(right) + 1 if right in ranked else np.inf
            guess = str(trial.gallery.signs[ranked[0]][0])
            answers.append(
                Answer(case.sample.clip, guess, ranking.confidence, right is not None, rank)
            )
    return answers


def word_rates(answers: Sequence[Answer]) -> dict[str, Rate]:
    """The rates that these answers can show, by name."""
    inside = [answer for answer in answers if answer.in_gallery]
    outside = [answer for answer in answers if not answer.in_gallery]
    right = [answer for answer in inside if answer.rank == 1]
    low, high = _NEAR_NINE_IN_TEN
    rates = {f"top-{n}": Rate.per_clip((a.clip, a.rank <= n) for a in inside) for n in (1, 3, 5)}
    rates["right when shown near 0.9"] = Rate.per_clip(
        (a, a.rank == 1) for a in inside if low <= a.confidence <= high
    )
    rates["right answers kept"] = Rate.per_clip((a.clip, a.confidence >= KNOWN) for a in right)
    rates["left-out signs called unknown"] = Rate.per_clip(
        (a.clip, a.confidence < KNOWN) for a in outside
    )
    if right:
        bar = np.quantile([answer.confidence for answer in right], 1 - _KEPT)
        rates["the same, with 80% of right answers kept"] = Rate.per_clip(
            (a.clip, a.confidence < bar) for a in outside
        )
    return {name: rate for name, rate in rates.items() if rate is not None}


def unsplit_rate(encoder: Encoder, trial: Trial) -> Rate | None:
    """How often the whole reading of a one-sign clip is one sign."""
    return Rate.per_clip(
        (case, len(Decoder(encoder, trial.gallery).read_track(case.sample.example.track)) == 1)
        for case, _ in trial.queries
    )
