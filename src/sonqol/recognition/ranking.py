"""One span's candidates, and the rules for when a sign is written and when it is sure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from sonqol.domain.signs import DOUBTFUL, Candidate, Sign
from sonqol.recognition.context import SignCounts, compute_log_priors
from sonqol.recognition.matching.fusion import SignScores, compute_probabilities
from sonqol.recognition.matching.gallery import Gallery, Indexes
from sonqol.recognition.segmentation.tiling import Span
from sonqol.recognition.track import Floats

KNOWN = 0.6
"""Below this a sign is a gap, since a wrong word does more harm than a tap to fill one."""
CANDIDATE_COUNT = 5

_MAX_DOUBTFUL_CONFIDENCE = DOUBTFUL - 0.01


@dataclass(frozen=True, eq=False)
class Ranking:
    """The shortlisted signs of one span, as indexes into `gallery`."""

    gallery: Gallery
    signs: Indexes
    probabilities: Floats
    """With context."""
    visual_probabilities: Floats
    """From the hands and the video alone. Only these can make a sign sure."""

    @classmethod
    def from_scores(cls, gallery: Gallery, scores: SignScores, history: SignCounts) -> Self:
        log_priors = compute_log_priors(gallery, scores.signs, history)
        with_priors = compute_probabilities(scores.log_odds + log_priors)
        return cls(gallery, scores.signs, with_priors, compute_probabilities(scores.log_odds))

    @property
    def best_sign(self) -> int:
        return int(self.signs[self.probabilities.argmax()])

    @property
    def confidence(self) -> float:
        return self.list_candidates(1)[0].confidence

    def with_sign(self, sign: int, probability: float, visual_probability: float) -> Self:
        """Give `sign` at least these probabilities, at the expense of the others."""
        others = self.signs != sign

        def update(values: Floats, minimum: float) -> Floats:
            old = float(values[~others].sum())
            new = max(old, minimum)
            return np.append(values[others] * (1 - new) / max(1 - old, 1e-9), np.float32(new))

        return replace(
            self,
            signs=np.append(self.signs[others], sign),
            probabilities=update(self.probabilities, probability),
            visual_probabilities=update(self.visual_probabilities, visual_probability),
        )

    def list_candidates(self, count: int = CANDIDATE_COUNT) -> list[Candidate]:
        """The likeliest first. What their confidences lack of 1 is the chance of another."""
        candidates = []
        for position in np.argsort(-self.probabilities)[:count]:
            sign, confidence = self.signs[position], float(self.probabilities[position])
            notation_only = self.gallery.is_notation_only(sign)
            if notation_only or self.visual_probabilities[position] < DOUBTFUL:
                confidence = min(confidence, _MAX_DOUBTFUL_CONFIDENCE)
            gloss, _ = self.gallery.signs[sign]
            candidates.append(Candidate.from_gloss(gloss, confidence, notation_only=notation_only))
        return candidates


def create_sign(span: Span, candidates: Sequence[Candidate]) -> Sign:
    best, *alternatives = candidates
    return Sign(
        *span,
        best.words,
        best.confidence,
        best.confidence >= KNOWN,
        tuple(alternatives),
        best.part_of_speech,
        best.sign_id,
        best.notation_only,
    )


def discount_sign(sign: Sign, pack_probability: float) -> Sign:
    """A sign read with a pack that has only `pack_probability` of being the right one."""
    candidates = [replace(c, confidence=c.confidence * pack_probability) for c in sign.candidates]
    return create_sign((sign.start, sign.end), candidates)
