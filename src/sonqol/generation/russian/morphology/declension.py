"""Forms of nouns, names, pronouns, adjectives and numerals."""

import re
from dataclasses import replace

from sonqol.domain.signs import PartOfSpeech
from sonqol.generation.russian.morphology.features import Agreement, SurfaceCase
from sonqol.generation.russian.morphology.paradigms import (
    Form,
    find_form,
    is_in_dictionary,
    load_paradigm,
    parse_word,
)
from sonqol.generation.signing.features import Person
from sonqol.generation.signing.word import Word

_GENDERS = ("masc", "femn", "neut")
_CASES = tuple(SurfaceCase)[:-1]
# The five oblique cases in the order of `SurfaceCase`, then the possessive.
_PRONOUNS = {
    stem: (stem, *forms.split())
    for stem, forms in {
        "я": "меня мне меня мной мне мой",
        "ты": "тебя тебе тебя тобой тебе твой",
        "мы": "нас нам нас нами нас наш",
        "вы": "вас вам вас вами вас ваш",
        "он": "его ему его им ём его",
        "она": "её ей её ей ей её",
        "они": "их им их ими их их",
        "себя": "себя себе себя собой себе свой",
        "кто": "кого кому кого кем ком чей",
        "что": "чего чему что чем чём чего",
        "это": "этого этому это этим этом этого",
        "всё": "всего всему всё всем всём всего",
        "все": "всех всем всех всеми всех всех",
        "никто": "никого никому никого никем ником ничей",
        "ничего": "ничего ничему ничего ничем ничём ничего",
    }.items()
}
PRONOUN_FORMS = {stem: forms for stem, forms in _PRONOUNS.items() if len(stem) < 4}
_THIRD_PERSON = ("он", "она", "они")
# For names that the dictionary lacks: the ending, and its replacement in each oblique case.
_NAME_ENDINGS = (
    ("(?<=..[оеё]в)а|(?<=...ин)а(?=$)(?<=[^рдлмб]ина)", "ой ой у ой ой"),
    ("(?<=..[оеё]в)", "а у а ым е"),
    ("(?<=и)я", "и и ю ей и"),
    ("я", "и е ю ей е"),
    ("(?<=[гкхқғ])а", "и е у ой е"),
    ("(?<=[жшщч])а", "и е у ей е"),
    ("а", "ы е у ой е"),
    ("й", "я ю я ем е"),
    ("(?<=[жшщчц])", "а у а ем е"),
    ("(?<=[бвгғдзкқлмнңпрстфх])", "а у а ом е"),
)
_FEMININE_NAME = re.compile("(?:[ая]|г[уү]ль?|наз|нур|ай?ым|ерке|ель|қызы|кызы)$")


def get_agreement(word: Word) -> Agreement:
    person = word.person
    number = 1 if person.is_speaker else 2 if person.is_addressee else 3
    plural = word.has("plural") or person not in (
        Person.FIRST_SINGULAR,
        Person.SECOND_SINGULAR,
        Person.THIRD,
    )
    agreement = Agreement(plural=plural, person=number, animate=word.has("animate"))
    if gender := word.get_value("gender"):
        return replace(agreement, gender=gender)
    if word.has("personal", "gap") or not word.is_noun:
        return replace(agreement, gender="neut" if word.is_number else "masc")
    head = _split_head(word.text)[1].lower()
    if _is_unlisted_name(word):
        return replace(agreement, gender="femn" if _FEMININE_NAME.search(head) else "masc")
    forms = [form for form in _load_noun(head, word) if "nomn" in form.grammemes]
    signed = [form for form in forms if form.text == head] or forms
    tags = signed[0].grammemes if signed else frozenset()
    gender = next((gender for gender in _GENDERS if gender in tags), "masc")
    return replace(agreement, gender=gender, plural=plural or "Pltm" in tags)


def decline_noun(
    word: Word, case: SurfaceCase, *, plural: bool = False, after_preposition: bool = False
) -> str:
    """In a phrase such as день рождения, the first noun and its adjectives change."""
    stem = word.lexeme.stem
    if stem in _PRONOUNS:
        text = _PRONOUNS[stem][_CASES.index(_merge_locative(case))]
        return f"н{text}" if after_preposition and stem in _THIRD_PERSON else text
    if word.has("fixed", "gap") or not re.search("[а-яёәғқңөұүһі]$", word.text):
        return word.text
    if _is_unlisted_name(word):
        return " ".join(_decline_name(part, case, word) for part in word.text.split(" "))
    adjectives, head, tail = _split_head(word.text)
    agreement = get_agreement(word)
    agreement = replace(agreement, plural=agreement.plural or plural)
    case = case if word.has("loc2") else _merge_locative(case)
    paradigm, number = _load_noun(head.lower(), word), "plur" if agreement.plural else "sing"
    found = find_form(paradigm, case, *agreement.grammemes) or find_form(paradigm, case, number)
    found = found or find_form(paradigm, _merge_locative(case), number)
    text = _copy_capitals(head, found or find_form(paradigm, case) or head)
    leading = (decline_adjective(adjective, case, agreement) for adjective in adjectives)
    return " ".join((*leading, text, *tail))


