"""The stems that ship in data/, and how to find them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from sonqol.generation.kazakh.morphology.nouns import strip_possessive
from sonqol.generation.kazakh.morphology.verbs import make_infinitive
from sonqol.generation.signing.lexeme import Lexeme, read_lexemes

DATA = files("sonqol.generation.kazakh") / "data"

# Where one spelling has several entries, the earlier file's is the commoner reading.
_FILES = ("function-words", "modifiers", "nouns", "names", "verbs", "pack-words")
_RUSSIAN = "агкноуухи"
_TO_RUSSIAN_LETTERS = str.maketrans("әғқңөұүһі", _RUSSIAN)


class Lexicon:
    def __init__(self, lexemes: tuple[Lexeme, ...]) -> None:
        self.lexemes = lexemes
        self._roots: dict[str, list[Lexeme]] = defaultdict(list)
        self._starts: dict[str, list[Lexeme]] = defaultdict(list)
        for lexeme in lexemes:
            stem = lexeme.stem.lower()
            for root in _root_spellings(lexeme):
                self._roots[root].append(lexeme)
            for start in {_fixed_start(stem), _fixed_start(lexeme.alternate_stem.lower() or stem)}:
                self._starts[start].append(lexeme)
        self._folded: dict[str, list[str]] = defaultdict(list)
        for root in self._roots:
            self._folded[root.translate(_TO_RUSSIAN_LETTERS)].append(root)
        self.compound_starts = frozenset(
            root[: space.start()] for root in self._roots for space in re.finditer(" ", root)
        )

    def roots(self, word: str) -> tuple[Lexeme, ...]:
        """The entries whose stem or infinitive this lower-case word is."""
        return tuple(self._roots.get(word, ()))

    def restore_letters(self, word: str) -> str | None:
        """The only root that `word` can be, if it was typed on a Russian keyboard."""
        roots = [
            root
            for root in self._folded.get(word.translate(_TO_RUSSIAN_LETTERS), ())
            if all(
                typed == letter or typed in _RUSSIAN
                for typed, letter in zip(word, root, strict=True)
            )
        ]
        return roots[0] if len(roots) == 1 else None

    def candidates(self, word: str) -> Iterator[Lexeme]:
        """The entries that this lower-case word could be a form of, the longest first."""
        for end in range(len(word), 0, -1):
            yield from self._starts.get(word[:end], ())


@cache
def load_lexicon() -> Lexicon:
    return Lexicon(
        tuple(lexeme for name in _FILES for lexeme in read_lexemes(DATA / f"{name}.toml"))
    )


def _root_spellings(lexeme: Lexeme) -> set[str]:
    stem = lexeme.stem.lower()
    spellings = {stem, stem.replace("-", " "), lexeme.get_value("also") or stem}
    if lexeme.is_verb:
        spellings.add(make_infinitive(lexeme))
        if first := lexeme.get_value("signed_as"):
            spellings |= {f"{first} {spelling.split()[-1]}" for spelling in spellings}
    elif lexeme.has("possessed") and " " in stem:
        # Signs carry no endings, so қазақ тілі arrives as ҚАЗАҚ ТІЛ.
        spellings.add(strip_possessive(stem))
    return spellings


def _fixed_start(stem: str) -> str:
    """What every form shares: a suffix may change or drop the last letter."""
    return stem[:-1] or stem
