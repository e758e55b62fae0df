"""The fitted weights that turn an encoder's similarities into probabilities."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from sonqol.recognition.track import Floats


@dataclass(frozen=True, eq=False)
class Evidence:
    """What speaks for each shortlisted sign of a gallery, and for none of them."""

    signs: NDArray[np.intp]
    for_signs: Floats
    """`[windows, signs, 2]`: a score from embeddings and warping; log of the examples' count."""
    for_none: Floats
    """A constant, log of the gallery's size, and how much the query resembles signs at large."""
    similarity: Floats
    """Each sign's, by embeddings alone."""
    nearest_examples: NDArray[np.intp]
    """For each sign, the index in `Gallery.examples` of its example nearest to the query."""


class Calibration(BaseModel, frozen=True):
    """One softmax over the shortlist and "none of these"."""

    for_signs: tuple[float, float]
    for_none: tuple[float, float, float]
    typical_match: float
    """The usual similarity of two signers' versions of one sign."""
    typical_mismatch: float
    """The usual similarity of a sign to the nearest of some dozens of other signs."""

    def log_odds(self, evidence: Evidence) -> Floats:
        """`[windows, signs]`, each against the query being no sign of the gallery."""
        return np.asarray(evidence.for_signs @ self.for_signs - evidence.for_none @ self.for_none)

    def vote(self, evidence: Evidence) -> Floats:
        """Each sign's probability, summed over the overlapping windows and scaled back to one."""
        logits = self.log_odds(evidence)
        total = np.logaddexp(0, np.logaddexp.reduce(logits, axis=1, keepdims=True))
        return np.asarray(np.exp(logits - total).mean(axis=0), np.float32)
