"""Divides a run with no connective into clauses, by the cheapest reading of the whole run."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf

from sonqol.generation.signing.chains import Item, Predicate
from sonqol.generation.signing.equations import score_verbless, supply_existential
from sonqol.generation.signing.features import Person, VerbForm
from sonqol.generation.signing.moods import is_plea, is_requestable
from sonqol.generation.signing.phrases import find_phrases
from sonqol.generation.signing.roles import assign_functions
from sonqol.generation.signing.tree import Clause, Link
from sonqol.generation.signing.word import BOUNDARY, Word

_MAX_CLAUSE_ITEMS = 14
_FRAGMENT_COST = 5.0
_CHOSEN_BONUS = 20.0
_MAX_TRAILING_WORDS = 4


@dataclass(frozen=True)
class RunContext:
    """What was signed around a run."""

    previous: Clause | None
    please_before: bool
    please_after: bool
    asks: bool
    exclaims: bool
    conditional: bool


def segment_run(items: Sequence[Item], context: RunContext) -> list[Clause]:
    """Dynamic programming over cut positions. A span's cost is that of its best role assignment."""
    best: dict[int, tuple[float, list[Clause]]] = {0: (0, [])}
    for end in range(1, len(items) + 1):
        if end < len(items) and not _can_cut(items[end - 1], items[end]):
            continue
        for start in range(max(end - _MAX_CLAUSE_ITEMS, 0), end):
            if start not in best:
                continue
            earlier_cost, earlier = best[start]
            limit = best.get(end, (inf, []))[0] - earlier_cost
            previous = earlier[-1] if earlier else context.previous
            cost, clause = _read_span(items, start, end, replace(context, previous=previous), limit)
            if clause and cost < limit:
                best[end] = earlier_cost + cost, [*earlier, clause]
    if len(items) in best:
        return best[len(items)][1]
    middle = len(items) // 2
    return segment_run(items[:middle], context) + segment_run(items[middle:], context)


def _can_cut(before: Item, after: Item) -> bool:
    if isinstance(after, Word) and after.has("negation", "clitic", "joins", "pause", "thanks"):
        return isinstance(before, Predicate) and after.has("negation")
    if isinstance(before, Predicate):
        return True
    if isinstance(after, Word) and before.is_number and (after.is_number or after.has("unit")):
        return False
    if isinstance(after, Word) and after.is_number and before.has("measure", "label", "clock"):
        return False
    if isinstance(after, Word) and after.has("state_adjective") and before.has("measure"):
        return False
    return not before.has("joins", "focus", "proclitic", "hortative")


def _read_span(
    items: Sequence[Item], start: int, end: int, context: RunContext, limit: float
) -> tuple[float, Clause | None]:
    span = items[start:end]
    predicates = [item for item in span if isinstance(item, Predicate)]
    following = items[end] if end < len(items) else BOUNDARY
    is_last = end == len(items)
    if not predicates:
        words = [item for item in span if isinstance(item, Word)]
        return _read_verbless(words, items[end:], context, is_whole=is_last and start == 0)
    cost = _score_merge(span, predicates) + _score_trailing(span, following)
    if cost >= limit:
        return inf, None
    clause = _build_clause(span, predicates)
    clause.asks = clause.mentions("wh", "asks") or (is_last and context.asks)
    if not (context.conditional and start == 0):
        asked = context.please_after and is_last
        asked |= context.please_before and not (context.previous and context.previous.request)
        _mark_request(clause, context, asked=asked)
    clause.phrases = find_phrases(clause)
    cost += assign_functions(clause, continues=context.previous is not None or context.conditional)
    return cost + _score_word_order(clause) + 0.8 * (clause.mood_assumed and start > 0), clause


def _mark_request(clause: Clause, context: RunContext, *, asked: bool) -> None:
    if clause.asks or not is_requestable(clause):
        return
    signed = asked or clause.is_marked("hortative") or clause.chain[-1].word.has("imperative")
    clause.request = signed or is_plea(clause, context.previous, exclaims=context.exclaims)
    clause.mood_assumed = clause.request and not signed


