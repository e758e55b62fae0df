"""Which pack a message was signed from."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from sonqol.recognition.decoding import Decoder
from sonqol.recognition.matching.descriptor import SignDescriptor
from sonqol.recognition.segmentation.segmenter import SignSegmenter
from sonqol.recognition.track import Floats, Track
from sonqol.recognition.video_model.channel import find_video_embedding

_MAX_SIGN_COUNT = 12
_STRAY = 0.05
"""The chance that a sign's match misleads, as when languages share a sign."""
_FULL_PACK_SIZE = 100
"""Below this many signs, a pack is in proportion less likely to cover a message."""
_LANGUAGE_PRIOR = 3.0


def select_pack(
    decoders: Sequence[Decoder],
    clips: Sequence[tuple[Track, SignSegmenter]],
    in_language: Sequence[bool],
) -> tuple[int, float]:
    """The index of the likeliest of `decoders`, and its probability."""
    galleries = [decoder.gallery for decoder in decoders]
    queries = (
        segment.description._replace(video_embedding=find_video_embedding(track, segment.span))
        for track, segmenter in clips
        for segment in segmenter.words(galleries)
    )
    signs = list(islice(queries, _MAX_SIGN_COUNT))
    probabilities = compute_pack_probabilities(decoders, signs, in_language)
    return int(probabilities.argmax()), float(probabilities.max())


def compute_pack_probabilities(
    decoders: Sequence[Decoder], signs: Sequence[SignDescriptor], in_language: Sequence[bool]
) -> Floats:
    """`in_language` tells which packs have words in the language that the user asked for.

    A sign's likelihood under a pack is the sum of its calibrated odds, which allow for the size of
    the pack. A pack of a few signs has few rivals to beat, so it also needs a smaller prior.
    """
    sizes = np.clip([len(decoder.gallery.signs) for decoder in decoders], 1, _FULL_PACK_SIZE)
    logs = np.log(sizes * np.where(in_language, _LANGUAGE_PRIOR, 1))
    for sign in signs:
        scores = (decoder.score_descriptor(sign) for decoder in decoders)
        odds = np.array([np.exp(one.log_odds, dtype=np.float64).sum() for one in scores])
        # The 1 is the chance that the sign is in no pack, and so says nothing.
        logs += np.log(1 + odds * (1 - _STRAY) + odds.mean() * _STRAY)
    return np.asarray(np.exp(logs - np.logaddexp.reduce(logs)), np.float32)
