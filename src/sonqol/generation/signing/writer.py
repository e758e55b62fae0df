"""From the words of a gloss list to a `Sentence`, through one language's realization."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from sonqol.domain.errors import InvalidInputError
from sonqol.domain.sentence import (
    Alternative,
    Assumption,
    ClauseSpan,
    Feature,
    Grammar,
    Mood,
    Sentence,
    Token,
    WordPitch,
    Writer,
)
from sonqol.domain.signs import Gloss
from sonqol.generation.signing.alternatives import list_readings
from sonqol.generation.signing.parser import parse_words
from sonqol.generation.signing.plan import Plan, plan_clauses
from sonqol.generation.signing.sentences import WrittenClause, WrittenWord, join_clauses
from sonqol.generation.signing.word import Word

_MAX_ALTERNATIVES = 2
_MAX_READINGS_TRIED = 4
_MAX_WORDS_WITH_ALTERNATIVES = 40


@dataclass(frozen=True)
class Realizer:
    """What a language adds to the shared analysis."""

    language: str
    write_clause: Callable[[Plan], list[WrittenWord]]
    needs_comma: Callable[[Plan, Plan], bool]
    compute_contour: Callable[[WrittenClause], Iterable[WordPitch]]
    embeds_first: bool = False
    """Whether an indirect question precedes the clause that takes it."""


def write_clauses(
    words: Sequence[Word], grammar: Grammar, realizer: Realizer
) -> list[WrittenClause]:
    clauses = parse_words(words, grammar)
    if not clauses:
        raise InvalidInputError("There are no words to make a sentence from.")
    plans = plan_clauses(clauses, grammar)
    for index in range(1, len(plans) if realizer.embeds_first else 0):
        if plans[index].clause.matrix is plans[index - 1].clause:
            plans[index - 1], plans[index] = plans[index], plans[index - 1]
    return join_clauses(plans, realizer.write_clause, realizer.needs_comma)


def write_sentence(
    glosses: Sequence[Gloss], words: Sequence[Word], grammar: Grammar, realizer: Realizer
) -> Sentence:
    written = write_clauses(words, grammar, realizer)
    plans = [plan for clause in written for plan in clause.plans]
    tokens = tuple(
        Token(text, tuple(dict.fromkeys(token.sources)))
        for clause in written
        for token in clause.tokens
        for text in (token.text + token.punctuation).split()
    )
    synonyms = dict(source for word in words for source in word.sources)
    text = " ".join(token.text for token in tokens)
    return Sentence(
        text=text,
        language=realizer.language,
        mood=grammar.mood or _find_mood(written),
        writer=Writer.RULES,
        assumed=tuple(dict.fromkeys(_list_assumptions(written))),
        contour=tuple(pitch for clause in written for pitch in realizer.compute_contour(clause)),
        tokens=tokens,
        chosen_words=tuple(synonyms[index] for index in range(len(glosses))),
        clauses=tuple(map(_make_span, plans)),
        alternatives=_write_alternatives(words, plans, text, realizer),
    )


def _find_mood(written: Sequence[WrittenClause]) -> Mood:
    moods = {clause.mood for clause in written}
    if any(plan.clause.request for clause in written for plan in clause.plans):
        moods.add(Mood.REQUEST)
    marked = (Mood.QUESTION, Mood.EXCLAMATION, Mood.REQUEST)
    return next((mood for mood in marked if mood in moods), Mood.STATEMENT)


def _list_assumptions(written: Sequence[WrittenClause]) -> Iterable[Assumption]:
    """The signer's gender is one setting, so only its first use is listed."""
    has_gender = False
    for token in (token for clause in written for token in clause.tokens):
        for feature, value in token.assumed:
            if not (feature is Feature.GENDER and has_gender):
                yield Assumption(feature, value, token.text, next(iter(token.sources), None))
            has_gender |= feature is Feature.GENDER


def _make_span(plan: Plan) -> ClauseSpan:
    clause = plan.clause
    predicate = clause.head.indexes[-1] if clause.head and not clause.vocative else None
    return ClauseSpan(clause.indexes, predicate, clause.is_negative)


def _write_alternatives(
    words: Sequence[Word], plans: list[Plan], text: str, realizer: Realizer
) -> tuple[Alternative, ...]:
    if len(words) > _MAX_WORDS_WITH_ALTERNATIVES:
        return ()
    found: dict[str, Grammar] = {}
    for reading in list_readings(plans)[:_MAX_READINGS_TRIED]:
        grammar = replace(plans[0].grammar, choices=plans[0].grammar.choices + reading)
        tokens = (t for clause in write_clauses(words, grammar, realizer) for t in clause.tokens)
        other = " ".join(token.text + token.punctuation for token in tokens)
        if other != text:
            found.setdefault(other, grammar)
        if len(found) == _MAX_ALTERNATIVES:
            break
    return tuple(Alternative(other, grammar) for other, grammar in found.items())
