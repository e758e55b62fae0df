"""The steps of the analysis in order, with the signer's choices applied."""

from collections.abc import Sequence
from itertools import pairwise

from sonqol.domain.sentence import Grammar, Mood, WordChoice
from sonqol.generation.signing.clauses import split_clauses
from sonqol.generation.signing.moods import is_likely_question
from sonqol.generation.signing.numbers import join_dictated_digits
from sonqol.generation.signing.roles import assign_functions
from sonqol.generation.signing.tree import Clause, Function
from sonqol.generation.signing.word import Word


def parse_words(words: Sequence[Word], grammar: Grammar) -> list[Clause]:
    """Only a chosen `Participant` can move a clause boundary; other choices keep them all."""
    clauses = split_clauses([_mark_participant(w, grammar) for w in join_dictated_digits(words)])
    requests = [clause.request for clause in clauses]
    for first, second in pairwise(clauses):
        _embed_question(first, second)
    main = [c for c in clauses if not (c.is_aside or c.is_subordinate or c.matrix)]
    if main and not any(clause.asks for clause in main) and is_likely_question(main[-1]):
        main[-1].asks = main[-1].mood_assumed = True
    _apply_sentence_choices(clauses, main, grammar)
    for index, (clause, was_request) in enumerate(zip(clauses, requests, strict=True)):
        indexes = clause.indexes if grammar.choices else ()
        for choice in grammar.choices:
            if choice.source in indexes:
                _apply_word_choice(clause, choice)
        if clause.request != was_request:
            assign_functions(clause, continues=index > 0)
    return clauses


def _embed_question(first: Clause, second: Clause) -> None:
    """I KNOW NOT HE WHERE asks nothing: "I do not know where he is"."""
    matrix, question = (second, first) if first.mentions("wh") else (first, second)
    if first.mark or second.opener or first.matrix or not question.mentions("wh"):
        return
    knows = matrix.governor is not None and matrix.governor.has("knows")
    if knows and not matrix.mentions("wh") and not matrix.find(Function.COMPLEMENT):
        is_addressed = any(word.person.is_addressee for word in matrix.words)
        is_direct = question is second and second.mark == "?" and not is_addressed
        if not is_direct:
            question.matrix, question.asks = matrix, False
            matrix.asks |= is_addressed
            matrix.mark, question.mark = "", ""


def _mark_participant(word: Word, grammar: Grammar) -> Word:
    chosen = [c.participant for c in grammar.choices if c.participant and c.source in word.indexes]
    return word.with_traits(f"as_{chosen[-1]}") if chosen else word


def _apply_sentence_choices(clauses: list[Clause], main: list[Clause], grammar: Grammar) -> None:
    """The tense goes to every clause; the mood and "not" to the last that states something."""
    for clause in clauses:
        if grammar.tense:
            clause.chosen_tense = grammar.tense
            clause.request &= not clause.mood_assumed
        if grammar.mood not in (None, Mood.QUESTION):
            clause.asks = False
            clause.mark = clause.mark if clause.mark in (",", ".") else ""
    for last in main[-1:] or clauses[-1:]:
        asked_earlier = any(clause.asks for clause in main[:-1])
        if grammar.mood and not (grammar.mood is Mood.QUESTION and asked_earlier):
            keeps_request = grammar.mood is Mood.EXCLAMATION or (
                grammar.mood is Mood.STATEMENT and not last.mood_assumed
            )
            last.request = grammar.mood is Mood.REQUEST or (last.request and keeps_request)
            last.asks, last.mood_assumed = grammar.mood is Mood.QUESTION, False
        if grammar.negated:
            _set_negation(last, negated=True)
    if grammar.mood is Mood.EXCLAMATION and clauses:
        clauses[-1].mark = "!"


def _apply_word_choice(clause: Clause, choice: WordChoice) -> None:
    if choice.tense:
        clause.chosen_tense, clause.request = choice.tense, False
    if choice.mood is Mood.EXCLAMATION:
        clause.asks, clause.mark = False, "!"
    elif choice.mood:
        clause.asks, clause.request = choice.mood is Mood.QUESTION, choice.mood is Mood.REQUEST
        clause.mark = clause.mark if clause.asks or clause.request else clause.mark.strip("?!")
        clause.mark = clause.mark if clause.asks else clause.mark.strip("?")
        clause.mood_assumed = False
    if choice.negated is not None:
        _set_negation(clause, negated=choice.negated)


def _set_negation(clause: Clause, *, negated: bool) -> None:
    if negated != clause.is_negative:
        clause.negated = negated and not clause.chain
        for link in clause.chain:
            link.negated = negated and link is clause.chain[-1]
