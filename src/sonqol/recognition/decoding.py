"""From a clip to its signs: which spans are signs, and what each is in its message."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import prod
from typing import NamedTuple

from sonqol.domain.signs import DOUBTFUL, Sign
from sonqol.recognition.context import SignCounts, Transitions, apply_grammar
from sonqol.recognition.matching.descriptor import SignDescriptor
from sonqol.recognition.matching.encoder import Encoder
from sonqol.recognition.matching.fusion import SignScores, score_signs
from sonqol.recognition.matching.gallery import Gallery
from sonqol.recognition.ranking import Ranking, create_sign
from sonqol.recognition.segmentation.segmenter import SignSegmenter
from sonqol.recognition.segmentation.tiling import Span
from sonqol.recognition.track import Track
from sonqol.recognition.video_model.channel import find_video_embedding
from sonqol.recognition.video_model.model import VideoModel

_CERTAIN = 0.9
"""From this confidence by landmarks alone, the video model is not run."""
_MAX_MERGED_PARTS = 4
_MAX_SIGN_SECONDS = 4.0
_MAX_COMPOUND_SECONDS = 6.0
_COMPOUND_ADVANTAGE = 1.5
_MERGE_MARGIN = 0.05
"""Added to the probability of a whole, so that parts that match nothing stay one gap."""
_SENTENCE_PAUSE_SECONDS = 2.0


class RankedSpan(NamedTuple):
    span: Span
    ranking: Ranking
    follows_on: bool = False
    """Whether the hands stayed up since the span before."""


@dataclass(frozen=True, eq=False)
class Decoder:
    """Reads with one gallery. `video_model` classifies the embeddings that a track holds."""

    encoder: Encoder
    gallery: Gallery
    video_model: VideoModel | None = None
    history: SignCounts = field(default_factory=dict)
    transitions: Transitions = field(default_factory=dict)

    def score_descriptor(self, query: SignDescriptor) -> SignScores:
        label_scores = None
        if self.video_model is None:
            query = query._replace(video_embedding=None)
        elif query.video_embedding is not None and self.gallery.signs_by_label:
            label_scores = self.video_model.classify_embedding(query.video_embedding)
        return score_signs(self.encoder.calibration, self.gallery, query, label_scores)

    def rank_descriptor(self, query: SignDescriptor) -> Ranking:
        return Ranking.from_scores(self.gallery, self.score_descriptor(query), self.history)

    def read_track(self, track: Track, segmenter: SignSegmenter | None = None) -> list[Sign]:
        """`segmenter` is one that already knows the landmarks of `track`."""
        segmenter = segmenter or SignSegmenter(self.encoder, track)
        ranked = [
            ranked_span
            for stretch in segmenter.stretches
            for ranked_span in self._read_stretch(track, segmenter, stretch)
        ]
        signs = [
            create_sign(span, ranking.list_candidates())
            for sentence in _split_at_pauses(ranked)
            for span, ranking in zip(
                [one.span for one in sentence],
                _apply_word_order(sentence, self.transitions),
                strict=True,
            )
        ]
        return merge_repetitions(zip(signs, (one.follows_on for one in ranked), strict=True))

    def find_doubtful_spans(self, track: Track, segmenter: SignSegmenter) -> list[Span]:
        """The spans that the video model should see, since landmarks leave doubt."""
        spans = []
        for stretch in segmenter.stretches:
            parts = self._read_stretch(track, segmenter, stretch)
            doubtful = [part.span for part in parts if part.ranking.confidence < _CERTAIN]
            spans += doubtful
            if len(parts) > 1 and doubtful and _measure_seconds(stretch) <= _MAX_SIGN_SECONDS:
                spans.append(stretch)  # It may be one sign that only the video model knows.
        return spans

    def _rank_span(self, track: Track, segmenter: SignSegmenter, span: Span) -> RankedSpan:
        embedding = find_video_embedding(track, span)
        query = segmenter.describe_span(span)._replace(video_embedding=embedding)
        return RankedSpan(span, self.rank_descriptor(query))

    def _read_stretch(
        self, track: Track, segmenter: SignSegmenter, stretch: Span
    ) -> list[RankedSpan]:
        """Split `stretch`, then merge the runs of parts that are likelier as one sign."""
        spans = segmenter.split_stretch(stretch, [self.gallery])
        parts = [self._rank_span(track, segmenter, span) for span in spans]
        # For each number of leading parts, the best total score and the spans that give it.
        best: list[tuple[float, list[RankedSpan]]] = [(0, [])]
        for end, part in enumerate(parts, 1):
            options = [(best[-1][0] + _score_part(part), [*best[-1][1], part])]
            for start in range(max(end - _MAX_MERGED_PARTS, 0), end - 1):
                run = parts[start:end]
                span = stretch if len(run) == len(parts) else (spans[start][0], part.span[1])
                if merged := self._merge_parts(track, segmenter, span, run):
                    options.append((best[start][0] + merged[0], [*best[start][1], merged[1]]))
            best.append(max(options, key=lambda option: option[0]))
        return [one._replace(follows_on=index > 0) for index, one in enumerate(best[-1][1])]

    def _merge_parts(
        self, track: Track, segmenter: SignSegmenter, span: Span, parts: Sequence[RankedSpan]
    ) -> tuple[float, RankedSpan] | None:
        """The score and the ranking of `parts` as one sign, or None if they cannot be one."""
        rankings = [part.ranking for part in parts]
        sign_ids = tuple(self.gallery.signs[one.best_sign][0].sign_id or "" for one in rankings)
        seconds = sum(_measure_seconds(part.span) for part in parts)
        if (compound := self.gallery.compounds.get(sign_ids)) is not None:
            ranking = self._rank_span(track, segmenter, span).ranking.with_sign(
                compound,
                prod(float(one.probabilities.max()) for one in rankings),
                prod(
                    float(one.visual_probabilities[one.probabilities.argmax()]) for one in rankings
                ),
            )
            score = max(sum(map(_score_part, parts)), seconds * float(ranking.probabilities.max()))
            return _COMPOUND_ADVANTAGE * score, RankedSpan(span, ranking)
        max_seconds = _MAX_COMPOUND_SECONDS if self.gallery.compounds else _MAX_SIGN_SECONDS
        if _measure_seconds(span) > max_seconds or all(r.confidence >= DOUBTFUL for r in rankings):
            return None
        whole = self._rank_span(track, segmenter, span)
        probability = float(whole.ranking.probabilities.max())
        if self.gallery.traits[whole.ranking.best_sign].parts:
            return seconds * probability * _COMPOUND_ADVANTAGE, whole
        if _measure_seconds(span) > _MAX_SIGN_SECONDS:
            return None
        return seconds * (probability + _MERGE_MARGIN), whole


def merge_repetitions(signs: Iterable[tuple[Sign, bool]]) -> list[Sign]:
    """Each sign comes with `follows_on`. Repeated without lowering the hands, it is one word."""
    merged: list[Sign] = []
    for sign, follows_on in signs:
        if follows_on and merged[-1].candidates[0].gloss == sign.candidates[0].gloss:
            earlier = merged.pop()
            surer = max(earlier, sign, key=lambda repetition: repetition.confidence)
            sign = replace(surer, start=earlier.start, end=sign.end)
        merged.append(sign)
    return merged


def _split_at_pauses(ranked: Sequence[RankedSpan]) -> Iterator[Sequence[RankedSpan]]:
    start = 0
    for end in range(1, len(ranked)):
        if ranked[end].span[0] - ranked[end - 1].span[1] >= _SENTENCE_PAUSE_SECONDS:
            yield ranked[start:end]
            start = end
    yield ranked[start:]


def _apply_word_order(sentence: Sequence[RankedSpan], transitions: Transitions) -> list[Ranking]:
    """A sure sign informs its neighbours, and is itself left as it is."""
    rankings = [one.ranking for one in sentence]
    parts_of_speech = [
        [ranking.gallery.signs[sign][0].part_of_speech for sign in ranking.signs]
        for ranking in rankings
    ]
    reweighted = apply_grammar(
        [ranking.probabilities for ranking in rankings], parts_of_speech, transitions
    )
    return [
        ranking if ranking.confidence >= DOUBTFUL else replace(ranking, probabilities=values)
        for ranking, values in zip(rankings, reweighted, strict=True)
    ]


def _score_part(part: RankedSpan) -> float:
    return _measure_seconds(part.span) * float(part.ranking.probabilities.max())


def _measure_seconds(span: Span) -> float:
    return span[1] - span[0]
