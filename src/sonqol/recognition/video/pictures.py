"""Decoded frames as a player would show them: RGB, upright, with square pixels."""

from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path

import av
import cv2
import numpy as np
from av.video.frame import VideoFrame
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

from sonqol.recognition.video.container import not_a_video, open_video
from sonqol.recognition.video.frames import read_frames, read_timeline
from sonqol.recognition.video.timeline import Timeline

Pixels = NDArray[np.uint8]

# Even a distant hand fills the hand network's input at half of this.
_HALVED_FROM = 1000
_WIDEST_PIXEL = 3


@dataclass(frozen=True, eq=False)
class Picture:
    """Upright RGB `pixels`, `[height, width, 3]`, at `time` seconds from the video's start."""

    time: float
    pixels: Pixels


def read_pictures(
    path: Path, per_second: float, timeline: Timeline | None = None, start: float = 0
) -> Generator[Picture]:
    """About `per_second` pictures for each second of video from `start`, at increasing times."""
    timeline = timeline or read_timeline(path)
    with open_video(path) as (container, stream):
        pixel_width = float(stream.sample_aspect_ratio or 1)
        if not 1 / _WIDEST_PIXEL <= pixel_width <= _WIDEST_PIXEL:
            pixel_width = 1
        reformatter = VideoReformatter()
        turn = None
        for time, frame in read_frames(container, stream, timeline, per_second, start):
            turn = _display_matrix(frame) if turn is None else turn
            pixels = _to_rgb(frame, reformatter)
            while min(pixels.shape[:2]) >= _HALVED_FROM:
                pixels = halve(pixels)
            yield Picture(time, _as_shown(pixels, pixel_width, turn))


def halve(pixels: Pixels) -> Pixels:
    height, width = pixels.shape[0] // 2, pixels.shape[1] // 2
    # Exactly half is many times faster than any other ratio.
    even = pixels[: 2 * height, : 2 * width]
    return np.asarray(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def _to_rgb(frame: VideoFrame, reformatter: VideoReformatter) -> Pixels:
    try:
        rgb = reformatter.reformat(frame, format="rgb24", threads=1)
    except av.FFmpegError as error:
        raise not_a_video() from error
    return np.asarray(rgb.to_ndarray(), np.uint8)


def _display_matrix(frame: VideoFrame) -> NDArray[np.int32]:
    """`frame.rotation` would read a mirror tag as a half turn."""
    tag = frame.side_data.get("DISPLAYMATRIX")
    if tag is None:
        return np.eye(2, dtype=np.int32)
    return np.frombuffer(bytes(tag), np.int32).reshape(3, 3)[:2, :2]


def _as_shown(pixels: Pixels, pixel_width: float, turn: NDArray[np.int32]) -> Pixels:
    shown: cv2.typing.MatLike = pixels
    if abs(pixel_width - 1) > 0.01:
        shown = cv2.resize(shown, (max(round(shown.shape[1] * pixel_width), 1), shown.shape[0]))
    if abs(turn[0, 1]) > abs(turn[0, 0]):
        shown, turn = cv2.transpose(shown), turn[::-1]
    if turn[0, 0] < 0:
        shown = cv2.flip(shown, 1)
    if turn[1, 1] < 0:
        shown = cv2.flip(shown, 0)
    return np.asarray(shown, np.uint8)
