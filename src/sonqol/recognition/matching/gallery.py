"""A pack's described examples, shortlisted by embedding and then compared closely."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from sonqol.domain.signs import Gloss
from sonqol.packs.example import Origin
from sonqol.packs.inventory import DEFAULT_TRAITS, SignTraits
from sonqol.recognition.matching.calibration import Evidence
from sonqol.recognition.matching.descriptor import VOTING_WINDOWS, SignDescriptor
from sonqol.recognition.matching.encoder import unit
from sonqol.recognition.matching.warping import warped_distances
from sonqol.recognition.track import Floats
from sonqol.recognition.video_model.projection import project_embeddings

SHORTLIST = 12
_NEAREST_EXAMPLES = 12
_WARPED_EXAMPLES = 3
_VARIANT_SHARPNESS = 6.0
_WARPING_SHARE = 0.4

type Indexes = NDArray[np.intp]


class _ExampleBlock:
    """The matrices of consecutive examples. Every user's gallery shares the pack's block."""

    def __init__(self, examples: Sequence[SignDescriptor]) -> None:
        self._examples = examples
        self.embeddings = _average_windows(examples)

    def compare_video(self, query: Floats) -> Floats:
        """Each example's similarity to the projected `query`. NaN where it has no embedding."""
        similarities = np.full(len(self._examples), np.nan, np.float32)
        indexes, embeddings = self._video_embeddings
        if indexes:
            similarities[indexes] = embeddings @ query
        return similarities

    @cached_property
    def _video_embeddings(self) -> tuple[list[int], Floats]:
        stored = {
            index: example.video_embedding
            for index, example in enumerate(self._examples)
            if example.video_embedding is not None
        }
        embeddings = np.array(list(stored.values()), np.float32)
        return list(stored), project_embeddings(embeddings) if stored else embeddings


