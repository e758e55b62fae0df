"""Finds where one sentence ends and the next begins, from rests and clip boundaries."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low

from sonqol.domain.signs import Sign
from sonqol.service.drafts.draft import DraftWord

_EXTRA_REST_SECONDS = 2.5
"""A rest ends a sentence when it exceeds the median of the clip's other rests by this much."""
_MAX_REST_SECONDS = 6.0
"""A rest of this length always ends a sentence."""


def split_sentences(clips: Sequence[Sequence[Sign]]) -> list[list[DraftWord]]:
    """An album may hold one sign a clip, so only clips of several known signs are separated."""
    sentences: list[list[DraftWord]] = []
    is_phrase = [sum(sign.known for sign in signs) > 1 for signs in clips]
    for clip, signs in enumerate(clips):
        starts = _find_sentence_starts(signs)
        if not sentences or (is_phrase[clip - 1] and is_phrase[clip]):
            starts.add(0)
        for index, sign in enumerate(signs):
            if index in starts:
                sentences.append([])
            sentences[-1].append(DraftWord.from_sign(sign, clip))
    return sentences


def _find_sentence_starts(signs: Sequence[Sign]) -> set[int]:
    """The threshold follows the signer, since many lower their hands after each sign."""
    rests = [following.start - sign.end for sign, following in pairwise(signs)]

    def is_long(index: int) -> bool:
        usual_rest = median_low(rests[:index] + rests[index + 1 :] or [_EXTRA_REST_SECONDS])
        return rests[index] >= min(max(usual_rest, 0) + _EXTRA_REST_SECONDS, _MAX_REST_SECONDS)

    return {index + 1 for index in range(len(rests)) if is_long(index)}
