"""Writes and translates a draft's sentences, within the user's LLM cap."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from sonqol.domain.errors import InvalidInputError, NotFoundError
from sonqol.domain.sentence import Assumption, Feature, Grammar, Mood, Sentence, Tense, Writer
from sonqol.domain.signs import Gloss, Notice, PartOfSpeech
from sonqol.generation import MAX_GLOSSES, RULE_LANGUAGES, SentenceWriter, Translation
from sonqol.service.drafts.draft import (
    Draft,
    DraftSentence,
    DraftWord,
    collect_choices,
    map_sources,
)

if TYPE_CHECKING:
    from sonqol.packs.repository import PackRepository

UNTRANSLATED_WORDS = "untranslated_words"
"""The kind of notice that lists the words which a translation by rule had to leave as they are."""

_LLM_BUDGET_SECONDS = 60
"""After this, the remaining sentences of a draft are written without the LLM."""


class SentenceInput(NamedTuple):
    words: tuple[DraftWord, ...]
    grammar: Grammar


class DraftBuilder:
    """`get_packs` is called only to write the same signs in another language."""

    def __init__(
        self,
        writer: SentenceWriter,
        get_packs: Callable[[], PackRepository],
        may_call_llm: Callable[[], bool] = lambda: True,
    ) -> None:
        self._writer = writer
        self._get_packs = get_packs
        self._may_call_llm = may_call_llm

    def write_glosses(
        self, glosses: Sequence[Gloss], grammar: Grammar, language: str, to: str | None = None
    ) -> Draft:
        words = tuple(map(DraftWord.from_typed, glosses))
        return self.write([SentenceInput(words, grammar)], language, Draft(sentences=(), to=to))

    def write(self, inputs: Sequence[SentenceInput], language: str, base: Draft) -> Draft:
        """`base` with `inputs` as its sentences. Those that it already has are not rewritten."""
        words = [word for item in inputs for word in item.words]
        if len(words) > MAX_GLOSSES:
            raise InvalidInputError(f"{len(words)} signs are too many; the limit is {MAX_GLOSSES}.")
        if words and all(word.dropped for word in words):
            raise InvalidInputError("That would leave no words. Delete the message instead.")
        deadline = time.monotonic() + _LLM_BUDGET_SECONDS

        def may_call_llm() -> bool:
            return time.monotonic() < deadline and self._may_call_llm()

        existing = {SentenceInput(old.words, old.grammar): old for old in base.sentences}
        sentences = [
            existing.get(item) or self._write_sentence(item, language, may_call_llm)
            for item in inputs
        ]
        sentences[:-1] = map(_add_full_stop, sentences[:-1])
        draft = base.model_copy(update={"sentences": tuple(sentences), "wording": None})
        return self.translate(draft, base.to, previous=base)

    def translate(self, draft: Draft, to: str | None, previous: Draft | None = None) -> Draft:
        """`draft` in the language `to`, or else in its own words.

        The LLM is asked only where the rules lack a word. Its answer for `previous` is reused.
        """
        untranslated = _set_translation(draft, to)
        own = untranslated.in_own_words
        if not own.text or to is None or to == own.language:
            return untranslated
        by_rule = self.translate_by_rule(draft, to)
        if by_rule and not get_untranslated_words(by_rule):
            return by_rule
        if (
            previous
            and previous.back_translation
            and (previous.in_own_words.text, previous.sentence.language) == (own.text, to)
        ):
            result: Translation | None = Translation(previous.sentence, previous.back_translation)
        else:
            result = self._writer.translate(own, to, may_call_llm=self._may_call_llm)
        if result is None:
            return by_rule or untranslated
        # It inherits the original's assumptions, and fixes name the same clauses.
        sentence = replace(result.sentence, assumed=own.assumed, clauses=own.clauses)
        update = {"translation": (sentence,), "back_translation": result.back_translation}
        return untranslated.model_copy(update=update)

    def translate_by_rule(self, draft: Draft, to: str) -> Draft | None:
        """The same signs with the same grammar. None unless a sibling pack has words in `to`."""
        from sonqol.packs.bundled import BUNDLED_PACKS

        language = draft.in_own_words.language
        bundled = (name for name, (_, code) in BUNDLED_PACKS.items() if code == language)
        pack = draft.pack or next(bundled, None)
        if pack is None or draft.wording or to not in RULE_LANGUAGES:
            return None
        sources = [word.gloss for word in draft.words]
        try:
            glosses = self._get_packs().translate_glosses(pack, sources, to)
        except NotFoundError:  # The operator has removed the pack.
            return None
        if glosses is None:
            return None
        pairs = list(zip(draft.words, glosses, strict=True))
        words = (old.model_copy(update={"gloss": new, "written": None}) for old, new in pairs)
        inputs = [
            SentenceInput(tuple(islice(words, len(sentence.words))), sentence.grammar)
            for sentence in draft.sentences
        ]
        missing = ", ".join(
            old.gloss.words[0] for old, new in pairs if _lacks_translation(old, new)
        )
        translation = [
            self._write_like(item, to, sentence.written)
            for item, sentence in zip(inputs, draft.sentences, strict=True)
        ]
        return _set_translation(draft, to, translation, missing)

    def _write_like(self, item: SentenceInput, language: str, original: Sentence) -> Sentence:
        """Where the two languages would assume different tenses, the original's is used."""
        written = self.write_by_rule(item, language)
        tenses = {a.source: a.value for a in original.assumed if a.feature is Feature.TENSE}
        conflicts = {
            a.source: Tense(tenses[a.source])
            for a in written.assumed
            if a.feature is Feature.TENSE
            and a.source is not None
            and tenses.get(a.source, a.value) != a.value
        }
        if not conflicts:
            return written
        words = list(item.words)
        for index, tense in conflicts.items():
            grammar = replace(words[index].grammar, tense=tense)
            words[index] = words[index].model_copy(update={"grammar": grammar})
        written = self.write_by_rule(SentenceInput(tuple(words), item.grammar), language)
        texts = {source: t.text.strip(",.?!") for t in written.tokens for source in t.sources}
        assumed = [
            Assumption(Feature.TENSE, tense.value, texts.get(index, ""), index)
            for index, tense in conflicts.items()
        ]
        return replace(written, assumed=(*written.assumed, *assumed), alternatives=())

    def pin_synonyms(self, sentence: DraftSentence) -> DraftSentence:
        """Restrict each word to the synonym that the signer has seen, if that keeps the text."""
        written, words = sentence.written, list(sentence.words)
        synonyms = written.chosen_words
        if not synonyms and written.writer is Writer.RULES:  # It was stored before migration 0004.
            item = SentenceInput(sentence.words, sentence.grammar)
            synonyms = self.write_by_rule(item, written.language).chosen_words
        for index, synonym in zip(get_kept_indexes(words), synonyms, strict=False):
            if len(words[index].gloss.words) > 1 and words[index].gloss.known:
                words[index] = words[index].model_copy(update={"written": synonym})
        pinned = SentenceInput(tuple(words), sentence.grammar)
        needs_check = written.writer is Writer.RULES and pinned.words != sentence.words
        if needs_check and self.write_by_rule(pinned, written.language).text != written.text:
            return sentence
        return sentence.model_copy(update={"words": pinned.words})

    def write_by_rule(self, item: SentenceInput, language: str) -> Sentence:
        return self._write_sentence(item, language, lambda: False).written

    def _write_sentence(
        self, item: SentenceInput, language: str, may_call_llm: Callable[[], bool]
    ) -> DraftSentence:
        indexes = get_kept_indexes(item.words)
        kept = [item.words[index] for index in indexes]
        written = Sentence("", language, item.grammar.mood or Mood.STATEMENT, Writer.WORDS)
        if kept:
            glosses = [replace(w.gloss, words=(w.written,)) if w.written else w.gloss for w in kept]
            grammar = replace(item.grammar, choices=collect_choices(kept))
            written = self._writer.write(glosses, language, grammar, may_call_llm=may_call_llm)
        return DraftSentence(**item._asdict(), written=map_sources(written, indexes.__getitem__))


