"""Checks for languages that have no analyser here: words are compared by how they look."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from sonqol.domain.sentence import (
    Assumption,
    ClauseSpan,
    Feature,
    Grammar,
    Mood,
    Sentence,
    Tense,
    Token,
    Writer,
)
from sonqol.domain.signs import GAP, Gloss, PartOfSpeech
from sonqol.generation.bare_words import merge_choices
from sonqol.generation.word_lists import read_word_lists

_NUMBER = re.compile(r"\d+(?:[.,/]\d+)*")
_NOTE = re.compile(r"\([^()]*\)")
_LINK = re.compile(r"https?://\S+|www\.\S+")
_QUESTION_MARKS = ("?", "؟", "？", ";")
_SHARED_START = 0.6
_MAX_TRANSLATION_GROWTH = 6


@dataclass(frozen=True)
class LanguageWordLists:
    """The lists of languages.txt. They are empty for a language that it does not have."""

    lists: defaultdict[str, list[str]]

    def has(self, name: str, word: str) -> bool:
        return any(
            re.fullmatch(entry[1:], word) if entry[0] == "~" else word == entry
            for entry in self.lists[name]
        )

    def is_form_of(self, word: str, lemma: str) -> bool:
        if word == lemma or any({word, lemma} <= set(s.split("/")) for s in self.lists["same"]):
            return True
        if _NUMBER.search(word + lemma):
            return False
        word, lemma = _strip_accents(word), _strip_accents(lemma)
        stem = re.sub("(mak|mek|ть(ся)?|ना)$", "", lemma)
        needed = min(max(2, len(stem)), max(3, round(_SHARED_START * len(stem))))
        starts = ("", *map(_strip_accents, self.lists["prefix"]))
        return (
            any(word.removeprefix(start).startswith(stem[:needed]) for start in starts)
            and len(stem) > 1
        )


@cache
def load_word_lists(code: str) -> LanguageWordLists:
    lists: defaultdict[str, list[str]] = defaultdict(list)
    for (language, name), words in read_word_lists("sonqol.generation.llm", "languages.txt"):
        if language == code:
            lists[name] += words
    return LanguageWordLists(lists)


def _strip_accents(word: str) -> str:
    return re.sub("[\u0300-\u036f\u064b-\u0655]", "", unicodedata.normalize("NFD", word))


def split_words(text: str) -> list[str]:
    text = text.replace(GAP, " ").replace("’", "'").replace("İ", "i").lower()
    # `\w` would cut Hindi and Arabic words at their vowel signs.
    kept = "".join(c if c == "'" or unicodedata.category(c)[0] not in "PZ" else " " for c in text)
    return [part for word in kept.split() for part in re.split("'(?!t$)", word) if part]


def _count_numbers(text: str) -> Counter[str]:
    """In any script's digits, and with any separator: 5,000 is 5.000 but 1.5 is not 15."""
    plain = "".join(str(unicodedata.decimal(c, c)) for c in text)
    ungrouped = re.sub(r"(?<=\d)[., ](?=\d{3}(?!\d))", "", plain)
    return Counter(number.replace(",", ".") for number in _NUMBER.findall(ungrouped))


def _detect_mood(text: str) -> Mood:
    end = text.replace(GAP, "_").rstrip("\"'»”) ")
    if end.endswith(_QUESTION_MARKS):
        return Mood.QUESTION
    return Mood.EXCLAMATION if end.endswith(("!", "！")) else Mood.STATEMENT


def find_surface_changes(source: str, text: str, mood: Mood) -> Iterator[str]:
    """What must survive in any language."""
    if not text.strip(" .?!"):
        yield "The sentence is empty."
    if text.count(GAP) != source.count(GAP):
        yield f"Write {GAP} once for each unknown sign, and nowhere else."
    if _count_numbers(text) != _count_numbers(source):
        yield "Copy every number exactly, in digits, and add none."
    marked_as = (Mood.STATEMENT, Mood.EXCLAMATION) if mood is Mood.REQUEST else (mood,)
    if _detect_mood(text) not in marked_as:
        yield f"It must be a {mood}, with the mark that ends one."
    if not set(_LINK.findall(text)) <= set(_LINK.findall(source)):
        yield "Add no address."


def find_translation_problem(source: Sentence, text: str, to: str) -> str | None:
    # A text of several sentences may ask in one of them, and still end in a statement.
    if problem := next(find_surface_changes(source.text, text, _detect_mood(source.text)), None):
        return problem
    if len(text) > _MAX_TRANSLATION_GROWTH * len(source.text) + 40:
        return "It is much longer than the original: add nothing."
    language, original = load_word_lists(to), load_word_lists(source.language)
    script = language.lists["script"]
    has_words = any(original.lists["script"]) and re.search(
        original.lists["script"][0], source.text.lower()
    )
    if script and has_words and not re.search(script[0], text.lower()):
        return "It is not in the language that was asked for."
    negated = any(original.has("not", word) for word in split_words(source.text))
    if (
        negated
        and language.lists["not"]
        and not any(language.has("not", w) for w in split_words(text))
    ):
        return "The original is negative: keep the negation as a word of its own."
    return None


