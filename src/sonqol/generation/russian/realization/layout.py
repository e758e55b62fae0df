"""The positions of a Russian clause, and the position that each phrase takes."""

from collections import defaultdict
from enum import IntEnum, auto

from sonqol.generation.russian.realization.government import Marking
from sonqol.generation.signing.features import Case
from sonqol.generation.signing.sentences import WrittenWord
from sonqol.generation.signing.tree import Clause, Function, Phrase


class Position(IntEnum):
    HORTATIVE = auto()
    QUESTION = auto()
    SETTING = auto()
    SUBJECT = auto()
    DURATION_ASPECT = auto()
    TIME = auto()
    CLITIC_OBJECT = auto()
    ASPECT = auto()
    MANNER = auto()
    FINITE = auto()
    INNER_SUBJECT = auto()
    INNER = auto()
    INFINITIVE = auto()
    PRONOUN = auto()
    LATE_SUBJECT = auto()
    RECIPIENT = auto()
    OBJECT = auto()
    COMPLEMENT = auto()
    ADJUNCT = auto()
    LATE_TIME = auto()


class Layout:
    def __init__(self) -> None:
        self._tokens: dict[Position, list[WrittenWord]] = defaultdict(list)

    def add(self, position: Position, tokens: list[WrittenWord]) -> None:
        self._tokens[position] += tokens

    def has(self, *positions: Position) -> bool:
        return any(self._tokens.get(position) for position in positions)

    def flatten(self) -> list[WrittenWord]:
        return [token for position in sorted(self._tokens) for token in self._tokens[position]]


def choose_position(
    group: list[Phrase], clause: Clause, marking: Marking, *, is_leading: bool
) -> Position:
    """`is_leading`: nothing but time and place was signed before `group`."""
    phrase = group[-1]
    if any(other.asks for other in group):
        return Position.QUESTION
    is_leading &= not clause.follows_verb(phrase.head)
    if phrase.has("rate") or (phrase.has("when") and marking.preposition == "на"):
        return Position.LATE_TIME
    if phrase.is_time or phrase.has("later", "earlier") or _is_temporal(phrase):
        return _position_time(phrase, clause, is_leading=is_leading)
    if not phrase.nominal and not phrase.adposition:
        return _position_adverb(phrase, clause, is_leading=is_leading)
    is_pronoun = len(group) == 1 and phrase.has("personal", "negative", "any", "demonstrative")
    if is_pronoun and not marking.preposition:
        if clause.request or phrase.case is Case.INSTRUMENTAL:
            return Position.PRONOUN
        is_close = len(clause.chain) > 1 and not phrase.has("negative")
        if is_close or not clause.chain or not _has_object(clause, phrase):
            return Position.INNER if is_close else Position.CLITIC_OBJECT
        return Position.PRONOUN
    subject = clause.find(Function.SUBJECT)
    is_scene = subject is not None and not subject.has("personal") and phrase.case is Case.LOCATIVE
    is_thanked = bool(clause.chain) and clause.chain[0].word.has("thanks")
    if (
        is_leading
        and not is_thanked
        and phrase.case is not Case.ACCUSATIVE
        and (is_scene or not clause.chain or not clause.chain[0].word.is_verb)
    ):
        return Position.SETTING
    if phrase.function is not Function.COMPLEMENT:
        return Position.ADJUNCT
    if (
        phrase.case is Case.DATIVE
        and phrase.has("person")
        and clause.chain
        and clause.chain[0].word.has("gives", "brings")
    ):
        return Position.RECIPIENT
    return Position.OBJECT if phrase.case is Case.ACCUSATIVE else Position.COMPLEMENT


def _has_object(clause: Clause, pronoun: Phrase) -> bool:
    return any(p.case is Case.ACCUSATIVE and p is not pronoun for p in clause.phrases)


def _is_temporal(phrase: Phrase) -> bool:
    return phrase.adposition is not None and phrase.adposition.has("later", "earlier")


def _position_time(phrase: Phrase, clause: Clause, *, is_leading: bool) -> Position:
    if phrase.has("still", "completive"):
        return (
            Position.ASPECT
            if not any(p.is_duration for p in clause.phrases)
            else Position.DURATION_ASPECT
        )
    if clause.chain and clause.chain[0].word.has("books") and not phrase.has("tense=past"):
        return Position.LATE_TIME
    if phrase.has("sequence") and is_leading:
        return Position.SETTING
    has_verb = bool(clause.chain) and clause.chain[0].word.is_verb
    has_subject = any(p.function is Function.SUBJECT for p in clause.phrases)
    is_exact = phrase.has("hour", "date") or phrase.is_duration or phrase.adposition is not None
    if (
        is_leading
        and not clause.request
        and (has_subject or not is_exact or not has_verb or phrase.adposition)
    ):
        return Position.SETTING
    if (
        (phrase.is_duration or phrase.adposition)
        and clause.follows_verb(phrase.head)
        and not has_verb
    ):
        return Position.LATE_TIME
    if not clause.chain and phrase.nominal and clause.phrases[-1].head.is_adjective:
        return Position.LATE_TIME
    if not has_verb or clause.chain[0].word.has("hurts"):
        return Position.TIME
    if clause.asks and len(clause.chain) > 1 and not phrase.nominal and not clause.mentions("wh"):
        return Position.INNER
    if clause.request or (clause.asks and len(clause.chain) > 1):
        return Position.TIME if clause.is_hortative and is_leading else Position.LATE_TIME
    has_hour = any(other.has("hour") for other in clause.phrases)
    is_adverb = (
        not phrase.nominal or bool(phrase.head.get_value("adverb")) or phrase.modified_by("every")
    )
    is_only = (
        not any(p.function is Function.COMPLEMENT for p in clause.phrases)
        and len(clause.chain) == 1
    )
    is_late = has_hour or phrase.has("early") or (is_only and clause.follows_verb(phrase.head))
    return (
        Position.TIME if is_adverb and not is_late and not phrase.adposition else Position.LATE_TIME
    )


def _position_adverb(phrase: Phrase, clause: Clause, *, is_leading: bool) -> Position:
    if phrase.has("where"):
        return (
            Position.SETTING
            if is_leading and not clause.request and not phrase.has("direction")
            else Position.COMPLEMENT
        )
    if phrase.has("urgent") or phrase.has("degree", "negative", "adverbial"):
        return Position.MANNER
    if clause.request or phrase.has("tongue", "postverbal", "speed"):
        return Position.MANNER if clause.is_hortative else Position.ADJUNCT
    is_wished = len(clause.chain) > 1 and not phrase.has("intensity")
    return Position.INNER if is_wished else Position.MANNER
