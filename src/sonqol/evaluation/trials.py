"""Draws galleries from described samples, and the queries that may fairly be put to each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from sonqol.datasets.clip import Sample
from sonqol.domain.signs import Gloss
from sonqol.recognition.matching.descriptor import SignDescriptor, describe_examples
from sonqol.recognition.matching.encoder import Encoder
from sonqol.recognition.matching.gallery import Gallery

_LEFT_OUT_FOLDS = 5


@dataclass(frozen=True, eq=False)
class Case:
    """A sample, described. The same word in another source is another sign."""

    sample: Sample
    source: str
    description: SignDescriptor

    @property
    def sign(self) -> tuple[str, tuple[str, ...]]:
        return self.source, self.sample.clip.gloss.words

    @property
    def signer(self) -> object:
        """With no signer given, each clip counts as its own."""
        return self.sample.clip.signer or self


@dataclass(frozen=True, eq=False)
class Trial:
    """Queries with the place of their sign in the gallery, or `None` where it is not there."""

    gallery: Gallery
    queries: Sequence[tuple[Case, int | None]]


def cases_of(encoder: Encoder, samples: Sequence[Sample], source: str = "") -> list[Case]:
    described = describe_examples(encoder, (sample.example for sample in samples))
    return [Case(sample, source, next(described)) for sample in samples]


def trial_of(examples: Sequence[Case], queries: Sequence[Case]) -> Trial:
    signs = _by_sign(examples)
    places = {sign: place for place, sign in enumerate(signs)}
    gallery = Gallery([(Gloss(s[1]), [c.description for c in cases]) for s, cases in signs.items()])
    return Trial(gallery, [(case, places.get(case.sign)) for case in queries])


def other_signer_trials(
    cases: Sequence[Case], *, draws: int, examples: int = 1, seed: int = 0
) -> Iterator[Trial]:
    """Each draw picks examples at random, and asks about every clip by none of their signers.

    It also takes a fifth of the signs out of that gallery, and asks about those.
    """
    random = np.random.default_rng(seed)
    signs = _by_sign(cases)
    folds = dict(zip(signs, random.permutation(len(signs)) % _LEFT_OUT_FOLDS, strict=True))
    for draw in range(draws):
        chosen = [
            group[place]
            for group in signs.values()
            for place in random.permutation(len(group))[:examples]
        ]
        taken = {(case.sign, case.signer) for case in chosen}
        queries = [case for case in cases if (case.sign, case.signer) not in taken]
        yield trial_of(chosen, queries)
        out = {sign for sign, fold in folds.items() if fold == draw % _LEFT_OUT_FOLDS}
        if kept := [case for case in chosen if case.sign not in out]:
            yield trial_of(kept, [case for case in queries if case.sign in out])


def official_trial(cases: Sequence[Case]) -> Trial:
    """Every clip outside the `test` split is an example."""
    return trial_of(
        [case for case in cases if case.sample.clip.split != "test"],
        [case for case in cases if case.sample.clip.split == "test"],
    )


def pack_trial(gallery: Gallery, cases: Sequence[Case]) -> Trial:
    """A clip belongs to the pack's sign that has its first word."""
    places: dict[str, int] = {}
    for place, (gloss, _) in enumerate(gallery.signs):
        for word in gloss.words:
            places.setdefault(word.casefold(), place)
    return Trial(gallery, [(case, places.get(case.sign[1][0].casefold())) for case in cases])


def _by_sign(cases: Sequence[Case]) -> dict[tuple[str, tuple[str, ...]], list[Case]]:
    signs = defaultdict(list)
    for case in cases:
        signs[case.sign].append(case)
    return signs
