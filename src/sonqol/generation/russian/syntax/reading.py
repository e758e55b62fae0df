"""From glosses to the words that each could be. Endings that a gloss came with become traits."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sonqol.domain.signs import Gloss, PartOfSpeech
from sonqol.generation.russian.morphology.declension import PRONOUN_FORMS
from sonqol.generation.russian.morphology.lexicon import load_lexicon, make_key
from sonqol.generation.russian.morphology.paradigms import Form, is_in_dictionary, parse_word
from sonqol.generation.signing.features import Case, Inflection, VerbForm
from sonqol.generation.signing.glosses import SignText, join_compounds, split_punctuation
from sonqol.generation.signing.lexeme import Lexeme, parse_frame
from sonqol.generation.signing.numbers import read_figure
from sonqol.generation.signing.word import Options, Word

_INFINITIVE = Inflection(form=VerbForm.INFINITIVE)
_NOTE = re.compile(r"(?<=\S) *\([^()]*\)$")
_ORDINAL = re.compile("[0-9]+-(?:[ыои]?й|а?я|о?е|о?м|о?го)")
_NAME_TAGS = frozenset({"Name", "Surn", "Patr"})
_NEGATED_WORDS = {"нельзя": "можно", "нету": "есть", "невозможно": "можно"}
_SIGNED_PERSONS = {
    ("1per", "sing"): "first_singular",
    ("1per", "plur"): "first_plural",
    ("2per", "sing"): "second_singular",
    ("2per", "plur"): "polite_singular",
}
_PARTS_OF_SPEECH = {
    "NOUN": PartOfSpeech.NOUN,
    "NPRO": PartOfSpeech.PRONOUN,
    "INFN": PartOfSpeech.VERB,
    "VERB": PartOfSpeech.VERB,
    "ADJF": PartOfSpeech.ADJECTIVE,
    "ADJS": PartOfSpeech.ADJECTIVE,
    "PRTF": PartOfSpeech.ADJECTIVE,
    "PRTS": PartOfSpeech.ADJECTIVE,
    "NUMR": PartOfSpeech.NUMBER,
    "INTJ": PartOfSpeech.INTERJECTION,
}


def read_glosses(glosses: Sequence[Gloss]) -> list[Options]:
    lexicon = load_lexicon()
    texts = split_punctuation(glosses, _normalize_text)
    signs = [part for sign in texts for part in _split_phrase(sign)]
    # A capital makes a name of a known word only where other words go without one.
    capitals_tell = any(sign.headword.islower() or sign.headword.isupper() for sign in signs)
    joined = join_compounds(signs, make_key, lexicon.compound_starts, lexicon.find)
    return [
        _list_options(sign, capitals_tell=capitals_tell and i > 0) for i, sign in enumerate(joined)
    ]


def make_name(text: str) -> Word:
    text = text if any(map(str.isupper, text)) and not text.isupper() else text.title()
    known = parse_word(text.lower()) if is_in_dictionary(text.lower()) else ()
    tags = [form.grammemes for form in known if "nomn" in form.grammemes]
    traits = {"unknown", "name", "person", "animate"}
    if any("Geox" in tag for tag in tags) and not any("Name" in tag for tag in tags):
        traits = {"name", "place", "destination", "dwelling"}
    elif re.search("..(?:[оеё]ва?|вич|вна)$", text):
        traits.add("surname")
    return Word(text, Lexeme(text, PartOfSpeech.NAME, frozenset(traits)))


def _normalize_text(word: str) -> str:
    """Without stress marks, and without a dictionary's note in brackets."""
    text = " ".join(word.replace("\u0301", "").split())
    return text if read_figure(text) else _NOTE.sub("", text)


def _split_phrase(sign: SignText) -> Iterator[SignText]:
    """The one sign for "not know" or "not yet" is read as its two words."""
    headword = sign.headword.lower()
    first, _, rest = headword.replace("-", " ").partition(" ")
    if load_lexicon().find(headword):
        yield sign
    elif headword in _NEGATED_WORDS:
        yield from (sign.respell(_NEGATED_WORDS[headword]), sign.respell("не"))
    elif first == "не" and rest and (lemma := _read_text(rest, None)[0]):
        order = (rest, "не") if lemma.is_predicative or lemma.is_adjective else ("не", rest)
        yield from map(sign.respell, order)
    elif rest in ("нет", "не") or (rest and " " in headword and _opens_free_phrase(first)):
        yield from map(sign.respell, headword.replace("-", " ").split(" "))
    else:
        yield sign