class SurfaceValidator:
    """A `SentenceValidator` for a language with no backend. The text counts as one clause."""

    prompt_name = "write"

    def __init__(self, glosses: Sequence[Gloss], language: str, grammar: Grammar) -> None:
        self._glosses, self._grammar = glosses, merge_choices(grammar)
        self._code, self._language = language, load_word_lists(language)
        self._groups = [[split_words(_NOTE.sub(" ", word)) for word in g.words] for g in glosses]
        asks = self._has_gloss_in("asks") or any(gloss.words == ("?",) for gloss in glosses)
        self._mood = self._grammar.mood or (Mood.QUESTION if asks else Mood.STATEMENT)
        self._is_negated = self._grammar.negated or self._has_gloss_in("not")
        chosen = {name: getattr(self._grammar, name) for name in ("tense", "possessor", "negated")}
        self.request_fields: dict[str, object] = {"mood": self._mood}
        self.request_fields |= {name: value for name, value in chosen.items() if value}

    def find_problem(self, text: str) -> str | None:
        return next(self._find_problems(text), None)

    def build_sentence(self, text: str) -> Sentence:
        matches, _ = self._align_words(text)
        tokens = tuple(
            Token(word, tuple(source for source, match in matches.items() if index in match[1]))
            for index, word in enumerate(text.split())
        )
        verbs = (s for s in matches if self._glosses[s].part_of_speech is PartOfSpeech.VERB)
        predicate = next(verbs, None)
        assumed = []
        if not (self._grammar.tense or self._has_gloss_in("time")):
            token = next((token for token in tokens if predicate in token.sources), tokens[-1])
            word, source = token.text.strip(".,?!;؟।"), next(iter(token.sources), 0)
            assumed.append(Assumption(Feature.TENSE, Tense.PRESENT.value, word, source))
        return Sentence(
            text,
            self._code,
            self._mood,
            Writer.LLM,
            tuple(assumed),
            tokens=tokens,
            chosen_words=tuple(
                matches[source][0] if source in matches else gloss.words[0]
                for source, gloss in enumerate(self._glosses)
            ),
            clauses=(ClauseSpan(tuple(range(len(self._glosses))), predicate, self._is_negated),),
        )

    def _is_listed(self, list_name: str, group: list[list[str]]) -> bool:
        return any(self._language.has(list_name, word) for word in group[0])

    def _has_gloss_in(self, list_name: str) -> bool:
        return any(self._is_listed(list_name, group) for group in self._groups)

    def _find_problems(self, text: str) -> Iterator[str]:
        yield from find_surface_changes(
            " ".join(gloss.words[0] for gloss in self._glosses), text, self._mood
        )
        language = self._language
        has_negation = any(language.has("not", word) for word in split_words(text))
        if language.lists["not"] and self._is_negated != has_negation:
            yield "Keep the negation." if self._is_negated else "Nothing was negated."
        matches, unmatched = self._align_words(text)
        for source, group in enumerate(self._groups):
            is_mark = group[0] in ([], language.lists["asks"][-1:])
            if not (source in matches or is_mark or self._is_listed("not", group)):
                yield f"The sign '{self._glosses[source]}' is missing."
        allowed = ("grammar", "not", *(("owner",) if self._grammar.possessor else ()))
        added = [w for w in unmatched if not any(language.has(name, w) for name in allowed)]
        # With no list of a language's grammar words, only short words can be taken for them.
        if not language.lists["grammar"]:
            added = added if len(added) > len(self._glosses) else [w for w in added if len(w) > 3]
        for word in added:
            yield f"'{word}' was not signed."

    def _align_words(self, text: str) -> tuple[dict[int, tuple[str, list[int]]], list[str]]:
        """By gloss index, the synonym found and its token indexes; and the unmatched words."""
        tokens = text.split()
        unmatched = [
            (index, word) for index, token in enumerate(tokens) for word in split_words(token)
        ]
        gap_indexes = (index for index, token in enumerate(tokens) if GAP in token)
        matches = {}
        for source, (gloss, group) in enumerate(zip(self._glosses, self._groups, strict=True)):
            if not gloss.known:
                matches[source] = GAP, list(islice(gap_indexes, 1))
            for synonym, lemmas in zip(gloss.words, group, strict=True):
                if lemmas and (forms := self._find_forms(lemmas, unmatched)):
                    matches[source] = synonym, [index for index, _ in forms]
                    unmatched = [word for word in unmatched if word not in forms]
                    break
        return matches, [word for _, word in unmatched]

    def _find_forms(self, lemmas: list[str], words: list[tuple[int, str]]) -> list[tuple[int, str]]:
        """One of `words` for each of `lemmas`, or an empty list if a lemma has none."""
        found: list[tuple[int, str]] = []
        for lemma in lemmas:
            forms = [w for w in words if w not in found and self._language.is_form_of(w[1], lemma)]
            if not forms:
                return []
            found.append(min(forms, key=lambda form: form[1] != lemma))
        return found
