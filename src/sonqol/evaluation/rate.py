"""A measured share, with its uncertainty."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Self

_Z = 1.96


@dataclass(frozen=True)
class Rate:
    """A share of `count` independent things, with Wilson's 95% interval."""

    value: float
    low: float
    high: float
    count: int

    @classmethod
    def of(cls, share: float, count: int) -> Self:
        pull = _Z**2 / count
        bounded = min(share, 1)
        middle = (bounded + pull / 2) / (1 + pull)
        reach = (pull * bounded * (1 - bounded) + pull**2 / 4) ** 0.5 / (1 + pull)
        return cls(share, max(middle - reach, 0), max(middle + reach, share), count)

    @classmethod
    def per_clip(cls, outcomes: Iterable[tuple[Hashable, bool]]) -> Self | None:
        """Each clip counts once, however many galleries it met."""
        clips = defaultdict(list)
        for clip, outcome in outcomes:
            clips[clip].append(outcome)
        if not clips:
            return None
        return cls.of(
            sum(sum(seen) / len(seen) for seen in clips.values()) / len(clips), len(clips)
        )

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.low:.2f}-{self.high:.2f}, n={self.count})"
