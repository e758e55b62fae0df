"""A stem with its traits and frame, and the reader of the lexicon files."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources.abc import Traversable

from sonqol.domain.signs import PartOfSpeech
from sonqol.generation.signing.features import Case

_ANIMATE = frozenset({"person", "animal"})


@dataclass(frozen=True)
class Slot:
    """A complement: its case, and the traits of the nouns that fit it (none: any noun)."""

    case: Case
    kinds: frozenset[str] = frozenset()
    government: str = ""
    """How the language writes the complement, where that differs from its default for `case`."""


@dataclass(frozen=True)
class Lexeme:
    """README.md explains `traits`. Each language defines what `alternate_stem` is."""

    stem: str
    part_of_speech: PartOfSpeech
    traits: frozenset[str] = frozenset()
    frame: tuple[Slot, ...] = ()
    alternate_stem: str = ""

    def has(self, *traits: str) -> bool:
        """Whether it has any of `traits`."""
        return not self.traits.isdisjoint(traits)

    def get_value(self, name: str) -> str:
        """The value of a trait written `name=value`, or an empty string."""
        return _parse_values(self.traits).get(name, "")

    @property
    def is_verb(self) -> bool:
        return self.part_of_speech is PartOfSpeech.VERB


@lru_cache(maxsize=4096)
def _parse_values(traits: frozenset[str]) -> dict[str, str]:
    pairs = (trait.partition("=") for trait in sorted(traits))
    return {name: value for name, _, value in pairs if value}


def parse_frame(text: str) -> tuple[Slot, ...]:
    """Read `acc dat=government:person|place`: cases in order of importance, with their nouns."""
    slots = []
    for slot in text.split():
        marking, _, kinds = slot.partition(":")
        case, _, government = marking.partition("=")
        slots.append(Slot(Case(case), frozenset(filter(None, kinds.split("|"))), government))
    return tuple(slots)


def read_lexemes(path: Traversable) -> Iterator[Lexeme]:
    for part_of_speech, groups in tomllib.loads(path.read_text(encoding="utf-8")).items():
        for group in groups:
            frame = parse_frame(group.get("frame", ""))
            for entry in group["stems"].split(","):
                spelling, *own_traits = entry.split("+")
                stem, _, alternate_stem = spelling.strip().partition(">")
                traits = {*group.get("traits", "").split(), *map(str.strip, own_traits)}
                if traits & _ANIMATE:
                    traits.add("animate")
                yield Lexeme(
                    stem, PartOfSpeech(part_of_speech), frozenset(traits), frame, alternate_stem
                )
