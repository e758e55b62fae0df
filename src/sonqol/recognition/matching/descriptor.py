"""All that the matcher keeps of one sign, whether a query or an example."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import batched
from typing import NamedTuple, Self

import numpy as np

from sonqol.packs.example import Example, Origin
from sonqol.recognition.features.hands import Hands
from sonqol.recognition.features.vectors import leading_hand_first, shaped_features
from sonqol.recognition.matching.encoder import Encoder
from sonqol.recognition.matching.warping import weighted
from sonqol.recognition.segmentation.tiling import Span
from sonqol.recognition.track import Floats
from sonqol.recognition.video_model.channel import VIDEO_EMBEDDING

VOTING_WINDOWS = np.array([(0.1, 0.9), (0, 1), (0.05, 0.75), (0.25, 0.95)])
"""Shares of a sign's span. They overlap, since clips differ in how much rise and fall they keep."""
_WHOLE_WINDOW = 1
_SIGNS_AT_ONCE = 16
_VERSION = 1
"""Rises whenever the same example and encoder would give another description."""


class SignDescriptor(NamedTuple):
    embeddings: Floats
    """One for each voting window."""
    steps: Floats
    """The first window's weighted features, leading hand first."""
    crowding: Floats
    video_embedding: Floats | None = None
    origin: Origin = Origin.RECORDED

    def with_example_fields(self, example: Example) -> Self:
        """Add the fields that come from `example` and not from the encoder."""
        video_embedding = example.descriptors.get(VIDEO_EMBEDDING)
        return self._replace(video_embedding=video_embedding, origin=example.origin)


ENCODED_FIELDS = ("embeddings", "steps", "crowding")
"""The fields of `SignDescriptor` that the encoder computes."""


class DescribedSpan(NamedTuple):
    description: SignDescriptor
    wholeness: float
    """The log-odds that the span holds exactly one sign."""


def descriptor_kind(encoder: Encoder) -> str:
    """Only descriptions of one kind can be compared."""
    return f"{_VERSION}-{encoder.identity[:16]}"


def describe_spans(
    encoder: Encoder, times: Floats, hands: Hands, spans: Sequence[Span]
) -> Iterator[DescribedSpan]:
    for some in batched(spans, _SIGNS_AT_ONCE, strict=False):
        windows = [start + (end - start) * VOTING_WINDOWS for start, end in some]
        yield from _described(encoder, hands.windows(times, np.concatenate(windows)))


def describe_examples(encoder: Encoder, examples: Iterable[Example]) -> Iterator[SignDescriptor]:
    for some in batched(examples, _SIGNS_AT_ONCE, strict=False):
        described = _described(encoder, _windows(some, VOTING_WINDOWS))
        for example, (descriptor, _) in zip(some, described, strict=True):
            yield descriptor.with_example_fields(example)


def example_steps(examples: Iterable[Example]) -> Iterator[Floats]:
    """The part of each description that needs no encoder."""
    for some in batched(examples, _SIGNS_AT_ONCE, strict=False):
        yield from _steps(shaped_features(_windows(some, VOTING_WINDOWS[:1])))


def _windows(examples: Sequence[Example], shares: Floats) -> Hands:
    windows = []
    for example in examples:
        sign, seconds = example.sign(), example.end - example.start
        windows.append(Hands.of(sign).windows(sign.times, example.start + seconds * shares))
    points, present = [w.points for w in windows], [w.present for w in windows]
    return Hands(np.concatenate(points), np.concatenate(present))


def _described(encoder: Encoder, windows: Hands) -> Iterator[DescribedSpan]:
    features, each = shaped_features(windows), len(VOTING_WINDOWS)
    embeddings, wholeness, crowding = encoder.encode(features)
    descriptions = map(
        SignDescriptor,
        embeddings.reshape(len(features) // each, each, -1),
        _steps(features[::each]),
        crowding.reshape(-1, each).mean(axis=1),
        strict=False,
    )
    return map(DescribedSpan, descriptions, wholeness[_WHOLE_WINDOW::each].tolist(), strict=False)


def _steps(features: Floats) -> Floats:
    return np.ascontiguousarray(weighted(leading_hand_first(features)))
