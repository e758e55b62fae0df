"""The paper's 20 sentence structures."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import groupby

from sonqol.generation.kazakh.morphology.lexicon import DATA
from sonqol.generation.signing.tree import Role

Hertz = tuple[int, int]


@dataclass(frozen=True)
class Structure:
    """`question` and `exclamation` replace the statement's range on the last member."""

    number: int
    members: tuple[Role, ...]
    hertz: tuple[Hertz, ...]
    question: Hertz
    exclamation: Hertz


@cache
def load_structures() -> tuple[Structure, ...]:
    document = tomllib.loads((DATA / "structures.toml").read_text(encoding="utf-8"))
    return tuple(
        Structure(
            entry["number"],
            tuple(map(Role, entry["members"])),
            tuple((low, high) for low, high in entry["members"].values()),
            tuple(entry["question"]),
            tuple(entry["exclamation"]),
        )
        for entry in document["structure"]
    )


def group_members(roles: Iterable[Role]) -> tuple[Role, ...]:
    """Neighbouring words with one role are one member."""
    return tuple(role for role, _ in groupby(roles))


@lru_cache(maxsize=1024)
def find_nearest_structure(members: tuple[Role, ...]) -> Structure:
    """The structure with exactly these members, or else the one that shares most of them."""
    if len(members) <= 1:
        return load_structures()[0]

    def likeness(structure: Structure) -> tuple[bool, float]:
        covers = set(members) <= set(structure.members)
        return covers, SequenceMatcher(None, members, structure.members).ratio()

    return max(load_structures()[1:], key=likeness)
