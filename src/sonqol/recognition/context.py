"""What is likely before the hands are seen: frequent signs, the signer's habits, word order."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from pydantic import TypeAdapter

from sonqol.domain.signs import PartOfSpeech
from sonqol.packs.example import Origin
from sonqol.recognition.matching.encoder import FOLDER
from sonqol.recognition.matching.gallery import Gallery, Indexes
from sonqol.recognition.track import Floats

type SignCounts = Mapping[str, int]
"""By sign id, how often the signer has sent the sign."""
type Transitions = dict[PartOfSpeech, dict[PartOfSpeech, float]]
"""For a part of speech, how many times likelier than usual each one is as the next."""

TRANSITIONS_PATH = FOLDER / "transitions.json"

_TIER_FREQUENCIES = np.array([np.nan, 1.0, 0.2, 0.06])
"""Relative, by tier."""
_MAX_HISTORY_FACTOR = 4.0
_MAX_GRAMMAR_FACTOR = 1.15
"""Word order only breaks near ties. At 2, it lost right answers in simulated messages."""


def compute_log_priors(gallery: Gallery, signs: Indexes, history: SignCounts) -> Floats:
    """The log of how much more frequent each of `signs` is than the gallery's average sign."""
    frequencies = _TIER_FREQUENCIES[gallery.tiers[signs]]
    for position, sign in enumerate(signs):
        gloss, examples = gallery.signs[sign]
        use_count = history.get(gloss.sign_id or "", 0)
        if use_count or any(example.origin is Origin.PERSONAL for example in examples):
            frequencies[position] = min(np.sqrt(1 + use_count), _MAX_HISTORY_FACTOR)
    return np.asarray(np.log(frequencies / _TIER_FREQUENCIES[gallery.tiers].mean()), np.float32)


def apply_grammar(
    probabilities: Sequence[Floats],
    parts_of_speech: Sequence[Sequence[PartOfSpeech | None]],
    transitions: Transitions,
) -> list[Floats]:
    """Reweight the candidates of consecutive signs by how well they fit their neighbours.

    Each sign's total is kept, so word order never makes "none of these" less likely.
    """
    factors = [np.ones_like(values) for values in probabilities]
    for index in range(1, len(probabilities)):
        rows = [transitions.get(first, {}) if first else {} for first in parts_of_speech[index - 1]]
        ratios = [
            [row.get(second, 1.0) if second else 1.0 for second in parts_of_speech[index]]
            for row in rows
        ]
        excess = np.array(ratios, np.float32) - 1
        factors[index] *= 1 + probabilities[index - 1] @ excess
        factors[index - 1] *= 1 + excess @ probabilities[index]
    reweighted = []
    for values, factor in zip(probabilities, factors, strict=True):
        weighted = values * factor.clip(1 / _MAX_GRAMMAR_FACTOR, _MAX_GRAMMAR_FACTOR)
        reweighted.append(weighted * (values.sum() / max(weighted.sum(), 1e-30)))
    return reweighted


@cache
def load_transitions(sign_language: str) -> Transitions:
    """Empty for a sign language whose word order was not fitted."""
    tables = TypeAdapter(dict[str, Transitions]).validate_json(TRANSITIONS_PATH.read_bytes())
    return tables.get(sign_language, {})
