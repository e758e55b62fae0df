"""A sign recipe from samples to a network, with how it and the default read held-out clips."""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch

from sonqol.datasets.clip import Sample
from sonqol.domain.errors import InvalidInputError
from sonqol.evaluation.trials import cases_of, trial_of
from sonqol.evaluation.words import answers_to
from sonqol.packs.pack import Pack, PackEntry
from sonqol.recognition.classifiers.config import ClassifierConfig, Trained, Training
from sonqol.recognition.classifiers.cues import watch
from sonqol.recognition.classifiers.features import sequence, windows
from sonqol.recognition.classifiers.moments import Signing
from sonqol.recognition.classifiers.network import SignNetwork, check_network
from sonqol.recognition.classifiers.reader import vote
from sonqol.recognition.matching.descriptor import VOTING_WINDOWS
from sonqol.recognition.matching.encoder import Encoder
from sonqol.training.export import checked_onnx
from sonqol.training.loop import Checkpoint, History, OnStep, fit
from sonqol.training.report import Outcome
from sonqol.training.signs.learning import METHODS, Labelled, sign_learner
from sonqol.training.splits import Split

_LONG_SIGN_PERCENTILE = 90


@dataclass(frozen=True)
class Plan:
    design: ClassifierConfig
    epochs: int
    seed: int = 0
    augment: bool = True


@dataclass(frozen=True, eq=False)
class Result:
    onnx: bytes
    onnx_difference: float
    history: History
    outcomes: list[Outcome]


def with_samples(pack: Pack, samples: Sequence[Sample]) -> Pack:
    return pack.with_entries(PackEntry(sample.clip.gloss, (sample.example,)) for sample in samples)


def watched(samples: Sequence[Sample], cues: Collection[str | int]) -> Iterator[Sample]:
    for sample in samples:
        assert isinstance(sample.clip.source, Path)
        track = watch(sample.clip.source, sample.example.track, cues)
        yield Sample(sample.clip, replace(sample.example, track=track))


def train(
    plan: Plan,
    pack: Pack,
    split: Split,
    on_step: OnStep = lambda *_: None,
    checkpoint: Path | None = None,
) -> Result:
    """A network for the signs of `pack`. It is measured as it will be served, from its ONNX."""
    if len(pack.entries) < 2 or not split.learned:
        raise InvalidInputError("Training needs clips of at least two signs to learn from.")
    learned, held_out = (_labelled(plan.design, pack, part) for part in split[:2])
    method = METHODS[plan.design.recipe]
    if not plan.augment:
        method = replace(method, augment=None)
    network, history = fit(
        lambda: sign_learner(method, len(pack.entries), learned, held_out),
        plan.epochs,
        plan.seed,
        on_step,
        Checkpoint(checkpoint, _identity(plan, pack, [*learned, *held_out]))
        if checkpoint
        else None,
    )
    example = torch.from_numpy(windows(learned[0][0], VOTING_WINDOWS))
    onnx, difference = checked_onnx(network, example)
    served, words = SignNetwork(onnx), [str(entry.gloss) for entry in pack.entries]
    outcomes = [(words[sign], words[vote(served, frames).argmax()]) for frames, sign in held_out]
    return Result(onnx, difference, history, outcomes)


def trained_pack(
    pack: Pack, design: ClassifierConfig, onnx: bytes, outcomes: Sequence[Outcome]
) -> Pack:
    lengths = [one.end - one.start for entry in pack.entries for one in entry.examples]
    training = Training(
        design=design,
        examples=tuple(len(entry.examples) for entry in pack.entries),
        # Laplace's rule: a half when nothing was held out, and never certainty.
        trust=(sum(truth == read for truth, read in outcomes) + 1) / (len(outcomes) + 2),
        sign_seconds=float(np.percentile(lengths, _LONG_SIGN_PERCENTILE).clip(0.1, 10)),
    )
    check_network(trained := Trained(training, onnx))
    return replace(pack, inventory=replace(pack.inventory, trained=trained))


def default_outcomes(encoder: Encoder, split: Split) -> list[Outcome]:
    """How the default matcher reads the held-out clips, with the learned ones as examples."""
    if not split.held_out:
        return []
    trial = trial_of(cases_of(encoder, split.learned), cases_of(encoder, split.held_out))
    return [(str(one.clip.gloss), one.guess) for one in answers_to(encoder, [trial])]


def _labelled(design: ClassifierConfig, pack: Pack, samples: Sequence[Sample]) -> list[Labelled]:
    indexes = {sign_id: index for index, sign_id in enumerate(pack.inventory.signs)}
    signs, labelled = {}, []
    for sample in samples:
        example, words = sample.example, str(sample.clip.gloss)
        if words not in signs:
            signs[words] = indexes[pack.lexicon.derive_id(sample.clip.gloss)]
        frames = sequence(Signing(example.track, design), (example.start, example.end))
        labelled.append((frames, signs[words]))
    return labelled


def _identity(plan: Plan, pack: Pack, labelled: Sequence[Labelled]) -> str:
    """All but the number of epochs, so that a finished run can be given more."""
    digest = hashlib.sha256(repr((replace(plan, epochs=0), len(pack.entries))).encode())
    for frames, sign in labelled:
        digest.update(frames.tobytes() + str(sign).encode())
    return digest.hexdigest()
