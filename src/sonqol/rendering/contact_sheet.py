"""Several frames of each of several signs, in one image."""

from collections.abc import Sequence
from itertools import batched
from pathlib import Path

import cv2
import numpy as np

from sonqol.domain.errors import InvalidInputError
from sonqol.files import write_atomically
from sonqol.recognition.track import Track
from sonqol.rendering.body import Painter
from sonqol.rendering.canvas import Canvas, Picture, View
from sonqol.rendering.motion import Motion

FRAMES_PER_SIGN = 4
MAX_SIGNS = 120

_FRAME_SIZE = 200
_SIGNS_PER_ROW = 2
_MARGIN = 6
_INDEX_TIP = 8
_LABEL_COLOR = (20, 20, 20)
_PATH_COLOR = (235, 60, 50)


def draw_contact_sheet(signs: Sequence[tuple[str, Track]], output_path: Path) -> None:
    """Save a PNG with a labelled strip for each sign. A line traces each index fingertip."""
    if not 0 < len(signs) <= MAX_SIGNS:
        raise InvalidInputError(
            f"A contact sheet has 1 to {MAX_SIGNS} signs, not {len(signs)}. Name the signs to draw."
        )
    strips = [_draw_strip(label, sign) for label, sign in signs]
    column_count = min(_SIGNS_PER_ROW, len(strips))
    strips += [np.full_like(strips[0], 255)] * (-len(strips) % column_count)
    sheet = np.vstack([np.hstack(row) for row in batched(strips, column_count, strict=True)])
    encoded = cv2.imencode(".png", cv2.cvtColor(sheet, cv2.COLOR_RGB2BGR))[1]
    try:
        write_atomically(output_path, encoded.tobytes())
    except OSError as error:
        raise InvalidInputError(f"Cannot save {output_path}: {error.strerror}.") from error


def _draw_strip(label: str, sign: Track) -> Picture:
    motion = Motion(sign)
    view = View.showing(motion.reach, _FRAME_SIZE)
    painter, frames, previous_index = Painter(view), [], 0
    for index in _select_frames(sign):
        canvas = Canvas(view, painter.paint(motion.at(float(sign.times[index]))))
        for tips in sign.hands[previous_index : index + 1, :, _INDEX_TIP, :2].swapaxes(0, 1):
            if np.isfinite(tips).all():
                canvas.stroke(tips @ np.array([1, 1j]), canvas.pixel, _PATH_COLOR)
        frames.append(canvas.picture)
        previous_index = index
    strip = np.hstack(frames)
    cv2.putText(strip, label, (4, 18), _LABEL_COLOR, cv2.FontFace("sans"), 16)
    return np.pad(strip, [(0, _MARGIN), (0, 2 * _MARGIN), (0, 0)], constant_values=255)


def _select_frames(sign: Track) -> list[int]:
    """Indexes at equal steps of distance travelled, so that a hold does not take several."""
    steps = np.nan_to_num(np.abs(np.diff(sign.hands[..., :2], axis=0))).sum(axis=(1, 2, 3))
    distance = np.concatenate([[0], np.cumsum(steps + 1e-4)])
    targets = np.linspace(0, distance[-1], FRAMES_PER_SIGN)
    return [int(np.abs(distance - target).argmin()) for target in targets]
