"""A draft as JSON: the one schema of `say --json`, `translate --json`, REST and live mode."""

from dataclasses import replace
from typing import Any, Self

from pydantic import Field

from sonqol.domain.sentence import ClauseSpan, Feature, Grammar, Mood, Token, Writer
from sonqol.domain.signs import Candidate, Mark, Notice, Sign
from sonqol.domain.ssml import to_ssml
from sonqol.service.drafts.draft import Draft, DraftWord, WordState, collect_choices, get_offsets
from sonqol.service.values import Value


def optional_field() -> Any:
    """A field that is left out of the JSON while it does not apply."""
    return Field(default=None, exclude_if=lambda value: value is None)


class CandidateResult(Value):
    words: list[str]
    confidence: float
    sign_id: str | None
    notation_only: bool
    """The sign is known only from a written description, so it is misread more often."""

    @classmethod
    def from_candidate(cls, candidate: Candidate, **fields: Any) -> Self:
        return cls.model_validate(
            vars(candidate) | fields | {"confidence": round(candidate.confidence, 3)}
        )


class SignResult(CandidateResult):
    """A sign as it was read. When it is not `known`, `words` is only the best guess."""

    start: float
    """Seconds from the start of its clip."""
    end: float
    known: bool
    alternatives: list[CandidateResult]

    @classmethod
    def from_sign(cls, sign: Sign) -> Self:
        best, *others = sign.candidates
        times = {"start": round(sign.start, 2), "end": round(sign.end, 2)}
        alternatives = list(map(CandidateResult.from_candidate, others))
        return cls.from_candidate(best, **times, known=sign.known, alternatives=alternatives)


class WordResult(Value):
    """One word of the message, with the signer's fixes."""

    text: str
    """`word/synonym`, or `[?]` for a gap."""
    state: WordState
    dropped: bool
    notation_only: bool
    sign: int | None
    """Its index in `signs`. Null for a word that was only typed."""
    clip: int | None
    choices: list[CandidateResult]
    """What a `pick` fix can choose."""

    @classmethod
    def from_word(cls, word: DraftWord, sign: int | None = None) -> Self:
        choices = list(map(CandidateResult.from_candidate, word.choices))
        return cls.model_validate(
            dict(word)
            | {
                "notation_only": word.notation_only,
                "text": str(word.gloss),
                "sign": sign,
                "choices": choices,
            }
        )


class AssumptionResult(Value):
    """Grammar that was neither signed nor chosen, and the written word that carries it."""

    feature: Feature
    value: str
    word: str


class AlternativeResult(Value):
    """Another reading of one sentence, which differs in who does what, in tense or in mood."""

    text: str
    sentence_index: int


class SentenceResult(Value):
    text: str
    mood: Mood
    start: float | None
    """Seconds, with the clips played one after another. Null when no word of it was signed."""
    end: float | None
    words: list[int]
    """Indexes into `words`."""
    grammar: Grammar


class DraftResult(Value):
    """Each `source`, `sources` and `predicate` holds indexes into `words`."""

    sentence: str | None = optional_field()
    """The whole text."""
    language: str | None = optional_field()
    mood: Mood | None = optional_field()
    ssml: str | None = optional_field()
    writer: Writer | None = optional_field()
    assumed: list[AssumptionResult] | None = optional_field()
    tokens: list[Token] | None = optional_field()
    """Joined by spaces they spell `sentence`."""
    sentences: list[SentenceResult] | None = optional_field()
    clauses: list[ClauseSpan] | None = optional_field()
    alternatives: list[AlternativeResult] | None = optional_field()
    original: str | None = optional_field()
    """The text in the signs' own words, when `sentence` is in another language."""
    back_translation: str | None = optional_field()
    pack: str | None = optional_field()
    pack_confidence: float | None = optional_field()
    """How sure the choice was, when the pack was `auto`."""
    signs: list[SignResult] | None = optional_field()
    words: list[WordResult] | None = optional_field()
    marks: list[Mark] | None = optional_field()
    """Grammatical movements of the head and face, timed like `sentences`."""
    notices: list[Notice] | None = optional_field()
    grammar: Grammar | None = optional_field()
    """What the signer has chosen: for the last sentence, and on each word."""
    clip_seconds: list[float] | None = optional_field()

    @classmethod
    def from_draft(cls, draft: Draft, **fields: Any) -> Self:
        shown = draft.sentence
        signs = sorted(
            (word.clip, word.sign.start, index, word.sign)
            for index, word in enumerate(draft.words)
            if word.sign
        )
        sign_indexes = {index: number for number, (*_, index, _) in enumerate(signs)}
        fields |= {
            "sentence": shown.text,
            "ssml": to_ssml(shown),
            "sentences": list_sentences(draft),
            "alternatives": [
                AlternativeResult(text=alternative.text, sentence_index=index)
                for index, alternative in draft.alternatives
            ],
            "notices": list_notices(draft),
            "original": draft.original and draft.original.text,
            "pack_confidence": draft.pack_confidence and round(draft.pack_confidence, 3),
            "signs": [SignResult.from_sign(sign) for *_, sign in signs],
            "words": [
                WordResult.from_word(word, sign_indexes.get(index))
                for index, word in enumerate(draft.words)
            ],
            "grammar": draft.grammar,
            "clip_seconds": [round(seconds, 2) for seconds in draft.clip_seconds],
        }
        return cls.model_validate(vars(shown) | dict(draft) | fields)


def list_notices(draft: Draft) -> list[Notice]:
    notices = list(draft.notices)
    if draft.is_mostly_unknown:
        detail = "Most signs are unknown. Pick or type their words, or teach them."
        notices.append(Notice("mostly_unknown", detail))
    if draft.to not in (None, language := draft.sentence.language):
        detail = f"The text is in {language}: putting it into {draft.to} needs a working LLM."
        notices.append(Notice("not_translated", detail))
    return notices


def list_sentences(draft: Draft) -> list[SentenceResult]:
    sentences, results = draft.shown_sentences, []
    for sentence, offset in zip(sentences, get_offsets(sentences), strict=True):
        span = draft.get_time_span(sentence.words)
        result = SentenceResult(
            text=sentence.written.text,
            mood=sentence.written.mood,
            start=span and round(span[0], 2),
            end=span and round(span[1], 2),
            words=list(range(offset, offset + len(sentence.words))),
            grammar=replace(sentence.grammar, choices=collect_choices(sentence.words, offset)),
        )
        results.append(result)
    return [result for result in results if result.text]
