"""Cuts a clip into words: at rests, and where the hands never drop, by the signs that fit."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import batched
from typing import NamedTuple

import numpy as np

from sonqol.recognition.features.body import in_body_units
from sonqol.recognition.features.hands import Hands
from sonqol.recognition.features.rest import no_signs_error, signing_spans
from sonqol.recognition.features.vectors import shaped_features
from sonqol.recognition.matching.descriptor import DescribedSpan, SignDescriptor, describe_spans
from sonqol.recognition.matching.encoder import Encoder
from sonqol.recognition.matching.gallery import Gallery
from sonqol.recognition.segmentation.tiling import Span, word_spans
from sonqol.recognition.track import Floats, Track

_USUAL_WORD_SECONDS = 3.0
_PLAINLY_WHOLE = 1.0
"""Log-odds. A stretch that looks this much like one sign is not searched for several."""
_WINDOWS_AT_ONCE = 64

# On the scale of `fluent.Quality`.
_WHOLENESS = 0.25
_OWN_EXAMPLE = 0.75


class Segment(NamedTuple):
    span: Span
    description: SignDescriptor
    follows_on: bool
    """Whether the hands stayed up since the word before."""


class SignSegmenter:
    """One clip. It keeps what the encoder made of each span, so that asking again is cheap."""

    def __init__(self, encoder: Encoder, track: Track) -> None:
        placed = in_body_units(track)
        self._encoder = encoder
        self._times, self._hands = placed.times, Hands.of(placed)
        self.stretches = signing_spans(self._times, self._hands)
        """The spans between rests."""
        if not self.stretches:
            raise no_signs_error()
        self._described: dict[Span, DescribedSpan] = {}
        self._coarse_encodings: dict[Span, tuple[Floats, float]] = {}

    def words(self, galleries: Sequence[Gallery]) -> Iterator[Segment]:
        for stretch in self.stretches:
            for index, span in enumerate(self.split_stretch(stretch, galleries)):
                yield Segment(span, self.describe_span(span), follows_on=index > 0)

    def split_stretch(self, stretch: Span, galleries: Sequence[Gallery]) -> list[Span]:
        if self._plainly_one_sign(stretch):
            return [stretch]
        spans = word_spans(stretch, partial(self._quality, galleries))
        self._describe(spans)
        return spans

    def describe_span(self, span: Span) -> SignDescriptor:
        self._describe([span])
        return self._described[span].description

    def _plainly_one_sign(self, stretch: Span) -> bool:
        """Only a short stretch is asked, since it will most likely need describing anyway."""
        if stretch[1] - stretch[0] > _USUAL_WORD_SECONDS:
            return False
        self._describe([stretch])
        return self._described[stretch].wholeness > _PLAINLY_WHOLE

    def _describe(self, spans: Sequence[Span]) -> None:
        new = [span for span in spans if span not in self._described]
        described = describe_spans(self._encoder, self._times, self._hands, new)
        self._described.update(zip(new, described, strict=True))

    def _quality(self, galleries: Sequence[Gallery], spans: list[Span]) -> Floats:
        """How well each span matches some sign, and how much it looks like one whole sign."""
        parts = (
            self._score_coarse(galleries, some)
            for some in batched(spans, _WINDOWS_AT_ONCE, strict=False)
        )
        similarity, wholeness = map(np.concatenate, zip(*parts, strict=True))
        calibration = self._encoder.calibration
        wrong, right = calibration.typical_mismatch, calibration.typical_match
        match = (similarity - wrong) / (right - wrong)
        # A sign outside the pack still earns 0, and a match closer than a stranger's earns extra.
        match = match.clip(0) + _OWN_EXAMPLE * (match - 1).clip(0)
        return np.asarray(match - _WHOLENESS * np.logaddexp(0, -wholeness))

    def _score_coarse(
        self, galleries: Sequence[Gallery], spans: Sequence[Span]
    ) -> tuple[Floats, Floats]:
        """Each span's similarity to the nearest example, and its wholeness, from one window."""
        if new := [span for span in spans if span not in self._coarse_encodings]:
            features = shaped_features(self._hands.windows(self._times, new))
            encoded = zip(*self._encoder.encode_roughly(features)[:2], strict=True)
            self._coarse_encodings.update(zip(new, encoded, strict=True))
        embeddings, wholeness = map(
            np.array, zip(*map(self._coarse_encodings.get, spans), strict=True)
        )
        similarities = [gallery.nearest(embeddings) for gallery in galleries]
        return np.maximum.reduce(similarities), wholeness