def get_untranslated_words(draft: Draft) -> str | None:
    return next((item.detail for item in draft.notices if item.kind == UNTRANSLATED_WORDS), None)


def _set_translation(
    draft: Draft, to: str | None, sentences: Sequence[Sentence] = (), missing_words: str = ""
) -> Draft:
    notices = [notice for notice in draft.notices if notice.kind != UNTRANSLATED_WORDS]
    if missing_words:
        notices.append(Notice(UNTRANSLATED_WORDS, missing_words))
    update = {"to": to, "translation": tuple(sentences), "back_translation": None}
    return draft.model_copy(update=update | {"notices": tuple(notices)})


def _lacks_translation(word: DraftWord, translated: Gloss) -> bool:
    """Names and digits are the same in both languages."""
    gloss = word.gloss
    is_word = gloss.part_of_speech is not PartOfSpeech.NAME and any(map(str.isalpha, str(gloss)))
    return translated is gloss and gloss.known and is_word and not word.dropped


def get_kept_indexes(words: Sequence[DraftWord]) -> list[int]:
    return [index for index, word in enumerate(words) if not word.dropped]


def _add_full_stop(sentence: DraftSentence) -> DraftSentence:
    """Bare words have none, and would run into the next sentence."""
    written = sentence.written
    if written.writer is not Writer.WORDS or written.text[-1:] in ("", ".", "?", "!"):
        return sentence
    *tokens, last = written.tokens
    tokens.append(replace(last, text=f"{last.text}."))
    ended = replace(written, text=f"{written.text}.", tokens=tuple(tokens))
    return sentence.model_copy(update={"written": ended})