def _opens_free_phrase(first: str) -> bool:
    """две недели and у меня are ordinary syntax, although a pack has one sign for each."""
    word = _read_text(first, None)[0]
    return word.has("postposition") or (word.is_number and not word.has("figure"))


def _list_options(sign: SignText, *, capitals_tell: bool) -> Options:
    if symbol := sign.read_symbol():
        return (symbol,)
    found = []
    for text, sources in sign.synonyms.items():
        words = _read_text(text, sign.part_of_speech)
        is_open = all(word.is_noun and not word.has("personal", "wh") for word in words)
        is_titled = text.istitle() and not sign.part_of_speech and " " not in text
        is_titled &= (capitals_tell and is_open) or not is_in_dictionary(text.lower())
        is_name = sign.part_of_speech is PartOfSpeech.NAME or is_titled
        if (
            is_name
            and not words[0].has("foreign", "figure")
            and not (words[0].has("name") and words[0].text.lower() == text.lower())
        ):
            words = (make_name(text),)
        found.append([replace(word, sources=sources) for word in words])
    # A synonym with a known frame makes a better sentence than one without.
    found.sort(key=lambda words: words[0].has("unknown") and not words[0].has("name"))
    return tuple(word for words in found for word in words)


def _read_text(text: str, part_of_speech: PartOfSpeech | None) -> Options:
    if figure := read_figure(text):
        return (figure,)
    if _ORDINAL.fullmatch(text):
        return (_make_word(text, PartOfSpeech.ADJECTIVE, "ordinal", "fixed"),)
    if words := _find_entries(text):
        matching = tuple(word for word in words if part_of_speech and word.is_a(part_of_speech))
        return matching or words
    if not re.search("[а-яёәғқңөұүһі]$", text.lower()) or not text[0].isalnum():
        return (_make_word(text, PartOfSpeech.NOUN, "unknown", "foreign", "fixed"),)
    lower = text.lower()
    if pronoun := _read_pronoun_form(lower):
        return (pronoun,)
    if " " in lower:
        return (_read_phrase(lower, part_of_speech),)
    if text.isupper() and len(text) < 5 and not is_in_dictionary(lower):
        return (_make_word(text, PartOfSpeech.NOUN, "unknown", "foreign", "fixed"),)
    forms = parse_word(lower)
    suitable = [form for form in forms if _get_part_of_speech(form) is part_of_speech] or forms
    roots = [form for form in suitable if form.grammemes & {"nomn", "INFN"}]
    is_guessed = not is_in_dictionary(lower)
    if is_guessed and not roots:
        return (_make_word(lower, part_of_speech or PartOfSpeech.NOUN, "unknown", "fixed"),)
    return (_read_form(lower, (roots if is_guessed or _is_root_likely(suitable) else suitable)[0]),)


def _is_root_likely(forms: Sequence[Form]) -> bool:
    """A gloss is a dictionary form wherever it can be one of the same part of speech."""
    kind = _get_part_of_speech(forms[0])
    return any(f.grammemes & {"nomn", "INFN"} and _get_part_of_speech(f) is kind for f in forms)


def _find_entries(text: str) -> Options:
    words = []
    for spelling, lexeme in load_lexicon().find(text):
        word = Word(spelling, lexeme, _INFINITIVE) if lexeme.is_verb else Word(spelling, lexeme)
        is_adverb = word.is_adjective and spelling != lexeme.stem
        words.append(word.with_traits("adverb_form") if is_adverb else word)
    return tuple(words)


def _read_pronoun_form(text: str) -> Word | None:
    """A pack may name a pronoun sign by any case, so only a possessive is kept as signed."""
    key, lemmas = make_key(text), {form.normal_form for form in parse_word(text)}
    for stem, forms in PRONOUN_FORMS.items():
        entry = next((word for word in _find_entries(stem) if word.has("personal")), None)
        keys = [make_key(form) for form in forms]
        if entry and (key == keys[-1] or (forms[-1] in lemmas and key not in keys)):
            return replace(entry, signed=Inflection(case=Case.GENITIVE))
        if entry and (key in keys or (entry.has("third") and key.removeprefix("н") in keys)):
            case = Case.DATIVE if key == keys[2] else Case.ACCUSATIVE
            return replace(entry, likely_cases=frozenset({case}))
    return None


