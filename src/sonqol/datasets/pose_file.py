"""`.pose` files with MediaPipe Holistic's points, the field's exchange format."""

import struct
from pathlib import Path

import numpy as np

from sonqol.domain.errors import InvalidInputError, VideoError, VideoProblem
from sonqol.recognition.features.carrying import with_hands_carried
from sonqol.recognition.track import (
    ELBOWS,
    HAND_POINTS,
    NOSE,
    POINTS,
    POSE_POINTS,
    RIGHT_EYE,
    SHOULDERS,
    WRISTS,
    Track,
)
from sonqol.recognition.video import MAX_BYTES, MAX_SECONDS

SUFFIX = ".pose"

_HANDS = ("LEFT_HAND_LANDMARKS", "RIGHT_HAND_LANDMARKS")
# By name, because files often leave out the points that they do not need.
_BODY = {
    "NOSE": NOSE,
    "RIGHT_EYE": RIGHT_EYE,
    **dict(zip(("LEFT_SHOULDER", "RIGHT_SHOULDER"), SHOULDERS, strict=True)),
    **dict(zip(("LEFT_ELBOW", "RIGHT_ELBOW"), ELBOWS, strict=True)),
    **dict(zip(("LEFT_WRIST", "RIGHT_WRIST"), WRISTS, strict=True)),
}


def read_pose_file(path: Path) -> Track:
    from pose_format import Pose

    if not path.is_file():
        raise VideoError(VideoProblem.MISSING, "There is no such file. Check its name.")
    if path.stat().st_size > MAX_BYTES:
        raise VideoError(VideoProblem.TOO_MANY_BYTES, "The file is too large. Cut it shorter.")
    try:
        pose = Pose.read(path.read_bytes())
        frames = np.ma.getdata(pose.body.data)[:, 0, :, :2].astype(np.float32)
        frames[pose.body.confidence[:, 0] <= 0] = np.nan
        times = np.linspace(0, len(frames) / float(pose.body.fps), len(frames), endpoint=False)
    except (
        struct.error,
        ArithmeticError,
        LookupError,
        RuntimeError,
        TypeError,
        ValueError,
    ) as error:
        raise InvalidInputError("The .pose file is damaged or cut off. Export it again.") from error
    if len(times) and not 0 <= times[-1] <= MAX_SECONDS:
        raise VideoError(VideoProblem.TOO_LONG, "The file lasts too long. Cut it shorter.")

    names = [(part.name, point) for part in pose.header.components for point in part.points]
    hands = [place for hand in _HANDS for place, (part, _) in enumerate(names) if part == hand]
    if len(hands) != 2 * HAND_POINTS:
        raise InvalidInputError("The .pose file lacks MediaPipe Holistic's hands. Export those.")
    # Writers disagree on the unit of depth, and matching does not use it.
    points = np.full((len(frames), POINTS, 3), np.nan, np.float32)
    points[:, POSE_POINTS:, :2] = frames[:, hands]
    for place, (part, point) in enumerate(names):
        if part == "POSE_LANDMARKS" and point in _BODY:
            points[:, _BODY[point], :2] = frames[:, place]
    size = pose.header.dimensions
    height = max(size.height, 1)
    return with_hands_carried(Track(times.astype(np.float32), points / height, size.width / height))
