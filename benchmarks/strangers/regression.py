"""Fits a softmax over shortlisted signs and "none of these", by Newton's method."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Observation:
    """One query against one gallery. Each array has a value for each shortlisted sign."""

    features: dict[str, np.ndarray]
    log_priors: np.ndarray
    is_right: np.ndarray
    weight: float


def fit_weights(observations, prior_weights, penalty, minima):
    """Maximum likelihood, with an L2 `penalty` on the distance from `prior_weights`, by name.

    A weight that falls below its entry in `minima` is held there, and the rest are fitted again.
    """
    held = {}
    while True:
        penalties = np.array([1e7 if name in held else penalty for name in prior_weights])
        weights = _minimize_loss(observations, prior_weights | held, penalties)
        too_low = {name: low for name, low in minima.items() if weights.get(name, low) < low}
        if too_low.keys() <= held.keys():
            return weights
        held |= too_low


def _minimize_loss(observations, prior_weights, penalties):
    names = list(prior_weights)
    # The last column of each row is "none", whose features and offset are zero.
    width = 1 + max(len(one.is_right) for one in observations)
    features = np.zeros((len(observations), width, len(names)))
    offsets = np.full((len(observations), width), -np.inf)
    targets = np.zeros(offsets.shape, bool)
    for row, one in enumerate(observations):
        count = len(one.is_right)
        features[row, :count] = np.stack([one.features[name] for name in names], axis=1)
        offsets[row, :count], offsets[row, -1] = one.log_priors, 0
        targets[row, :count], targets[row, -1] = one.is_right, not one.is_right.any()
    row_weights = np.array([one.weight for one in observations])
    prior = np.array(list(prior_weights.values()), float)

    def compute_loss(weights):
        logits = features @ weights + offsets
        probabilities = np.exp(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True))
        likelihoods = (probabilities * targets).sum(axis=1) + 1e-300
        loss = penalties @ np.square(weights - prior) / 2 - row_weights @ np.log(likelihoods)
        return loss, probabilities, probabilities * targets / likelihoods[:, None]

    weights = prior
    loss, probabilities, posteriors = compute_loss(weights)
    for _ in range(100):
        centred = features - np.einsum("rs,rsf->rf", probabilities, features)[:, None]
        flat = centred.reshape(-1, len(names))
        gradient = (
            penalties * (weights - prior) - (row_weights[:, None] * posteriors).ravel() @ flat
        )
        hessian = (flat.T * (row_weights[:, None] * probabilities).ravel()) @ flat
        step = np.linalg.solve(hessian + np.diag(penalties), gradient)
        while (result := compute_loss(weights - step))[0] > loss + 1e-9:
            step /= 2
        weights, improvement = weights - step, loss - result[0]
        loss, probabilities, posteriors = result
        if improvement < 1e-4:
            break
    return dict(zip(names, weights.round(3).tolist(), strict=True))