def _build_clause(span: Sequence[Item], predicates: list[Predicate]) -> Clause:
    main, *others = sorted(predicates, key=lambda other: _is_auxiliary(other.chain[0].word))
    clause = Clause(subordinator=predicates[-1].subordinator)
    for predicate in (main, *others):
        clause.chain += [replace(link) for link in predicate.chain]
        clause.markers += predicate.markers
    for item in span:
        for word in item.adverbs if isinstance(item, Predicate) else [item]:
            _add_word(clause, word)
    return clause


def _add_word(clause: Clause, word: Word) -> None:
    """A pronoun or question word that is repeated after the verb is written once."""
    repeats = word.has("personal", "wh") and clause.follows_verb(word)
    for index, other in enumerate(clause.words if repeats else ()):
        if other.lexeme.stem == word.lexeme.stem and not clause.follows_verb(other):
            clause.words[index] = replace(other, sources=other.sources + word.sources)
            return
    if word.has("negation"):
        clause.chain[-1].negated |= not clause.is_negative
    is_marker = word.has("negation", "hortative")
    (clause.markers if is_marker else clause.words).append(word)


def _is_auxiliary(word: Word) -> bool:
    return word.has("modal", "phase")


def _score_merge(span: Sequence[Item], predicates: list[Predicate]) -> float:
    """I WANT WATER DRINK and GO SHOP MUST are each one clause."""
    if len(predicates) == 1:
        return 0
    if len(predicates) > 2 or predicates[0].subordinator or predicates[0].is_completed:
        return inf
    first, second = (predicate.chain for predicate in predicates)
    start, end = (span.index(predicate) for predicate in predicates)
    leading, between = span[:start], span[start + 1 : end]
    is_adjacent = all(
        isinstance(w, Word) and w.has("wh", "when") and not w.is_noun for w in between
    )
    is_action = first[0].word.is_verb and not first[0].word.has("state", "mishap", "delay")
    is_action &= first[0].word.is_root and not first[0].negated
    if (
        between
        and is_adjacent
        and is_action
        and len(first) == len(second) == 1
        and second[0].word.has("modal")
    ):
        return 0
    nouns = [word for word in leading if isinstance(word, Word) and word.is_noun]
    has_object = any(not word.has("personal", "kin", "name", "time") for word in nouns)
    if has_object or len(first) + len(second) > 2 or not second[0].word.is_root:
        return inf
    one, other = first[0].word, second[0].word
    if _is_auxiliary(one) and other.is_verb and not other.has("modal", "mishap", "hurts"):
        return -0.5
    return 1.6 if is_action and other.has("modal") else inf


def _score_trailing(span: Sequence[Item], following: Item) -> float:
    """The cost of keeping the words after a verb with it, and not with the next clause."""
    index, predicate = next(
        (index, item)
        for index, item in reversed(list(enumerate(span)))
        if isinstance(item, Predicate)
    )
    trailing = [word for word in span[index + 1 :] if isinstance(word, Word)]
    if not trailing:
        return 0
    if predicate.subordinator:
        return inf if following is not BOUNDARY else 1.0
    if following is BOUNDARY:
        return 0.3 * sum(word.is_noun and not word.has("personal", "unit") for word in trailing)
    if len(trailing) > _MAX_TRAILING_WORDS:
        return inf
    return _score_kept_words(span[:index], predicate, trailing, following)


