"""Teaches the network to tell signs apart, and whole signs from other movement."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from sonqol.datasets.clip import Sample
from sonqol.recognition.features.body import in_body_units
from sonqol.recognition.features.vectors import first_hand_leads, shaped_features, swapped
from sonqol.training.encoder.batches import Windows
from sonqol.training.encoder.network import SignClassifier, SignEncoder
from sonqol.training.loop import Learner, device, low_precision

Batch = tuple[Tensor, Tensor]

BATCH = 256
_NON_SIGNS = 32
_RATE = 8e-3
_WEIGHT_DECAY = 0.2
_WARM_UP_STEPS = 30
_COSINE_SCALE = 11.0


def encoder_learner(samples: Sequence[Sample], epochs: int) -> Learner[Batch]:
    windows = Windows([in_body_units(sample.example.track) for sample in samples])
    signs, labels = np.unique([str(sample.clip.gloss) for sample in samples], return_inverse=True)
    network = SignClassifier(len(signs))
    steps_an_epoch = -(-len(samples) // BATCH)

    def batches(random: np.random.Generator) -> Iterator[Batch]:
        windows.random = random
        for clips in np.resize(random.permutation(len(samples)), (steps_an_epoch, BATCH)):
            drawn = (windows.signs(clips), windows.non_signs(_NON_SIGNS))
            features = np.concatenate([shaped_features(hands) for hands in drawn])
            # Serving puts the leading hand first; a few mistakes teach the network to bear them.
            turned = random.random(len(features)) > first_hand_leads(features).clip(0.03, 0.97)
            features[turned] = swapped(features[turned])
            yield torch.from_numpy(features), torch.from_numpy(labels[clips])

    def rate(done: int) -> float:
        return min((done + 1) / _WARM_UP_STEPS, 1, (1 - done / (steps_an_epoch * epochs)) / 0.7)

    optimisers = _optimisers(network.encoder, network.centres)
    schedules = [torch.optim.lr_scheduler.LambdaLR(optimiser, rate) for optimiser in optimisers]
    return Learner(network, batches, partial(_loss, network), optimisers, schedules)


def _optimisers(encoder: SignEncoder, centres: Tensor) -> list[torch.optim.Optimizer]:
    """Muon for the large matrices, since it needs far fewer steps than Adam."""
    matrices: list[Tensor] = []
    others: list[Tensor] = []
    for weights in encoder.parameters():
        is_matrix = weights.ndim == 2 and min(weights.shape) >= 100
        (matrices if is_matrix else others).append(weights)
    groups = [{"params": others, "weight_decay": 0.01}, {"params": [centres], "lr": 2 * _RATE}]
    return [
        torch.optim.AdamW(groups, _RATE, weight_decay=_WEIGHT_DECAY, fused=True),
        torch.optim.Muon(matrices, _RATE, _WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
    ]


def _loss(network: SignClassifier, batch: Batch) -> Tensor:
    features, labels = (part.to(device()) for part in batch)
    with low_precision():
        embeddings, wholeness = network.encoder(features)
        cosines = embeddings[:BATCH] @ functional.normalize(network.centres).T
    naming = functional.cross_entropy(cosines.float() * _COSINE_SCALE, labels, label_smoothing=0.05)
    whole, broken = functional.softplus(-wholeness[:BATCH]), functional.softplus(wholeness[BATCH:])
    return naming + (whole.mean() + broken.mean()) / 4
