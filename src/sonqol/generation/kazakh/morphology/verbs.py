"""Voice, negation, tense, person, participles and converbs."""

import re
from dataclasses import replace

from sonqol.generation.kazakh.morphology.nouns import PERSONAL_ENDINGS, add_endings
from sonqol.generation.kazakh.morphology.phonology import (
    VOWELS,
    Final,
    Form,
    count_syllables,
    devoice_stem,
    make_form,
    make_stem_form,
)
from sonqol.generation.signing.features import Inflection, Person, VerbForm, Voice
from sonqol.generation.signing.lexeme import Lexeme

# Each in the order of `Person`.
_SHORT_ENDINGS = ("м", "K", "ң", "ңдAр", "ңIз", "ңIздAр", "")
_WISH_ENDINGS = ("м", "мIз", "ң", "лAрIң", "ңIз", "лAрIңIз", "сI")
_AFTER_CONVERB = (*PERSONAL_ENDINGS[:-1], "DI")

VERBAL_NOUNS = (VerbForm.INFINITIVE, VerbForm.PERFECT, VerbForm.HABITUAL, VerbForm.PRESUMED)
_PERSONAL = {
    VerbForm.PAST: _SHORT_ENDINGS,
    VerbForm.CONDITIONAL: _SHORT_ENDINGS,
    VerbForm.WISH: _WISH_ENDINGS,
    VerbForm.AORIST: _AFTER_CONVERB,
    VerbForm.REPORTED: _AFTER_CONVERB,
    VerbForm.POSTURE: PERSONAL_ENDINGS,
    VerbForm.INTENDED: PERSONAL_ENDINGS,
}
_SUFFIXES = {
    VerbForm.PAST: "DI",
    VerbForm.PERFECT: "GAн",
    VerbForm.INTENDED: "MAK",
    VerbForm.CONDITIONAL: "сA",
    VerbForm.PURPOSE: "GAлI",
    VerbForm.WISH: "GI",
}


def conjugate(lexeme: Lexeme, inflection: Inflection) -> Form:
    kind, person = inflection.form or VerbForm.INFINITIVE, inflection.person
    if inflection.voice:
        lexeme = add_voice(lexeme, inflection.voice)
    if kind is VerbForm.IMPERATIVE:
        return _imperative(lexeme, person, inflection.negated)
    base = make_verb_base(lexeme, kind, inflection.negated)
    if kind in VERBAL_NOUNS:
        return add_endings(base, inflection, inflection.possessor)
    return base.add(_PERSONAL[kind][person]) if kind in _PERSONAL else base


def make_infinitive(lexeme: Lexeme) -> str:
    return make_verb_base(lexeme, VerbForm.INFINITIVE, negated=False).text


def guess_verb_stem(word: str) -> str:
    """The likeliest stem of an infinitive that the lexicon lacks."""
    if word.endswith("ю"):
        return word[:-1] if word.endswith("ию") else f"{word[:-1]}й"
    stem = word[:-1]
    if re.search(
        f"[^{VOWELS}иуйрлнң -][^{VOWELS}иу]$|[{VOWELS}][қкп]$|[рлнң][^{VOWELS}иут]$", stem
    ):
        # No stem ends in such a cluster, and a final қ, к or п would have been voiced.
        return make_form(stem).particle(f"{stem}I")
    return devoice_stem(stem)


def add_voice(lexeme: Lexeme, voice: Voice) -> Lexeme:
    form = _before_vowel(lexeme)
    if voice is Voice.RECIPROCAL:
        form = form.add_linked("с")
    elif voice is Voice.PASSIVE:
        form = form.add_linked("н" if re.search(f"лд?[{VOWELS}]?$", form.text) else "л")
    elif form.ends_in_vowel or (count_syllables(form.text) > 1 and form.final <= Final.LATERAL):
        form = form.add("т")
    else:
        form = make_stem_form(lexeme).add("DIр")
    return replace(lexeme, stem=form.text, alternate_stem="", traits=lexeme.traits - {"posture"})


def make_verb_base(lexeme: Lexeme, kind: VerbForm, negated: bool) -> Form:
    """The form before any personal or case ending."""
    stem = make_stem_form(lexeme).add("MA") if negated else make_stem_form(lexeme)
    if kind in _SUFFIXES:
        return stem.add(_SUFFIXES[kind])
    if kind is VerbForm.POSTURE and stem.text.endswith("жат"):
        return stem.add("Iр")
    if kind in (VerbForm.STEM, VerbForm.POSTURE, VerbForm.IMPERATIVE):
        return stem
    return _vowel_suffix(stem if negated else _before_vowel(lexeme), kind, negated)


def _vowel_suffix(stem: Form, kind: VerbForm, negated: bool) -> Form:
    if kind is VerbForm.INFINITIVE:
        if stem.text.endswith(("ы", "і")):
            stem = stem._replace(text=stem.text[:-1], voices=False)
        return stem.add("у")
    if kind is VerbForm.PRESUMED:
        return stem.add("с" if negated else "р" if stem.ends_in_vowel else "Aр")
    if kind is VerbForm.REPORTED or (kind is VerbForm.CONVERB and not negated):
        if re.search(f"[{VOWELS}]п$", stem.text):
            stem = stem._replace(text=f"{stem.text[:-1]}у")
        return stem.add_linked("п")
    converb = _present_converb(stem)
    return converb.add("тIн") if kind is VerbForm.HABITUAL else converb


def _present_converb(stem: Form) -> Form:
    return stem.add("й" if stem.ends_in_vowel else "A")


def _before_vowel(lexeme: Lexeme) -> Form:
    return make_stem_form(lexeme)._replace(text=lexeme.alternate_stem or lexeme.stem)


def _imperative(lexeme: Lexeme, person: Person, negated: bool) -> Form:
    stem = make_stem_form(lexeme).add("MA") if negated else make_stem_form(lexeme)
    if person in (Person.SECOND_SINGULAR, Person.THIRD):
        return stem.add("сIн" if person is Person.THIRD else "")
    stem = stem if negated else _before_vowel(lexeme)
    if person.is_addressee:
        return stem.add_linked(_SHORT_ENDINGS[person])
    ending = "йIн" if person is Person.FIRST_SINGULAR else "йIK"
    return stem.add(ending if stem.ends_in_vowel else f"A{ending}")
