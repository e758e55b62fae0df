"""Links that a sign states (그러나, 때문, 만약), and clauses that Korean reorders."""

from dataclasses import replace

from sonqol.domain.sentence import Participant
from sonqol.generation.korean.morphology.word import Marker, Word, get_word, has_digits
from sonqol.generation.korean.syntax.clause import Clause, Link


def apply_connectives(clauses: list[Clause]) -> list[Clause]:
    """Set `link` where a sign states it. That sign becomes a marker of the linked clause."""
    ordered: list[Clause] = []
    for index, clause in enumerate(clauses):
        previous = ordered[-1] if ordered else None
        ordered.append(clause)
        if previous is None or not _can_link(previous):
            continue
        first, is_last = get_word(clause.words, 0), index == len(clauses) - 1
        if clause.conjunction:
            _apply_conjunction(previous, clause, clause.conjunction)
        elif first.has("condition") and (is_last or clause.is_closed):
            previous.words.insert(
                0, clause.words.pop(0)
            )  # The condition was signed before its `if`.
        elif first.has("causal") and previous.predicate.is_predicate:
            _apply_causal_noun(ordered)
        elif _is_rhetorical_reason(previous, clause) and _can_swap(ordered):
            while get_word(clause.words, 0).has("reason", "why", "what"):
                clause.marker_sources += clause.words.pop(0).sources
            _swap_last_clauses(ordered, Link.REASON)
        elif _is_quotation(previous, clause) and is_last and _can_swap(ordered):
            _swap_last_clauses(ordered, Link.QUOTE)
    return [clause for clause in ordered if clause.sources or clause.markers]


def _can_link(clause: Clause) -> bool:
    has_predicate = clause.predicate.is_predicate or (clause.is_nominal and len(clause.nouns) > 1)
    is_plain = not (clause.is_closed or clause.trailing_gaps or clause.has_question_word)
    return has_predicate and is_plain and not (clause.is_nominal and clause.nouns[-1].has("gap"))


def _apply_conjunction(previous: Clause, clause: Clause, conjunction: Word) -> None:
    name = conjunction.get_value("link")
    has_content = clause.predicate.is_predicate or clause.is_nominal
    changes_mood = name == "and" and (clause.is_question or clause.is_directive)
    if name and has_content and not changes_mood:
        previous.link, clause.conjunction = Link[name.upper()], None
        previous.marker_sources += conjunction.sources


def _apply_causal_noun(clauses: list[Clause]) -> None:
    """버스 놓치다 때문 늦다, or with the reason last: 늦다 버스 놓치다 때문."""
    *earlier, reason, clause = clauses
    if clause.words[0].particle:
        return
    if len(clause.words) > 1 or clause.predicate.is_predicate:
        reason.marker_sources += clause.words.pop(0).sources
        reason.link = Link.REASON
    elif earlier and not clause.markers and _can_link(earlier[-1]) and _can_swap(clauses[:-1]):
        reason.marker_sources += clauses.pop().sources
        _swap_last_clauses(clauses, Link.REASON)


def _is_rhetorical_reason(result: Clause, reason: Clause) -> bool:
    """나 늦다 이유 길 막히다 and 나 울다 왜 슬프다 state a reason, and ask nothing."""
    first = get_word(reason.words, 0)
    is_statement = reason.predicate.is_predicate or (
        len(reason.nouns) > 2 and not reason.nouns[-1].has("question", "gap")
    )
    if not is_statement or reason.is_closed or reason.has_word_with("listener"):
        return False
    if first.has("reason") and not first.before:
        return len(reason.words) > 1 or not reason.predicate_has("exists", "knows", "quotes")
    is_own = result.has_word_with("speaker") or result.is_negated
    return (
        first.has("why")
        and is_own
        and not result.has_marker(Marker.DONE)
        and not result.predicate_has("attempts")
    )


def _is_quotation(speech: Clause, quoted: Clause) -> bool:
    """의사 말하다 술 마시다 안되다: what was said is signed after the speech verb."""
    is_bare = bool(speech.participants) and all(n.is_animate or n.has("time") for n in speech.nouns)
    is_plain = speech.has_only_markers(Marker.DONE) and not speech.has_word_with(
        "listener", "gradable"
    )
    is_statement = quoted.predicate.is_predicate and not (quoted.is_closed or quoted.is_question)
    is_reaction = quoted.has_word_with("speaker") or quoted.predicate_has(
        "knows", "manner", "thanks", "apology", "perceives"
    )
    return (
        speech.predicate_has("reports")
        and is_bare
        and is_plain
        and is_statement
        and not is_reaction
    )


def _can_swap(clauses: list[Clause]) -> bool:
    *earlier, first, second = clauses
    is_free = not earlier or earlier[-1].link is None
    return is_free and not (has_digits(*first.words) and has_digits(*second.words))


def _swap_last_clauses(clauses: list[Clause], link: Link) -> None:
    """The subordinate clause goes first, after the main clause's subject."""
    main, subordinate = clauses[-2:]
    subordinate.link, subordinate.conjunction, main.conjunction = link, main.conjunction, None
    main.is_explained = True
    if (
        main.words
        and main.words[0].is_animate
        and (link is Link.QUOTE or main.words[0].is_interlocutor)
    ):
        subject = main.words[0].add_traits("postposed")
        main.words[0] = replace(subject, participant=subject.participant or Participant.SUBJECT)
    clauses[-2:] = subordinate, main