def _score_kept_words(
    leading: Sequence[Item], predicate: Predicate, trailing: list[Word], following: Item
) -> float:
    verb = predicate.chain[0].word
    verb_first = all(
        isinstance(word, Word) and word.has("personal", "when", "time") for word in leading
    )
    is_trouble = verb.has("mishap", "hurts") or predicate.chain[-1].negated
    cost = 0.0
    for word in trailing:
        if word.has("wh"):
            opens_clause = isinstance(following, Word) and following.has("animate")
            cost += (
                -0.5
                if opens_clause or not (is_trouble or isinstance(following, Predicate))
                else 1.5
            )
        elif word.has("intensity", "degree") or word.is_number or word.has("unit"):
            cost += -0.2 if verb.has("state", "delay", "durative", "faculty") else 0.3
        elif word.has("sequence") or (
            word is trailing[-1] and word.has("later") and len(trailing) == 1
        ):
            cost += 2.0
        elif word.get_value("tense") == "past":
            cost += -0.2 if verb.has("mishap") or predicate.is_completed else 0.5
        elif word.has("personal"):
            next_word = following if isinstance(following, Word) else BOUNDARY
            cost += 0.5 if next_word.has("personal") else 3.0 if next_word.has("human") else 1.3
        else:
            cost += 0.9 if word.is_noun and not verb_first else 0.5
    return cost + 1.0 * (
        isinstance(following, Predicate) and trailing[-1].is_noun and not verb.has("goes")
    )


def _score_word_order(clause: Clause) -> float:
    """An adjective that is usually a predicate is an unlikely attribute after its noun."""
    cost = 2.5 * any(
        word.has("negation") and word.indexes < max(w.indexes for w in clause.words)
        for word in clause.markers
        if clause.words and not clause.follows_verb(word)
    )
    cost += 3.0 * clause.mentions("asks") * clause.mentions("clitic")
    cost += 1.5 * any(
        first.is_adjective and second.is_subject_pronoun and not clause.follows_verb(second)
        for first, second in pairwise(clause.words)
    )
    cost += 1.2 * any(
        noun.is_noun
        and not noun.has("animate", "time")
        and word.has("state_adjective")
        and following.is_noun
        for noun, word, following in zip(
            clause.words, clause.words[1:], clause.words[2:], strict=False
        )
        if not clause.is_written_order
    )
    is_asked = any(word.has("wh") and not word.has("why") for word in clause.words)
    is_embedded = clause.chain[0].word.has("knows") and clause.mentions("where", "when")
    cost += 3.0 * (is_asked and (_denies_knowledge(clause.chain) or is_embedded))
    for phrase in clause.phrases:
        cost += 1.5 * (sum(word.has("comparable") for word in phrase.words) > 1)
        postposed = (word for word in phrase.modifiers if word.indexes > phrase.head.indexes)
        cost += 1.5 * any(word.has("state_adjective", "degree") for word in postposed)
        if phrase.head.is_adjective and not phrase.nominal and not phrase.has("manner"):
            cost += 0.5 if clause.chain[0].word.has("copula", "state") else 2.5
    return cost


def _read_verbless(
    words: list[Word], rest: Sequence[Item], context: RunContext, *, is_whole: bool
) -> tuple[float, Clause | None]:
    content = [word for word in words if not word.has("negation")]
    negations = [word for word in words if word.has("negation")]
    if not content:
        return _FRAGMENT_COST, Clause(interjection=words[0], markers=words[1:])
    if len(content) > 2 and content[-1].has("personal") and content[-1].text == content[0].text:
        content[0] = replace(content[0], sources=content[0].sources + content.pop().sources)
    clause = Clause(content, markers=negations, negated=bool(negations))
    clause.asks = clause.mentions("wh", "asks") or (context.asks and not rest)
    if thanks := next((word for word in content if word.has("thanks")), None):
        content.remove(thanks)
        clause.chain = [Link(thanks, clause.negated)]
    clause.phrases = find_phrases(clause)
    cost = _score_vocative(clause, rest, context)
    clause.vocative = cost < inf
    if not clause.vocative:
        cost = 0.5 if thanks else score_verbless(clause, continues=context.previous is not None)
        if is_whole or len(words) == _MAX_CLAUSE_ITEMS:
            cost = min(cost, _FRAGMENT_COST)
        if cost == inf:
            return inf, None
        if clause.mentions("as_subject", "as_object") and not is_whole:
            cost += _CHOSEN_BONUS
        cost += _score_cut(clause, rest)
        supply_existential(clause)
    assign_functions(clause, continues=context.previous is not None)
    return cost, clause


