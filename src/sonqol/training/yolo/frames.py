"""Pictures of the signer, labelled by the default tracker, and augmented batches of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor

from sonqol.datasets.clip import Sample
from sonqol.recognition.classifiers.cues import pictures_of
from sonqol.recognition.features.hands import Hands
from sonqol.recognition.signer_view import cut_view, signer_view
from sonqol.recognition.track import HAND_POINTS, SHOULDERS, Floats, Track
from sonqol.recognition.tracking.crop import Crop
from sonqol.recognition.video.pictures import Pixels

Batch = tuple[Tensor, dict[str, Tensor]]
"""Pictures, and their hands in the layout of ultralytics' loss."""

_EVERY_FRAME = 1000
_MARGIN = 1.25
"""A frame keeps more than the view, so that a moved view still has pixels."""
_BOX_PADDING = 0.15
_EMPTY_FRAME_STRIDE = 4


@dataclass(frozen=True, eq=False)
class Frame:
    """Kept as JPEG, in memory only. `hands` is `[hands, 21, 2]`, in its pixels."""

    jpeg: Pixels
    hands: Floats


def labelled_frames(sample: Sample, size: int) -> Iterator[Frame]:
    """The frames that the tracker looked at, for a network that sees `size` pixels."""
    assert isinstance(sample.clip.source, Path)
    track, side = sample.example.track, round(size * _MARGIN)
    useful = _select_useful_frames(track)
    for picture in pictures_of(sample.clip.source, track, _EVERY_FRAME):
        sampled_frame, height = useful.between(picture.time, picture.time), len(picture.pixels)
        if len(sampled_frame.times) == 0:
            continue
        view = signer_view(sampled_frame.points[0, SHOULDERS] * height)
        wide = Crop(view.centre, view.up * _MARGIN)
        jpeg = cv2.imencode(".jpg", cut_view(picture.pixels, wide, side))[1]
        hands = _within(wide, sampled_frame.hands[sampled_frame.hand_seen] * height) * side
        yield Frame(np.asarray(jpeg, np.uint8), hands)


def batch_of(frames: Sequence[Frame], size: int, random: np.random.Generator | None) -> Batch:
    """Without a generator, the frames are shown as the tracker would see them."""
    pictures, found = zip(*(_shown(frame, size, random) for frame in frames), strict=True)
    hands = np.concatenate(found).reshape(-1, HAND_POINTS, 2)
    low, high = hands.min(axis=1), hands.max(axis=1)
    padding = (high - low).max(axis=1, keepdims=True) * _BOX_PADDING
    labels = {
        "batch_idx": np.repeat(np.arange(len(frames)), [len(some) for some in found]),
        "cls": np.zeros(len(hands)),
        "bboxes": np.concatenate([(low + high) / 2, high - low + 2 * padding], axis=1),
        "keypoints": hands,
    }
    tensors = {name: torch.tensor(values, dtype=torch.float32) for name, values in labels.items()}
    return torch.from_numpy(np.stack(pictures)).float(), tensors


def _select_useful_frames(track: Track) -> Track:
    """Not those in which a hand dropped out, which would teach that it is no hand."""
    whole = (Hands.of(track).present == track.hand_seen).all(axis=1)
    some_empty = np.arange(len(track.times)) % _EMPTY_FRAME_STRIDE == 0
    useful = whole & (track.hand_seen.any(axis=1) | some_empty)
    useful &= np.isfinite(track.points[:, SHOULDERS, 0]).all(axis=1)
    return Track(track.times[useful], track.points[useful])


def _shown(frame: Frame, size: int, random: np.random.Generator | None) -> tuple[Pixels, Floats]:
    pixels = np.asarray(cv2.imdecode(frame.jpeg, cv2.IMREAD_COLOR), np.uint8)
    view = Crop(complex(*pixels.shape[:2]) / 2, -1j * size)
    if random is not None:
        shift = complex(*random.normal(0, 0.06, 2)) * size
        turn = np.exp(complex(random.normal(0, 0.12), random.normal(0, 0.15)))
        view = Crop(view.centre + shift, view.up * turn)
    pixels, hands = view.cut(pixels, size, cv2.BORDER_CONSTANT), _within(view, frame.hands)
    if random is not None:
        pixels = _recoloured(pixels, random)
        if random.random() < 0.5:
            pixels, hands[..., 0] = pixels[:, ::-1], 1 - hands[..., 0]
    return pixels, hands[(np.abs(hands.mean(axis=1) - 0.5) < 0.5).all(axis=1)]


def _recoloured(pixels: Pixels, random: np.random.Generator) -> Pixels:
    """Other lights and cameras: saturation, tint, brightness and contrast."""
    saturation = random.uniform(0.4, 1.4)
    mix = np.eye(3) * saturation + (1 - saturation) / 3
    gains = np.exp(random.normal(0, 0.07, (3, 1)) + random.normal(0, 0.25))
    matrix = np.concatenate([mix * gains, np.full((3, 1), random.normal(0, 12))], axis=1)
    return np.asarray(cv2.transform(pixels, matrix), np.uint8)


def _within(view: Crop, points: Floats) -> Floats:
    """A picture's points as shares of the view's side."""
    plane = view.shares(points)
    return np.stack([plane.real, plane.imag], axis=-1).astype(np.float32)
