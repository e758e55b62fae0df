"""A failed or wrong answer must never count as a fast one."""

import io
from collections.abc import Sequence

import av

_LEAST_SHARE = 0.5


class WrongAnswerError(Exception):
    pass


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise WrongAnswerError(complaint)


def same(answer: object, expected: object) -> None:
    require(answer == expected, f"got {answer!r:.200}, expected {expected!r:.200}")


def mostly(found: Sequence[str], expected: Sequence[str]) -> None:
    """It tells a reading from a failure, and is no measure of accuracy."""
    count = _in_common(found, expected)
    require(
        count >= _LEAST_SHARE * len(expected) and count >= _LEAST_SHARE * len(found),
        f"{count} of {len(expected)} words are among the {len(found)} found: {found!r:.200}",
    )


def plays(media: bytes, seconds: float) -> None:
    """It decodes to its end, and lasts at least that long."""
    with av.open(io.BytesIO(media)) as file:
        last = max(frame.time for frame in file.decode(file.streams[0]))
    require(last >= seconds, f"it lasts {last:.1f} s, and should last over {seconds:.1f} s")


def _in_common(found: Sequence[str], expected: Sequence[str]) -> int:
    """The longest common subsequence. difflib's greedy search misaligns sentences that recur."""
    best = [0] * (len(expected) + 1)
    for word in found:
        before = best.copy()
        for place, other in enumerate(expected):
            best[place + 1] = max(best[place], before[place + 1], before[place] + (word == other))
    return best[-1]