def _read_phrase(text: str, part_of_speech: PartOfSpeech | None) -> Word:
    """A phrase outside the lexicon is one word, with the traits of its first verb or noun."""
    parts = [_read_text(part, None)[0] for part in text.split(" ")]
    first = parts[0]
    head = next((part for part in parts if not part.is_modifier), parts[-1])
    if first.is_verb and first.text == text.split(" ")[0]:
        lexeme, tail = first.lexeme, text.removeprefix(first.text)
        frame = tuple(slot for slot in lexeme.frame if slot.case is not Case.ACCUSATIVE)
        other = lexeme.alternate_stem and lexeme.alternate_stem + tail
        traits = frozenset({"phrasal"}) | (lexeme.traits & {"state", "motion", "plea", "mishap"})
        return Word(
            text, Lexeme(lexeme.stem + tail, PartOfSpeech.VERB, traits, frame, other), _INFINITIVE
        )
    if (
        head.is_noun
        and not head.has("personal")
        and part_of_speech is not PartOfSpeech.INTERJECTION
    ):
        traits = head.lexeme.traits - {"kin", "label", "unit", "time", "loc2"}
        return _make_word(text, PartOfSpeech.NOUN, *(trait for trait in traits if "=" not in trait))
    if head.is_adjective or all(part.is_adjective or part.has("degree") for part in parts):
        return _make_word(text, PartOfSpeech.ADJECTIVE, "unknown")
    is_adverb = part_of_speech is not PartOfSpeech.INTERJECTION
    return _make_word(
        text, PartOfSpeech.ADVERB if is_adverb else PartOfSpeech.INTERJECTION, "unknown"
    )


def _get_part_of_speech(form: Form) -> PartOfSpeech:
    kinds = (kind for tag, kind in _PARTS_OF_SPEECH.items() if tag in form.grammemes)
    return next(kinds, PartOfSpeech.ADVERB)


def _read_form(text: str, form: Form) -> Word:
    kind, tags = _get_part_of_speech(form), form.grammemes
    if kind is PartOfSpeech.VERB:
        return _read_verb(form)
    if tags & {"PRTF", "PRTS"}:
        short = ("short", "participle_short") if "PRTS" in tags else ()
        return _make_word(text, kind, "state_adjective", *short)
    if kind is PartOfSpeech.ADVERB:
        return _make_word(text, kind, "unknown", "predicable")
    known = (
        word
        for word in _find_entries(form.normal_form)
        if word.is_a(kind) or word.has("modal", "determiner", "multiplier")
    )
    word = next(known, None)
    if word is None and kind is PartOfSpeech.NOUN and tags & (_NAME_TAGS | {"Geox"}):
        return make_name(form.normal_form)
    if word is None:
        traits = [
            "unknown",
            *(["person", "animate"] if "anim" in tags and kind is PartOfSpeech.NOUN else []),
        ]
        word = _make_word(
            text if {"nomn", "sing"} <= tags and kind is PartOfSpeech.NOUN else form.normal_form,
            kind,
            *traits,
        )
    if ("femn" in tags and kind is PartOfSpeech.ADJECTIVE and "nomn" in tags) or {
        "ADJS",
        "femn",
    } <= tags:
        return word.with_traits("feminine")
    is_plural = kind is PartOfSpeech.NOUN and "plur" in tags and not word.has("unit", "multiplier")
    return word.with_traits("plural") if is_plural else word


def _read_verb(form: Form) -> Word:
    tags = form.grammemes
    word = next((word for word in _find_entries(form.normal_form) if word.is_verb), None)
    if word is None:
        frame = parse_frame("acc dat:person" if "tran" in tags else "")
        traits = frozenset({"unknown"} | ({"any_subject"} if "intr" in tags else set()))
        word = Word(
            form.normal_form,
            Lexeme(form.normal_form, PartOfSpeech.VERB, traits, frame),
            _INFINITIVE,
        )
    if "INFN" in tags:
        return word
    if "impr" in tags:
        return word.with_traits("imperative", *(["familiar"] if "sing" in tags else []))
    tense = "past" if "past" in tags else "future" if "futr" in tags else "present"
    persons = [f"is={name}" for pair, name in _SIGNED_PERSONS.items() if tags.issuperset(pair)]
    markers = ["tense_marker"] * word.has("copula") + ["feminine"] * ("femn" in tags)
    return word.with_traits(f"tense={tense}", *persons, *markers)


def _make_word(text: str, part_of_speech: PartOfSpeech, *traits: str) -> Word:
    return Word(text, Lexeme(text, part_of_speech, frozenset(traits)))


def read_entry(text: str) -> Word:
    """The first entry of the lexicon that `text` names."""
    return _find_entries(text)[0]
