"""The entries that ship in data/, by every spelling that a gloss may have."""

import re
from collections import defaultdict
from functools import cache
from importlib.resources import files

from sonqol.domain.signs import PartOfSpeech
from sonqol.generation.russian.morphology.paradigms import parse_word
from sonqol.generation.signing.lexeme import Lexeme, read_lexemes

# Where one spelling has several entries, the earlier file's is the commoner reading.
_FILES = ("function-words", "modifiers", "nouns", "verbs")


class Lexicon:
    def __init__(self, lexemes: tuple[Lexeme, ...]) -> None:
        self.lexemes = lexemes
        self._entries: dict[str, list[tuple[str, Lexeme]]] = defaultdict(list)
        for lexeme in lexemes:
            for text in _list_spellings(lexeme):
                keys = {make_key(text), _lemmatize_phrase(make_key(text))}
                for key in keys | {make_key(lexeme.get_value("also") or text)}:
                    self._entries[key].append((text, lexeme))
        self.compound_starts = frozenset(
            key[: space.start()] for key in self._entries for space in re.finditer(" ", key)
        )

    def find(self, text: str) -> list[tuple[str, Lexeme]]:
        """Each entry that `text` names, with the standard spelling of `text`."""
        return self._entries.get(make_key(text), [])


@cache
def load_lexicon() -> Lexicon:
    directory = files("sonqol.generation.russian") / "data"
    entries = (read_lexemes(directory / f"{name}.toml") for name in _FILES)
    return Lexicon(tuple(lexeme for lexemes in entries for lexeme in lexemes))


def make_key(text: str) -> str:
    return text.lower().replace("ё", "е").replace("-", " ")


def get_adverb(adjective: Lexeme) -> str:
    return adjective.alternate_stem or re.sub("[ыио]й$", "о", adjective.stem)


def _list_spellings(lexeme: Lexeme) -> list[str]:
    """A verb is listed in both aspects, and an adjective also as its adverb."""
    spellings = [lexeme.stem]
    if lexeme.is_verb and lexeme.alternate_stem:
        spellings.append(lexeme.alternate_stem)
    elif lexeme.part_of_speech is PartOfSpeech.ADJECTIVE and lexeme.has("manner", "felt"):
        spellings.append(get_adverb(lexeme))
    return list(dict.fromkeys(spellings))


def _lemmatize_phrase(key: str) -> str:
    """Signs carry no endings, so день рождения arrives as ДЕНЬ РОЖДЕНИЕ."""
    words = key.split(" ")
    if len(words) == 1:
        return key
    return make_key(" ".join(parse_word(word)[0].normal_form for word in words))
