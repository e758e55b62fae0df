"""The words of an inventory's signs in one language, and which sign typed words mean."""

import hashlib
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from sonqol.domain.signs import MAX_SYNONYMS, Gloss, PartOfSpeech

ID_PREFIX = "id:"
"""Followed by a sign id, it names a homonym wherever a word is accepted."""

type WordIndex = dict[str, tuple[str, ...]]


@dataclass(frozen=True, eq=False)
class Lexicon:
    language: str
    glosses: Mapping[str, Gloss] = field(default_factory=dict)
    """By sign id. A gloss's first word is its headword."""
    note: str = ""
    """What anyone who describes or uses the pack must be told."""

    def find(self, text: str) -> Gloss | None:
        """The sign that has every word of `word/synonym`, or that `id:` names."""
        if (
            gloss := self.glosses.get(text.removeprefix(ID_PREFIX))
            if text.startswith(ID_PREFIX)
            else None
        ):
            return gloss
        typed = self._restore_spelling(Gloss.parse(text))
        related = self.find_related(typed)
        return next((gloss for gloss in related if fold_words(typed) <= fold_words(gloss)), None)

    def find_related(self, typed: Gloss) -> list[Gloss]:
        """The signs that share a word with `typed`, the likeliest meaning first."""
        return _find_related(self.glosses, self._word_index, typed)

    def get_reference(self, gloss: Gloss) -> str:
        """The text for which `find` returns this sign: its words, unless a homonym has them."""
        found = self.find(str(gloss))
        is_ambiguous = found and gloss.sign_id in self.glosses and found.sign_id != gloss.sign_id
        return f"{ID_PREFIX}{gloss.sign_id}" if is_ambiguous else str(gloss)

    def resolve_all(self, glosses: Iterable[Gloss]) -> list[Gloss]:
        """The sign that each taught gloss joins or creates, with the synonyms that all add."""
        merged, word_index, sign_ids = dict(self.glosses), dict(self._word_index), []
        for gloss in map(self._restore_spelling, glosses):
            known = merged.get(gloss.sign_id or "") or next(
                (g for g in _find_related(merged, word_index, gloss) if _is_same_sign(g, gloss)),
                None,
            )
            sign_id = (known or gloss).sign_id or self.derive_id(gloss)
            merged[sign_id] = merge_glosses(known, replace(gloss, sign_id=sign_id))
            _index_words(word_index, sign_id, gloss)
            sign_ids.append(sign_id)
        return [merged[sign_id] for sign_id in sign_ids]

    def derive_id(self, gloss: Gloss) -> str:
        """The id of a new sign. Equal words give an equal id for every user and on every run."""
        words = "/".join(sorted(fold_words(gloss)))
        return hashlib.sha256(f"{self.language}:{words}".encode()).hexdigest()[:16]

    def _restore_spelling(self, typed: Gloss) -> Gloss:
        """`typed` with ё in each word that this lexicon has only with ё."""
        words = (self._yo_spellings.get(fold_word(word), word) for word in typed.words)
        return replace(typed, words=tuple(dict.fromkeys(words)))

    @cached_property
    def _yo_spellings(self) -> dict[str, str]:
        words = self._word_index
        return {plain: word for word in words if (plain := fold_spelling(word)) not in words}

    @cached_property
    def _word_index(self) -> WordIndex:
        word_index: WordIndex = {}
        for sign_id, gloss in self.glosses.items():
            _index_words(word_index, sign_id, gloss)
        return word_index


def merge_glosses(known: Gloss | None, added: Gloss) -> Gloss:
    """`known` with the synonyms and the part of speech of `added`."""
    if known is None:
        return added
    known_words = fold_words(known)
    words = (*known.words, *(word for word in added.words if fold_word(word) not in known_words))
    part_of_speech = added.part_of_speech or known.part_of_speech
    return replace(known, words=words[:MAX_SYNONYMS], part_of_speech=part_of_speech)


def fold_word(word: str) -> str:
    return unicodedata.normalize("NFC", word).casefold()


def fold_spelling(word: str) -> str:
    """For searching only: Russian is usually typed with е for ё, but все and всё differ."""
    return fold_word(word).replace("ё", "е")


def fold_words(gloss: Gloss) -> frozenset[str]:
    return frozenset(map(fold_word, gloss.words))


def _index_words(word_index: WordIndex, sign_id: str, gloss: Gloss) -> None:
    for word in fold_words(gloss):
        if sign_id not in (sign_ids := word_index.get(word, ())):
            word_index[word] = (*sign_ids, sign_id)


def _find_related(glosses: Mapping[str, Gloss], word_index: WordIndex, typed: Gloss) -> list[Gloss]:
    """The signs that share a word with `typed`, the likeliest meaning first."""
    words = [fold_word(word) for word in typed.words]
    sign_ids = dict.fromkeys(sign_id for word in words for sign_id in word_index.get(word, ()))
    return sorted(
        (glosses[sign_id] for sign_id in sign_ids),
        key=lambda gloss: (
            fold_word(gloss.words[0]) != words[0],
            typed.part_of_speech not in (None, gloss.part_of_speech),
            len(fold_words(gloss).symmetric_difference(words)),
        ),
    )


def _is_same_sign(known: Gloss, typed: Gloss) -> bool:
    """Groups that only overlap are homonyms. Each case of a pronoun is a sign of its own."""
    known_words, typed_words = fold_words(known), fold_words(typed)
    if known.part_of_speech is PartOfSpeech.PRONOUN:
        headword = fold_word(known.words[0])
        if headword == fold_word(typed.words[0]):
            return True
        if headword not in typed_words:
            return False
    return typed_words <= known_words or known_words <= typed_words
