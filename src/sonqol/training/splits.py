"""Which clips to learn from and which to measure on, with no signer on both sides."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from sonqol.datasets.clip import Sample
from sonqol.domain.errors import InvalidInputError

_HELD_OUT_SPLITS = {"test", "val", "valid", "validation", "dev"}


class Split(NamedTuple):
    learned: list[Sample]
    held_out: list[Sample]
    by: str
    """What keeps the two apart: `signer`, `clip`, or the manifest's `split column`."""


def hold_out(samples: Sequence[Sample], share: float, seed: int) -> Split:
    """Keep back about `share` of the clips, but never a sign's last one."""
    if stated := [sample for sample in samples if sample.clip.split in _HELD_OUT_SPLITS]:
        return _without(samples, stated, "split column")
    for by in ("signer", "clip") if _signers_known(samples) else ("clip",):
        left = Counter(map(_sign, samples))
        held: list[Sample] = []
        for group in _shuffled_groups(samples, by, seed):
            taken = Counter(map(_sign, group))
            fits = len(held) + len(group) / 2 <= share * len(samples)
            if fits and all(left[sign] > count for sign, count in taken.items()):
                held += group
                left -= taken
        if held:
            break
    return _without(samples, held, by)


def folds(samples: Sequence[Sample], count: int, seed: int) -> list[Split]:
    """Each clip is held out once. With as many folds as signers, this is leave-one-out."""
    by = "signer" if _signers_known(samples) else "clip"
    groups = _shuffled_groups(samples, by, seed)
    if count > len(groups):
        raise InvalidInputError(f"{count} folds need {count} {by}s, and there are {len(groups)}.")
    parts: list[list[Sample]] = [[] for _ in range(count)]
    for group in sorted(groups, key=len, reverse=True):
        min(parts, key=len).extend(group)
    return [_without(samples, part, by) for part in parts]


def _without(samples: Sequence[Sample], held: Sequence[Sample], by: str) -> Split:
    taken = set(held)
    learned = [sample for sample in samples if sample not in taken]
    return Split(learned, [sample for sample in samples if sample in taken], by)


def _signers_known(samples: Sequence[Sample]) -> bool:
    return len({sample.clip.signer for sample in samples}) > 1


def _shuffled_groups(samples: Sequence[Sample], by: str, seed: int) -> list[list[Sample]]:
    groups: dict[Hashable, list[Sample]] = defaultdict(list)
    for sample in samples:
        signer = sample.clip.signer if by == "signer" else None
        groups[signer or sample].append(sample)
    listed = list(groups.values())
    return [listed[place] for place in np.random.default_rng(seed).permutation(len(listed))]


def _sign(sample: Sample) -> frozenset[str]:
    return frozenset(word.casefold() for word in sample.clip.gloss.words)