def _score_cut(clause: Clause, rest: Sequence[Item]) -> float:
    """A question word or a time right before a verb belongs to it, as does a last pronoun."""
    if not rest or not clause.phrases:
        return 0
    last, following = clause.phrases[-1], rest[0]
    verb = next((item.chain[-1].word for item in rest if isinstance(item, Predicate)), BOUNDARY)
    if verb.signed.form is VerbForm.STEM:
        return 3.0  # Signs are named by infinitives, so bare stems are a typed written sentence.
    is_attribute = last.head.is_adjective and not last.has("state_adjective", "felt", "human")
    if (
        is_attribute
        and isinstance(following, Word)
        and following.is_noun
        and not following.has("personal")
        and not clause.negated
    ):
        return 1.0
    is_existential = isinstance(following, Predicate) and following.chain[0].word.has("existential")
    if is_existential and (last.head.is_adjective or last.head.is_number) and not clause.negated:
        return 3.0
    if (
        isinstance(following, Predicate)
        and last.nominal
        and last.has("measure", "abstract", "event")
        and following.chain[0].word.lexeme.frame
    ):
        return 1.5
    precedes_verb = isinstance(following, Predicate) and not _denies_knowledge(following.chain)
    return 3.0 * (
        (precedes_verb and (last.asks or last.is_time))
        or (clause.words[-1].has("personal") and not clause.negated and not clause.chain)
    )


def _denies_knowledge(chain: list[Link]) -> bool:
    return chain[-1].negated and chain[-1].word.has("knows", "ability")


def _score_vocative(clause: Clause, rest: Sequence[Item], context: RunContext) -> float:
    """The person addressed is signed first: MOTHER I LATE."""
    words = clause.words
    if clause.negated or clause.chain or not all(w.has("person") and w.is_noun for w in words):
        return inf
    if any(word.has("as_addressee") for word in words):
        return len(words) - _CHOSEN_BONUS
    if context.previous or len(words) > 2 or any(w.has("as_subject", "as_object") for w in words):
        return inf
    titled = len(words) == 2 and words[0].has("name") and words[1].has("title", "kin")
    if not titled and not (len(words) == 1 and words[0].has("addressable", "name", "title")):
        return inf
    verb = next((item.chain[0].word for item in rest if isinstance(item, Predicate)), None)
    is_served = (
        verb is not None
        and context.please_after
        and not verb.has("summons", "goes", "planned", "on_people")
    )
    if (
        is_served
        and words[0].has("trade")
        and not any(isinstance(item, Word) and item.has("text") for item in rest)
    ):
        return 0.1
    return _score_address(rest, context) if rest else inf if context.asks else 1.0


def _score_address(rest: Sequence[Item], context: RunContext) -> float:
    """How unlikely `rest` is to be said to the person signed before it, and not about them."""
    following, last = rest[0], rest[-1]
    link = next((item.chain[-1] for item in rest if isinstance(item, Predicate)), Link(BOUNDARY))
    is_named = isinstance(following, Word) and following.has("personal")
    if link.negated and link.word.has("reassures") and not is_named and not link.word.has("delay"):
        return -0.6
    if isinstance(following, Predicate):
        return 1.6
    if not following.has("personal") or following.person is Person.THIRD:
        is_about_thing = link.word is BOUNDARY and not following.has("body", "label", "wh")
        return (
            0.1
            if context.asks and is_about_thing
            else 1.4
            if context.please_after or context.asks
            else 2.4
        )
    if (
        len(rest) == 2
        and isinstance(last, Word)
        and last.has("comparable")
        and not last.has("felt")
    ):
        return inf
    verb = link.word
    is_state = not verb.is_verb or (verb.has("state") and not verb.has("likes"))
    is_direct = context.asks if following.person.is_addressee else is_state
    return 0.3 if is_direct else 1.1