class Gallery:
    """Past one matrix product, the cost of a query does not grow with the pack.

    A sign may have no example, if `traits` names its labels in the video model.
    """

    def __init__(
        self,
        signs: Sequence[tuple[Gloss, Sequence[SignDescriptor]]],
        traits: Sequence[SignTraits] | None = None,
    ) -> None:
        self.signs = signs
        self.traits = traits or [DEFAULT_TRAITS] * len(signs)
        self.examples = [example for _, examples in signs for example in examples]
        self.owners = np.repeat(np.arange(len(signs)), [len(examples) for _, examples in signs])
        """For each example, the index of its sign."""
        self.tiers = np.array([one.tier for one in self.traits], np.intp)
        self.sign_indexes = {gloss.sign_id: index for index, (gloss, _) in enumerate(signs)}
        self.signs_by_label = _index_labels(self.traits)
        self.compounds = {one.parts: index for index, one in enumerate(self.traits) if one.parts}
        self._blocks = [_ExampleBlock(self.examples)] if self.examples else []

    def with_lessons(self, lessons: Sequence[tuple[Gloss, SignDescriptor]]) -> Self:
        """Joined by sign id, under the lessons' glosses. The large arrays are shared."""
        if not lessons:
            return self
        signs, indexes, added, owners = list(self.signs), dict(self.sign_indexes), [], []
        for gloss, descriptor in lessons:
            index = indexes.setdefault(gloss.sign_id, len(signs))
            if index == len(signs):
                signs.append((gloss, ()))
            signs[index] = gloss, (*signs[index][1], descriptor)
            added.append(descriptor)
            owners.append(index)
        new_count = len(signs) - len(self.signs)
        wider = copy(self)
        wider.signs, wider.sign_indexes, wider.examples = signs, indexes, self.examples + added
        wider.traits = [*self.traits, *[DEFAULT_TRAITS] * new_count]
        wider.tiers = np.pad(self.tiers, (0, new_count), constant_values=DEFAULT_TRAITS.tier)
        wider.owners = np.concatenate([self.owners, owners])
        wider._blocks = [*self._blocks, _ExampleBlock(added)]
        return wider

    @property
    def supports_video(self) -> bool:
        """Whether the video model can read any of the signs."""
        has_embeddings = (example.video_embedding is not None for example in self.examples)
        return bool(self.signs_by_label) or any(has_embeddings)

    def is_notation_only(self, sign_index: int) -> bool:
        return {example.origin for example in self.signs[sign_index][1]} == {Origin.NOTATION}

    def nearest(self, embeddings: Floats) -> Floats:
        """Each query's similarity to the nearest example, or -1 if there is none."""
        return np.asarray(self._compare_embeddings(embeddings).max(axis=0, initial=-1))

    def compare_video(self, embedding: Floats) -> Floats:
        """Each example's similarity to a video embedding. NaN where the example has none."""
        query = project_embeddings(embedding)
        parts = [block.compare_video(query) for block in self._blocks]
        return np.concatenate([np.empty(0, np.float32), *parts])

    def find_maxima(self, example_values: Floats) -> Floats:
        """For each sign, the largest of its examples' values that is not NaN, or else -inf."""
        maxima = np.full(len(self.signs), -np.inf, np.float32)
        np.fmax.at(maxima, self.owners, example_values)
        return maxima

    def evidence(
        self,
        query: SignDescriptor,
        shortlist_size: int = SHORTLIST,
        extra_signs: Iterable[int] = (),
    ) -> Evidence:
        """For the `shortlist_size` nearest signs, and those of `extra_signs` that have examples."""
        groups, sign_count = self._shortlist(query, shortlist_size, extra_signs)
        signs = np.array(list(groups), np.intp)
        nearest = np.array([group[0] for group in groups.values()], np.intp)
        for_none = np.array([1, np.log(max(sign_count, 1)), query.crowding], np.float32)
        for_signs = np.empty((len(VOTING_WINDOWS), len(signs), 2), np.float32)
        if not groups:
            return Evidence(signs, for_signs, for_none, np.empty(0, np.float32), nearest)

        examples = [[self.examples[index] for index in group] for group in groups.values()]
        warped = [group[:_WARPED_EXAMPLES] for group in examples]
        steps = np.array([example.steps for group in warped for example in group], np.float32)
        offsets = np.cumsum([0, *map(len, warped[:-1])])
        distance = np.minimum.reduceat(warped_distances(query.steps, steps), offsets)
        similarity = _similarity(query, examples)
        for_signs[..., 0] = similarity - _WARPING_SHARE * np.log(distance + 1)
        for_signs[..., 1] = np.log([*map(_count_examples, examples)])
        return Evidence(signs, for_signs, for_none, similarity.mean(axis=0), nearest)

    def _shortlist(
        self, query: SignDescriptor, size: int, extra_signs: Iterable[int]
    ) -> tuple[dict[int, list[int]], int]:
        """The nearest signs with their nearest examples, and how many signs have an example."""
        similarities = self._compare_embeddings(_average_windows([query]))[:, 0]
        maxima = self.find_maxima(similarities)
        has_examples = np.isfinite(maxima)
        ranked = [*np.argsort(-maxima)[:size].tolist(), *extra_signs]
        groups: dict[int, list[int]] = {sign: [] for sign in ranked if has_examples[sign]}
        indexes = np.flatnonzero(np.isin(self.owners, list(groups)))
        indexes = indexes[np.argsort(-similarities[indexes])]
        for index, sign in zip(indexes.tolist(), self.owners[indexes].tolist(), strict=True):
            if len(groups[sign]) < _NEAREST_EXAMPLES:
                groups[sign].append(index)
        return groups, int(has_examples.sum())

    def _compare_embeddings(self, embeddings: Floats) -> Floats:
        parts = [block.embeddings @ embeddings.T for block in self._blocks]
        return np.concatenate([np.empty((0, len(embeddings)), np.float32), *parts])


def _index_labels(traits: Sequence[SignTraits]) -> Mapping[str, Sequence[int]]:
    signs = defaultdict(list)
    for index, sign_traits in enumerate(traits):
        for label in sign_traits.model_labels:
            signs[label].append(index)
    return dict(signs)


def _average_windows(descriptors: Iterable[SignDescriptor]) -> Floats:
    return unit(np.array([descriptor.embeddings.sum(axis=0) for descriptor in descriptors]))


def _count_examples(examples: Sequence[SignDescriptor]) -> int:
    """The randomised renderings of a notation count as one example."""
    synthesized_count = sum(example.origin is Origin.NOTATION for example in examples)
    return len(examples) - max(synthesized_count - 1, 0)


def _similarity(query: SignDescriptor, groups: Sequence[Sequence[SignDescriptor]]) -> Floats:
    """`[windows, groups]`, to a mean of the examples in which the closer ones count for more.

    A mean cancels what is personal in each example. The weights keep another variant of the
    sign from blurring the one that this signer uses.
    """
    embeddings = np.array([example.embeddings for group in groups for example in group])
    pairs = embeddings @ query.embeddings.T
    closest = embeddings[np.arange(len(embeddings)), pairs.argmax(axis=1).T]
    members = np.repeat(np.eye(len(groups), dtype=np.float32), [*map(len, groups)], axis=1)
    weights = np.exp(_VARIANT_SHARPNESS * pairs.max(axis=1)).T[:, None] * members
    return np.asarray((unit(weights @ closest) @ query.embeddings[..., None])[..., 0])
