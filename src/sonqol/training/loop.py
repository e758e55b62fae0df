"""The one training loop: seeded, resumable, and on a GPU if there is one."""

import io
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.lr_scheduler import LRScheduler, ReduceLROnPlateau

from sonqol.domain.errors import InvalidInputError
from sonqol.files import write_atomically
from sonqol.inference.runtime import has_bf16

History = list[dict[str, float]]
"""For each epoch: its mean `loss`, its CPU `seconds`, and whatever the learner measured."""
OnStep = Callable[[int, float], None]
"""Told the number of whole epochs done, and the latest loss."""

_SAVE_EVERY_SECONDS = 20


@dataclass(frozen=True)
class Learner[Batch]:
    """A network and how it learns. Every parameter that is trained must be inside `network`."""

    network: nn.Module
    batches: Callable[[np.random.Generator], Iterable[Batch]]
    """One epoch's batches. All of their randomness must come from the generator."""
    loss: Callable[[Batch], Tensor]
    """It moves the batch to `device()`, and runs the network under `low_precision()`."""
    optimisers: Sequence[torch.optim.Optimizer]
    schedules: Sequence[LRScheduler] = ()
    """Stepped with each batch, except that a plateau schedule is told each epoch's loss."""
    longest_gradient: float | None = None
    measure: Callable[[], dict[str, float]] = dict


@dataclass(frozen=True)
class Checkpoint:
    """Where a run is saved. Only a run with the same `identity` carries on from it."""

    path: Path
    identity: str


@cache
def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def low_precision() -> torch.autocast:
    enabled = torch.cuda.is_bf16_supported() if device().type == "cuda" else has_bf16()
    return torch.autocast(device().type, torch.bfloat16, enabled=enabled)


def fit(
    make_learner: Callable[[], Learner[Any]],
    epochs: int,
    seed: int,
    on_step: OnStep = lambda *_: None,
    checkpoint: Checkpoint | None = None,
) -> tuple[nn.Module, History]:
    """The trained network, on the CPU. A resumed run ends as an unbroken one would."""
    # One thread, so that a seed gives the same network whatever the number of cores.
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    learner = make_learner()
    learner.network.to(device())
    history = _resume(learner, checkpoint, epochs) if checkpoint else []
    saved_at = time.monotonic()
    for epoch in range(len(history), epochs):
        began = time.process_time()
        loss = _run_epoch(learner, np.random.default_rng([seed, epoch]), epoch, on_step)
        seconds = time.process_time() - began
        learner.network.eval()
        with torch.no_grad():
            history.append({"loss": loss, "seconds": seconds} | learner.measure())
        on_step(epoch + 1, loss)
        is_due = time.monotonic() - saved_at > _SAVE_EVERY_SECONDS
        if checkpoint and (is_due or epoch in (0, epochs - 1)):
            _save(learner, checkpoint, history)
            saved_at = time.monotonic()
    return learner.network.cpu().eval(), history


def _run_epoch(
    learner: Learner[Any], random: np.random.Generator, epoch: int, on_step: OnStep
) -> float:
    torch.manual_seed(int(random.integers(1 << 62)))
    learner.network.train()
    losses = []
    for batch in learner.batches(random):
        loss = learner.loss(batch)
        if not loss.isfinite():
            raise InvalidInputError(f"Training diverged in epoch {epoch + 1}. Try another --seed.")
        torch.autograd.backward(loss)
        if learner.longest_gradient is not None:
            nn.utils.clip_grad_norm_(learner.network.parameters(), learner.longest_gradient)
        for optimiser in learner.optimisers:
            optimiser.step()
            optimiser.zero_grad()
        for schedule in learner.schedules:
            if not isinstance(schedule, ReduceLROnPlateau):
                schedule.step()
        losses.append(loss.item())
        on_step(epoch, losses[-1])
    mean = float(np.mean(losses))
    for schedule in learner.schedules:
        if isinstance(schedule, ReduceLROnPlateau):
            schedule.step(mean)
    return mean


def _stateful(learner: Learner[Any]) -> list[Any]:
    return [learner.network, *learner.optimisers, *learner.schedules]


def _save(learner: Learner[Any], checkpoint: Checkpoint, history: History) -> None:
    states = [part.state_dict() for part in _stateful(learner)]
    stream = io.BytesIO()
    torch.save({"identity": checkpoint.identity, "history": history, "states": states}, stream)
    write_atomically(checkpoint.path, stream.getvalue())


def _resume(learner: Learner[Any], checkpoint: Checkpoint, epochs: int) -> History:
    if not checkpoint.path.exists():
        return []
    saved = torch.load(checkpoint.path, map_location="cpu", weights_only=True)
    history: History = saved["history"]
    if saved["identity"] != checkpoint.identity or len(history) > epochs:
        return []
    for part, state in zip(_stateful(learner), saved["states"], strict=True):
        part.load_state_dict(state)
    return history
