"""Korean by rule: the steps from glosses to a sentence, in order."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from sonqol.domain.sentence import Alternative, Grammar, Sentence, Writer
from sonqol.domain.signs import GAP, Gloss, PartOfSpeech
from sonqol.generation.korean.alternatives import propose_choices
from sonqol.generation.korean.choices import apply_choices
from sonqol.generation.korean.morphology.lookup import look_up_word
from sonqol.generation.korean.morphology.numerals import NUMERAL
from sonqol.generation.korean.morphology.word import Word, WordClass, split_tokens
from sonqol.generation.korean.realization.contour import compute_contour
from sonqol.generation.korean.realization.realizer import realize_clauses
from sonqol.generation.korean.realization.result import Realization
from sonqol.generation.korean.synonyms import ChosenWord, choose_words
from sonqol.generation.korean.syntax.connectives import apply_connectives
from sonqol.generation.korean.syntax.linking import link_clauses
from sonqol.generation.korean.syntax.markers import find_markers
from sonqol.generation.korean.syntax.modifiers import fold_modifiers
from sonqol.generation.korean.syntax.segmentation import split_clauses
from sonqol.generation.korean.syntax.senses import disambiguate_senses
from sonqol.generation.korean.syntax.speech_acts import infer_speech_acts
from sonqol.generation.korean.syntax.tenses import assign_tenses

MAX_ALTERNATIVES = 2
_TYPED_MARK = re.compile(r"(.*[가-힣\]])([?!.])[?!.]*")


def write_korean(glosses: Sequence[Gloss], grammar: Grammar) -> Sentence:
    first, *others = list_readings(glosses, grammar)
    return Sentence(
        first.text,
        "ko",
        first.mood,
        Writer.RULES,
        tuple(first.assumed),
        compute_contour(first.text),
        tuple(first.tokens),
        first.chosen_words,
        tuple(first.clauses),
        tuple(Alternative(other.text, other.grammar) for other in others),
    )


def list_readings(glosses: Sequence[Gloss], grammar: Grammar) -> list[Realization]:
    """The likeliest reading, then up to `MAX_ALTERNATIVES` others with different texts."""
    chosen = choose_words(glosses, lambda nearby: _realize_words(nearby, Grammar(), is_trial=True))
    first = _realize_words(chosen, grammar, is_trial=False)
    readings = {first.text: first}
    for choice in islice(propose_choices(first.analysis, grammar), MAX_ALTERNATIVES + 1):
        if len(readings) <= MAX_ALTERNATIVES:
            other = replace(grammar, choices=(*grammar.choices, choice))
            reading = _realize_words(chosen, other, is_trial=False)
            readings.setdefault(reading.text, reading)
    return list(readings.values())


def _realize_words(
    chosen: Sequence[ChosenWord], grammar: Grammar, *, is_trial: bool
) -> Realization:
    words = disambiguate_senses(_look_up_words(chosen))
    clauses = split_clauses(fold_modifiers(find_markers(words)))
    clauses = apply_connectives(clauses)
    infer_speech_acts(clauses)
    link_clauses(clauses)
    assign_tenses(clauses)
    apply_choices(clauses, grammar)
    realization = realize_clauses(clauses, grammar.style, is_trial=is_trial)
    realization.grammar = grammar
    realization.chosen_words = tuple(text for text, _ in chosen)
    if not realization.text.strip(
        " .?!"
    ):  # Only punctuation was signed: show the signs themselves.
        *start, last = (token for word in words for token in split_tokens(word.text, word.sources))
        realization.tokens = [
            *start,
            replace(last, text=last.text.rstrip(".?!") + realization.text[-1]),
        ]
    for word in words:
        signed = "".join(chosen[source][0] for source in word.sources).replace(" ", "")
        is_rewritten = signed != word.text.replace(" ", "")
        if is_rewritten or not (word.is_noun() or word.word_class is WordClass.ADVERB):
            realization.joined_with.update(dict.fromkeys(word.sources, word.sources))
        realization.respelled.update(dict.fromkeys(word.sources, word.text))
        if word.has("case", "additive"):
            realization.marker_sources.update(word.sources)
    return realization


def _look_up_words(chosen: Sequence[ChosenWord]) -> list[Word]:
    words = []
    for position, (text, gloss) in enumerate(chosen):
        typed = (text.rstrip(",;") or text) if gloss.known else GAP
        is_number = sum(bool(NUMERAL.fullmatch(word)) for word in gloss.words) > 1
        part_of_speech = PartOfSpeech.NUMBER if is_number else gloss.part_of_speech
        punctuated = _TYPED_MARK.fullmatch(typed)
        for part in punctuated.groups() if punctuated else (typed,):
            words.append(replace(look_up_word(part, part_of_speech), sources=(position,)))
    return words
