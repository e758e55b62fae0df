"""Cuts the video model's input from a video: a span's frames, cropped around the signer."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sonqol.recognition.features.body import in_body_units, shoulders_seen
from sonqol.recognition.features.hands import Hands
from sonqol.recognition.features.vectors import first_hand_leads, shaped_features
from sonqol.recognition.segmentation.tiling import Span
from sonqol.recognition.signer_view import cut_view, signer_view
from sonqol.recognition.track import SHOULDERS, Track
from sonqol.recognition.video.pictures import Pixels, read_pictures

FRAME_COUNT = 32
FRAME_SIZE = 224

_CROP_SHOULDER_WIDTHS = 3.0
_MAX_FRAMES_PER_SECOND = 30
_SHOULDER_MARGIN_SECONDS = 1.0
_LEFT_HAND_LEADS = 0.75
"""`first_hand_leads` above which a clip is flipped. Symmetric signs are near 0.5."""


@dataclass(frozen=True, eq=False)
class ClipRequest:
    """Which frames of a video make one input, and how they are cropped."""

    span: Span
    shoulders: np.ndarray
    """`[2, 3]` in track units, constant over the span so that the background is still."""
    is_mirrored: bool


def plan_clips(track: Track, spans: Sequence[Span]) -> list[ClipRequest]:
    """One request for each span. Left-handed signing is flipped to right-handed."""
    body_track = in_body_units(track)
    left_leads = first_hand_leads(shaped_features(Hands.of(body_track).windows(track.times, spans)))
    seen = shoulders_seen(track)
    times, shoulders = track.times[seen], track.points[seen][:, SHOULDERS]
    requests = []
    for (start, end), left_lead in zip(spans, left_leads, strict=True):
        distances = np.maximum(start - times, times - end).clip(0)
        nearby = shoulders[distances <= distances.min() + _SHOULDER_MARGIN_SECONDS]
        is_mirrored = bool(left_lead > _LEFT_HAND_LEADS)
        requests.append(ClipRequest((start, end), np.median(nearby, axis=0), is_mirrored))
    return requests


def read_clips(video: Path, requests: Sequence[ClipRequest]) -> Iterator[tuple[int, Pixels]]:
    """Yield `(request index, [FRAME_COUNT, FRAME_SIZE, FRAME_SIZE, 3] RGB)` as each span ends.

    The video is decoded once, and only the clips whose spans are open are held in memory.
    """
    frame_times = {
        index: np.linspace(*request.span, FRAME_COUNT) for index, request in enumerate(requests)
    }
    frames: dict[int, list[Pixels]] = {index: [] for index in frame_times}
    start = min(request.span[0] for request in requests)
    for pixels, valid_until in _read_frames(video, start):
        for index in list(frames):
            due_count = int(frame_times[index].searchsorted(valid_until, "right"))
            if missing_count := due_count - len(frames[index]):
                frames[index] += [_crop_frame(pixels, requests[index])] * missing_count
            if due_count == FRAME_COUNT:
                yield index, np.stack(frames.pop(index))
        if not frames:
            return


def _read_frames(video: Path, start: float) -> Iterator[tuple[Pixels, float]]:
    """Each frame from `start`, with the last time in seconds to which it is the nearest frame."""
    with closing(read_pictures(video, _MAX_FRAMES_PER_SECOND, start=start - 1e-3)) as pictures:
        previous = next(pictures)
        for picture in pictures:
            yield previous.pixels, (previous.time + picture.time) / 2
            previous = picture
        yield previous.pixels, np.inf


def _crop_frame(pixels: Pixels, request: ClipRequest) -> Pixels:
    view = signer_view(request.shoulders * len(pixels), _CROP_SHOULDER_WIDTHS, drop=0)
    frame = cut_view(pixels, view, FRAME_SIZE)
    return frame[:, ::-1] if request.is_mirrored else frame
