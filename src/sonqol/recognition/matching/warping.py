"""Dynamic time warping of shaped features, against many examples at once."""

import numpy as np

from sonqol.recognition.features import vectors as columns
from sonqol.recognition.track import Floats

_WEIGHTS = np.zeros(columns.FEATURES, np.float32)
_WEIGHTS[columns.SHAPE] = 0.25
_WEIGHTS[columns.BONES] = 0.45
_WEIGHTS[columns.SPANS] = 0.6
_WEIGHTS[columns.PLACE] = 0.6
_WEIGHTS[columns.MOVEMENT] = 1.2
_WEIGHTS[columns.PAIR] = 0.3

_SECOND_HAND = 0.5
_LOOSE_ENDS = 2
"""Steps at either end of an example that a query may leave out."""


def weighted(features: Floats) -> Floats:
    return np.asarray(features[..., _WEIGHTS > 0] * _WEIGHTS[_WEIGHTS > 0])


def select_columns(steps: Floats, feature_columns: slice) -> Floats:
    """The part of `weighted` steps that came from `feature_columns` of the shaped features."""
    is_selected = np.zeros(columns.FEATURES, bool)
    is_selected[feature_columns] = True
    return steps[..., is_selected[_WEIGHTS > 0]]


def warped_distances(query: Floats, examples: Floats) -> Floats:
    """The mean cost per step to each example, signed with either hand.

    Both are `weighted`, and each example has its leading hand first.
    """
    costs = _step_costs(np.stack([query, columns.swapped(query)])[:, None], examples)
    totals = _accumulated(costs)[..., -1, -_LOOSE_ENDS - 1 :]
    return np.asarray(totals.min(axis=(0, -1)) / len(query))


def warping_path(query: Floats, example: Floats) -> tuple[float, list[int]]:
    """The total cost, and the example's step for each of the query's."""
    totals = _accumulated(_step_costs(query, example))
    first, last = len(example) - _LOOSE_ENDS - 1, len(example) - 1
    path = []
    for row in totals[::-1]:
        last = first + int(row[first : last + 1].argmin())
        first = max(last - 2, 0)
        path.append(last)
    return float(totals[-1, path[0]]), path[::-1]


def _accumulated(costs: Floats) -> Floats:
    totals = costs.copy()
    totals[..., 0, _LOOSE_ENDS + 1 :] = np.inf
    # Each query step holds, advances or skips one example step, so a row needs only the last.
    for step in range(1, costs.shape[-2]):
        before = totals[..., step - 1, :]
        best = before.copy()
        np.minimum(best[..., 1:], before[..., :-1], out=best[..., 1:])
        np.minimum(best[..., 2:], before[..., :-2], out=best[..., 2:])
        totals[..., step, :] += best
    return totals


def _step_costs(first: Floats, second: Floats) -> Floats:
    """`[..., first's steps, second's steps]` for two `[..., steps, 2, features]`."""
    rows, others = first.swapaxes(-3, -2), second.swapaxes(-3, -2)
    squares = (rows**2).sum(axis=-1)[..., None] + (others**2).sum(axis=-1)[..., None, :]
    per_hand = np.sqrt((squares - 2 * rows @ others.swapaxes(-1, -2)).clip(0))
    return np.asarray(per_hand[..., 0, :, :] + _SECOND_HAND * per_hand[..., 1, :, :])
