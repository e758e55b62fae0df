"""Finds people or palms anywhere in a crop. MediaPipe's two detectors share one layout."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from sonqol.inference.runtime import Network
from sonqol.recognition.track import Floats
from sonqol.recognition.tracking.crop import Crop, flat
from sonqol.recognition.tracking.view import View


@dataclass(frozen=True, eq=False)
class Detection:
    score: float
    centre: complex
    size: float
    keypoints: NDArray[np.complex64]


class Detector:
    """`grids` gives, for each layer of anchors, the cells along a side and the anchors in each."""

    def __init__(
        self, network: Network, size: int, grids: Sequence[tuple[int, int]], *, black: float
    ) -> None:
        self._network, self._size, self._black = network, size, np.float32(black)
        self._create_anchors = np.concatenate([_create_anchors(size, *grid) for grid in grids])

    def __call__(self, view: View, crop: Crop, least_score: float) -> list[Detection]:
        """Best first."""
        cut = view.cut(crop, self._size, cv2.BORDER_CONSTANT)
        boxes, logits = self._network(cut[None] * ((1 - self._black) / 255) + self._black)
        scores = sigmoid(logits.ravel())
        found = np.flatnonzero(scores > least_score)
        scores, boxes = scores[found], boxes[0, found]
        pairs = boxes.reshape(len(found), boxes.shape[1] // 2, 2)
        positions = flat(crop.restore(pairs + self._create_anchors[found, None], self._size))
        sizes = np.abs(boxes[:, 2]) * crop.side / self._size
        detections = []
        while scores.any():
            best = scores.argmax()
            weights = scores * (np.abs(positions[:, 0] - positions[best, 0]) <= sizes[best] / 2)
            centre, _, *keypoints = np.average(positions, 0, weights)
            size = float(np.average(sizes, 0, weights))
            detections.append(
                Detection(float(scores[best]), complex(centre), size, np.array(keypoints))
            )
            scores[weights > 0] = 0
        return detections


def sigmoid(logits: Floats) -> Floats:
    return np.asarray((1 + np.tanh(logits / 2)) / 2, np.float32)


def _create_anchors(size: int, cells: int, repeats: int) -> Floats:
    middles = (np.arange(cells, dtype=np.float32) + 0.5) * size / cells
    return np.repeat(np.stack(np.meshgrid(middles, middles), -1).reshape(-1, 2), repeats, 0)
