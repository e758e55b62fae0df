"""Fits the probabilities of an encoder, on signs that it never learned."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch

from sonqol.evaluation.trials import Case, Trial, other_signer_trials
from sonqol.recognition.matching.calibration import Calibration
from sonqol.recognition.matching.descriptor import VOTING_WINDOWS
from sonqol.recognition.matching.gallery import SHORTLIST

UNFITTED = Calibration(for_signs=(1, 0), for_none=(0, 0, 0), typical_match=1, typical_mismatch=0)

_PACK_SIZES = (6, 15, 40, 150)
_EXAMPLES = (1, 1, 3)
_QUERIES_PER_SETTING = 900
_OUTSIDE_SHARE = 0.15
"""How many of the signs in real messages are taken to be outside the pack."""
_OTHER_VARIANT = 0.1
"""How often two clips with one label are different signs, so that "none" is the true answer."""


def fit_calibration(sets: Sequence[Sequence[Case]]) -> Calibration:
    """Maximum likelihood over packs of several sizes, with one example a sign and with more."""
    asked = [
        (trial.gallery.evidence(case.description), right)
        for cases in sets
        for trial in _trials(cases)
        for case, right in trial.queries
    ]
    cues = np.zeros((len(asked), len(VOTING_WINDOWS), SHORTLIST, 2))
    similarity = np.zeros((len(asked), SHORTLIST))
    listed, correct = np.zeros((2, len(asked), SHORTLIST), bool)
    for row, (evidence, right) in enumerate(asked):
        count = len(evidence.signs)
        cues[row, :, :count] = evidence.for_signs
        similarity[row, :count] = evidence.similarity
        listed[row, :count] = True
        correct[row, :count] = evidence.signs == right
    outside = np.array([right is None for _, right in asked])
    weights = np.where(
        outside, _OUTSIDE_SHARE / outside.sum(), (1 - _OUTSIDE_SHARE) / sum(~outside)
    )

    score, examples, constant, size, crowding = _most_likely(
        *map(torch.tensor, (cues, np.array([e.for_none for e, _ in asked], float))),
        *map(torch.tensor, (listed, correct, weights)),
    )
    return Calibration(
        for_signs=(score, examples),
        for_none=(constant, size, crowding),
        typical_match=round(np.median(similarity[correct]), 3),
        typical_mismatch=round(np.median(similarity[outside].max(axis=1)), 3),
    )


def _trials(cases: Sequence[Case]) -> Iterator[Trial]:
    random = np.random.default_rng(0)
    signs = list(dict.fromkeys(case.sign for case in cases))
    for size in sorted({min(size, len(signs)) for size in _PACK_SIZES}):
        for examples in _EXAMPLES:
            asked = 0
            for seed in random.integers(1 << 30, size=100):
                pack = {signs[place] for place in random.permutation(len(signs))[:size]}
                among = [case for case in cases if case.sign in pack]
                for trial in other_signer_trials(among, draws=1, examples=examples, seed=seed):
                    asked += len(trial.queries)
                    yield trial
                if asked >= _QUERIES_PER_SETTING:
                    break


def _most_likely(
    cues: torch.Tensor,
    for_none: torch.Tensor,
    listed: torch.Tensor,
    correct: torch.Tensor,
    weights: torch.Tensor,
) -> list[float]:
    fitted = torch.tensor([10.0, 0, 0, 0, 0], dtype=torch.double, requires_grad=True)
    optimiser = torch.optim.LBFGS([fitted], max_iter=200, line_search_fn="strong_wolfe")
    none_counts = torch.where(correct.any(dim=1), _OTHER_VARIANT, 1.0)

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        logits = cues @ fitted[:2] - (for_none @ fitted[2:])[:, None, None]
        logits = logits.masked_fill(~listed[:, None], -torch.inf)
        votes = torch.nn.functional.pad(logits, (0, 1)).softmax(dim=-1).mean(dim=1)
        likelihood = (votes[:, :-1] * correct).sum(dim=1) + votes[:, -1] * none_counts
        # The slight pull to zero keeps a tiny, perfectly separable set from giving certainty.
        value = -(weights * likelihood.log()).sum() + 1e-5 * fitted.square().sum()
        torch.autograd.backward(value)
        return value

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    return [round(weight, 3) for weight in fitted.tolist()]
