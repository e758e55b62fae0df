"""Joins written clauses into sentences, with capitals and punctuation."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from sonqol.domain.sentence import Mood
from sonqol.generation.signing.plan import Assumed, Plan
from sonqol.generation.signing.tree import Role

_MOODS = {"?": Mood.QUESTION, "!": Mood.EXCLAMATION}
_FINAL_MARKS = (".", "?", "!")
_MAX_FINITE_CLAUSES = 2
_MAX_CLAUSES = 4


@dataclass
class WrittenWord:
    """`text` may be a compound. `asks` marks the word that makes a question one."""

    text: str
    role: Role = Role.CIRCUMSTANCE
    assumed: tuple[Assumed, ...] = ()
    asks: bool = False
    punctuation: str = ""
    sources: tuple[int, ...] = ()


@dataclass(frozen=True)
class WrittenClause:
    """A main clause with those that are subordinate to it."""

    tokens: list[WrittenWord]
    mood: Mood
    plans: list[Plan]


def capitalize(word: str) -> str:
    """With a capital first letter, unless it has one further on, as iPhone does."""
    return word if any(map(str.isupper, word.split(" ")[0])) else word[:1].upper() + word[1:]


def join_clauses(
    plans: Sequence[Plan],
    write_clause: Callable[[Plan], list[WrittenWord]],
    needs_comma: Callable[[Plan, Plan], bool],
) -> list[WrittenClause]:
    written: list[WrittenClause] = []
    for sentence in _group_sentences(plans):
        last = sentence[-1].clause
        asks = any(plan.clause.asks for plan in sentence)
        mark = "?" if asks else last.mark if last.mark in _FINAL_MARKS else "."
        tokens: list[WrittenWord] = []
        parts: list[Plan] = []
        for plan, next_plan in zip_longest(sentence, sentence[1:]):
            own = write_clause(plan)
            if plan is sentence[0]:
                own[0].text = capitalize(own[0].text)
            own[-1].punctuation = "," * needs_comma(plan, next_plan) if next_plan else mark
            _attach_markers(plan, own)
            tokens += own
            parts.append(plan)
            if not (plan.clause.is_subordinate and next_plan):
                mood = _MOODS.get(mark, Mood.STATEMENT)
                is_quiet = mood is Mood.QUESTION and not plan.clause.asks
                written.append(WrittenClause(tokens, Mood.STATEMENT if is_quiet else mood, parts))
                tokens, parts = [], []
    return written


def _attach_markers(plan: Plan, tokens: list[WrittenWord]) -> None:
    """A marker with no word of its own is a source of the predicate, or of the last word."""
    written = {index for token in tokens for index in token.sources}
    predicate = next((t for t in reversed(tokens) if t.role is Role.PREDICATE), tokens[-1])
    for word in plan.clause.markers:
        token = tokens[-1] if word.has("mark", "question") else predicate
        token.sources += tuple(index for index in word.indexes if index not in written)


def _group_sentences(plans: Sequence[Plan]) -> Iterator[list[Plan]]:
    sentence: list[Plan] = []
    for index, plan in enumerate(plans):
        sentence.append(plan)
        remaining = len(plans) - index - 1
        if not remaining or _ends_sentence(sentence, plans[index + 1], remaining):
            plan.runs_on = False
            yield sentence
            sentence = []


def _ends_sentence(sentence: list[Plan], next_plan: Plan, remaining: int) -> bool:
    plan, following = sentence[-1], next_plan.clause
    clause = plan.clause
    if clause.mark in (*_FINAL_MARKS, ";") or len(sentence) >= 2 * _MAX_CLAUSES:
        return True
    is_matrix = following.matrix is clause or clause.matrix is following
    if clause.is_subordinate or clause.is_conditional or is_matrix:
        return False
    if following.interjection and following.interjection.has("please"):
        return False
    if clause.asks or len(sentence) >= _MAX_CLAUSES:
        return True
    if plan.runs_on or clause.is_aside or clause.mark:
        return False
    if following.opener and (remaining == 1 or not following.is_conditional):
        return False
    if following.is_conditional or following.is_subordinate:
        return not (clause.request and not clause.words)
    finite = sum(not other.runs_on and not other.clause.is_aside for other in sentence)
    return finite >= _MAX_FINITE_CLAUSES and (remaining > 1 or len(sentence) > finite + 1)
