"""Signs as a picture or a video file."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from sonqol.domain.errors import InvalidInputError
from sonqol.recognition.track import Track
from sonqol.rendering.body import Painter
from sonqol.rendering.canvas import Picture, View
from sonqol.rendering.encoding import FPS, write_video
from sonqol.rendering.motion import Motion

SMALLEST, LARGEST = 64, 2160
_LEAD_S = 0.3


def draw_picture(sign: Track, at: float, size: int) -> Picture:
    """The signer at `at` seconds on the sign's own clock, as a square RGB picture."""
    motion = Motion(sign)
    return Painter(_view([motion], size)).paint(motion.at(at))


def draw_video(
    signs: Sequence[Track],
    out: Path,
    *,
    size: int = 480,
    pause: float = 0.5,
    assumed_body: bool = False,
) -> None:
    """Save the signs, one after another with `pause` seconds of rest, as MP4, WebM or GIF."""
    if not signs:
        raise InvalidInputError("There is no sign to draw.")
    motions = [Motion(sign) for sign in signs]
    # Video stores colour for pairs of pixels.
    painter = Painter(_view(motions, size + size % 2), assumed_body)
    write_video(_pictures(motions, painter, pause), out)


def _view(motions: Sequence[Motion], size: int) -> View:
    if not SMALLEST <= size <= LARGEST:
        raise InvalidInputError(f"A drawing is {SMALLEST} to {LARGEST} pixels wide, not {size}.")
    return View.showing(np.concatenate([motion.reach for motion in motions]), size)


def _pictures(motions: Sequence[Motion], painter: Painter, pause: float) -> Iterator[Picture]:
    rest = painter.paint(motions[0].at(motions[0].start))
    for index, motion in enumerate(motions):
        yield from [rest] * round((pause if index else _LEAD_S) * FPS)
        for frame in range(round((motion.end - motion.start) * FPS)):
            yield painter.paint(motion.at(motion.start + frame / FPS))
    yield from [rest] * round(_LEAD_S * FPS)