def decline_adjective(text: str, case: SurfaceCase, agreement: Agreement) -> str:
    *leading, last = text.split(" ")
    lower = last.lower()
    paradigm = load_paradigm(lower, frozenset({"ADJF", "nomn"}))
    if paradigm:
        grammemes = ["ADJF", _merge_locative(case), *agreement.grammemes]
        animacy = "anim" if agreement.animate else "inan"
        found = find_form(paradigm, *grammemes, animacy) or find_form(paradigm, *grammemes)
    else:
        found = _decline_participle(lower, (_merge_locative(case), *agreement.grammemes), agreement)
    return " ".join((*leading, _copy_capitals(last, found or last)))


def shorten_adjective(text: str, agreement: Agreement) -> str | None:
    """занят, занята, заняты"""
    for required, short in (("ADJF", "ADJS"), ("ADJS", "ADJS"), ("PRTF", "PRTS")):
        paradigm = load_paradigm(text, frozenset({required}))
        if found := find_form(paradigm, short, *agreement.grammemes):
            return found
    return None


def decline_numeral(text: str, case: SurfaceCase, agreement: Agreement) -> str:
    if text == "один":
        return decline_adjective(text, case, agreement)
    paradigm, case = load_paradigm(text, frozenset({"NUMR", "nomn"})), _merge_locative(case)
    animacy = "anim" if agreement.animate else "inan"
    attempts = ((agreement.gender, animacy), (agreement.gender,), (animacy,), ())
    forms = (find_form(paradigm, case, *grammemes) for grammemes in attempts)
    return next(filter(None, forms), text)


def get_possessive(pronoun: str, case: SurfaceCase, agreement: Agreement) -> str:
    possessive = _PRONOUNS[pronoun][-1]
    if pronoun in _THIRD_PERSON:
        return possessive
    return decline_adjective(possessive, case, agreement)


def has_possessive(word: Word) -> bool:
    return word.lexeme.stem in _PRONOUNS and word.has("person") and not word.has("any")


def _merge_locative(case: SurfaceCase) -> SurfaceCase:
    return SurfaceCase.PREPOSITIONAL if case is SurfaceCase.LOCATIVE else case


def _decline_participle(word: str, grammemes: tuple[str, ...], agreement: Agreement) -> str | None:
    reading = next((form for form in parse_word(word) if "PRTF" in form.grammemes), None)
    if reading is None:
        return None
    kind = reading.grammemes & {"PRTF", "past", "pres", "actv", "pssv"}
    paradigm = load_paradigm(word, kind)
    animacy = "anim" if agreement.animate else "inan"
    return find_form(paradigm, *kind, *grammemes, animacy) or find_form(paradigm, *kind, *grammemes)


def _load_noun(head: str, word: Word) -> tuple[Form, ...]:
    animacy = "anim" if word.has("animate") and not word.has("collective") else "inan"
    number = "plur" if word.has("plural") else "sing"
    for required in ((animacy, number), (animacy,), (number,), ()):
        if paradigm := load_paradigm(head, frozenset({"NOUN", "nomn", *required})):
            return paradigm
    return load_paradigm(head, frozenset({"ADJF", "nomn"}))


def _split_head(text: str) -> tuple[list[str], str, list[str]]:
    parts = text.split(" ")
    index = 0
    while index + 1 < len(parts) and _is_adjective(parts[index].lower()):
        index += 1
    return parts[:index], parts[index], parts[index + 1 :]


def _is_adjective(word: str) -> bool:
    return any(
        form.grammemes & {"ADJF", "PRTF"} and "nomn" in form.grammemes for form in parse_word(word)
    )


def _is_unlisted_name(word: Word) -> bool:
    if not word.is_a(PartOfSpeech.NAME):
        return False
    lower = word.text.lower()
    kinds = {"Geox", "Orgn"} if word.has("place") else {"Name", "Surn", "Patr"}
    readings = parse_word(lower) if is_in_dictionary(lower) else ()
    return not any(form.grammemes & kinds and "nomn" in form.grammemes for form in readings)


def _decline_name(name: str, case: SurfaceCase, word: Word) -> str:
    """A woman's name that ends in a consonant does not change, nor does any in -е, -и or -ы."""
    lower, index = name.lower(), _CASES.index(_merge_locative(case))
    is_feminine = _FEMININE_NAME.search(lower) is not None
    is_object = case is SurfaceCase.ACCUSATIVE and not word.has("animate") and not is_feminine
    if not index or is_object or (is_feminine and lower[-1:] not in "ая"):
        return name
    for pattern, endings in _NAME_ENDINGS:
        if match := re.search(f"(?:{pattern})$", lower):
            return name[: match.start()] + endings.split()[index - 1]
    return name


def _copy_capitals(model: str, text: str) -> str:
    if model.isupper() and len(model) > 1:
        return model
    return text.title() if model.istitle() else text
