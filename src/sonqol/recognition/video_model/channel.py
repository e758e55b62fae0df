"""How a track holds the video model's embeddings, so that they outlive the video.

A row of the channel is a span's midpoint, its start and end, and then its embedding.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from sonqol.recognition.segmentation.tiling import Span
from sonqol.recognition.track import Floats, Track

VIDEO_EMBEDDING = "s3d"
"""The key in `Track.channels` and in `Example.descriptors`."""
EMBEDDING_SIZE = 1024

_MIN_OVERLAP = 0.7
"""Intersection over union from which an embedding stands for another span."""
_NO_ROWS = np.empty((0, 3 + EMBEDDING_SIZE), np.float32)


def attach_video_embeddings(track: Track, embeddings: Mapping[Span, Floats]) -> Track:
    """With no `embeddings`, an empty channel records that the video model was available."""
    added = [[sum(span) / 2, *span, *embedding] for span, embedding in embeddings.items()]
    rows = np.vstack([track.channels.get(VIDEO_EMBEDDING, _NO_ROWS), *added], dtype=np.float32)
    return replace(track, channels={**track.channels, VIDEO_EMBEDDING: rows[rows[:, 0].argsort()]})


def find_video_embedding(track: Track, span: Span) -> Floats | None:
    """The embedding of the stored span that overlaps `span` most, if the overlap is enough."""
    rows = track.channels.get(VIDEO_EMBEDDING, _NO_ROWS)
    if not len(rows):
        return None
    starts, ends = rows[:, 1], rows[:, 2]
    intersections = np.minimum(ends, span[1]) - np.maximum(starts, span[0])
    overlaps = intersections / (np.maximum(ends, span[1]) - np.minimum(starts, span[0]))
    return rows[overlaps.argmax(), 3:] if overlaps.max() >= _MIN_OVERLAP else None


def get_span_descriptors(track: Track, span: Span) -> dict[str, Floats]:
    """The `Example.descriptors` of a sign that is cut from `track` at `span`."""
    embedding = find_video_embedding(track, span)
    return {} if embedding is None else {VIDEO_EMBEDDING: embedding}
