"""Applies a `Grammar` to linked clauses, so that a choice changes only its own clause."""

from dataclasses import replace
from itertools import pairwise

from sonqol.domain.sentence import Grammar, Mood, Possessor, Style, Tense, WordChoice
from sonqol.generation.korean.morphology.lexicon import load_lexicon
from sonqol.generation.korean.morphology.lookup import look_up_word
from sonqol.generation.korean.morphology.word import Marker, get_word, split_tokens
from sonqol.generation.korean.realization.noun_phrases import apply_style, write_noun_phrase
from sonqol.generation.korean.syntax.clause import COORDINATING_LINKS, Clause, Link

_ASSUMED_MARKERS = (Marker.REQUEST, Marker.COMMAND, Marker.QUESTION)
OWNERS = {Possessor.MY: "나", Possessor.OUR: "우리", Possessor.YOUR: "너", Possessor.THEIR: "그"}


def apply_choices(clauses: list[Clause], grammar: Grammar) -> None:
    clause_by_source = {source: clause for clause in clauses for source in clause.sources}
    choices = [
        (clause_by_source[c.source], c) for c in grammar.choices if c.source in clause_by_source
    ]
    _apply_negations(clauses, choices, grammar)
    _apply_noun_choices(clauses, choices, grammar)
    for clause in clauses:
        own = [choice for target, choice in reversed(choices) if target is clause]
        tense = next((choice.tense for choice in own if choice.tense), None)
        mood = next((choice.mood for choice in own if choice.mood), None)
        _apply_tense_and_mood(
            clause,
            tense or (None if clause.link else grammar.tense),
            mood or (grammar.mood if clause is clauses[-1] else None),
        )
    for clause, following in pairwise(clauses):
        is_new_request = following.mood is Mood.REQUEST and clause.link in COORDINATING_LINKS
        if is_new_request and clause.link is not Link.REASON and clause.has_word_with("speaker"):
            clause.link = None  # Else the speaker would be the subject of the request too.


def _apply_negations(
    clauses: list[Clause], choices: list[tuple[Clause, WordChoice]], grammar: Grammar
) -> None:
    negated = {
        id(clause): choice.negated for clause, choice in choices if choice.negated is not None
    }
    if grammar.negated:
        content = [clause for clause in clauses if not clause.is_phrase] or clauses
        main = [
            clause for clause in content if not clause.predicate_has("thanks", "apology")
        ] or content
        negated.setdefault(id(main[-1]), True)
    for index, clause in reversed(list(enumerate(clauses))):
        if not negated.get(id(clause)) or clause.is_negative:
            continue
        if clause.is_phrase:  # A set phrase has no negative form, so 아니에요 follows it.
            clauses.insert(index + 1, Clause([], markers=[Marker.NOT]))
            continue
        clause.markers.append(Marker.NOT)
        if clause.link is Link.IN_ORDER_TO:
            clause.link = Link.AND


def _apply_tense_and_mood(clause: Clause, tense: Tense | None, mood: Mood | None) -> None:
    if assumed := clause.assumed_mood:
        # A tense undoes an assumed request too, because a request has none.
        is_replaced = mood not in (None, assumed, Mood.EXCLAMATION)
        if is_replaced or (tense and mood is None and assumed is Mood.REQUEST):
            clause.markers.remove(
                next(m for m in reversed(clause.markers) if m in _ASSUMED_MARKERS)
            )
            clause.assumed_mood = None
        elif mood is assumed:
            clause.assumed_mood = None
    if mood is Mood.REQUEST:
        _make_request(clause)
    # A connective ending shows neither a new tense nor a mood.
    is_changed = tense not in (None, clause.tense) or mood not in (None, Mood.STATEMENT)
    if is_changed and clause.link in COORDINATING_LINKS:
        clause.link = None
    clause.mood = mood
    if tense:
        clause.tense, clause.tense_assumed = tense, False


def _make_request(clause: Clause) -> None:
    if clause.is_directive or clause.is_phrase:
        return
    if not clause.predicate.is_predicate:
        clause.predicate = look_up_word("주다" if clause.nouns else "하다")
    clause.markers.append(Marker.COMMAND if clause.predicate_has("selfward") else Marker.REQUEST)


def _apply_noun_choices(
    clauses: list[Clause], choices: list[tuple[Clause, WordChoice]], grammar: Grammar
) -> None:
    nouns = [(c, index) for c in clauses for index, word in enumerate(c.words) if word.is_noun()]
    unowned = [(c, index) for c, index in nouns if not get_word(c.words, index - 1).has("pronoun")]
    # `grammar.possessor` reaches the first relative or friend whose owner was not signed.
    relatives = (c.words[index] for c, index in unowned if c.words[index].has("kin", "mate"))
    first_relative = next(relatives, None)
    for clause, index in nouns:
        noun = clause.words[index]
        possessor = grammar.possessor if noun is first_relative else None
        for _, choice in choices:
            if choice.source in noun.sources:
                possessor = choice.possessor or possessor
                noun = replace(noun, participant=choice.participant or noun.participant)
        if possessor in OWNERS and not noun.has("pronoun", "gap"):
            owner = split_tokens(_write_owner(possessor, grammar.style), ())
            noun = replace(noun.add_traits("owned"), before=owner + noun.before)
            clause.owners.append(OWNERS[possessor])
        clause.words[index] = noun


def _write_owner(possessor: Possessor, style: Style) -> str:
    return write_noun_phrase(apply_style(load_lexicon().nouns[OWNERS[possessor]], style), "의")
