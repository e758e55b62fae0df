"""From glosses to the words that each could be: script, letter case, compounds and names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sonqol.domain.signs import Gloss, PartOfSpeech
from sonqol.generation.kazakh.morphology.analyzer import (
    Analysis,
    analyze,
    analyze_root,
    analyze_unknown,
    get_root_inflection,
)
from sonqol.generation.kazakh.morphology.generator import inflect
from sonqol.generation.kazakh.morphology.guesser import guess_lexeme
from sonqol.generation.kazakh.morphology.lexicon import load_lexicon
from sonqol.generation.kazakh.morphology.numerals import get_numeral_traits
from sonqol.generation.kazakh.morphology.orthography import (
    is_foreign,
    list_spellings,
    normalize_homoglyphs,
    normalize_spacing,
)
from sonqol.generation.kazakh.morphology.phonology import count_syllables
from sonqol.generation.kazakh.morphology.verbs import add_voice, make_infinitive
from sonqol.generation.signing.features import (
    BARE,
    Case,
    Inflection,
    Person,
    VerbForm,
    Voice,
)
from sonqol.generation.signing.glosses import SignText, join_compounds, split_punctuation
from sonqol.generation.signing.lexeme import Lexeme, parse_frame
from sonqol.generation.signing.numbers import read_figure
from sonqol.generation.signing.word import Options, Word

_QUESTION_PARTICLES = ("ма", "ме", "ба", "бе", "па", "пе")
_COMPLETION_MARKERS = ("болды", "бітті")
_OPEN_CLASSES = (PartOfSpeech.NOUN, PartOfSpeech.VERB, PartOfSpeech.ADJECTIVE, PartOfSpeech.NAME)
_PLURAL = Inflection(plural=True)
_NEGATIVE_INFINITIVE = Inflection(form=VerbForm.INFINITIVE, negated=True)
_ACRONYM = re.compile(
    "[БВГҒДЖЗКҚЛМНҢПРСТФХҺЦЧШ]{2}(?:[БВГҒДЖЗКҚЛМНҢПСТФХҺЦЧШ][А-ЯӘІҢҒҮҰҚӨҺ]{0,2})?"
)
_ORDINAL = re.compile("[0-9]+-(?:[ыі]?н)?ш[ыі]")
_IS_ORDINAL = frozenset({"ordinal"})
_SURNAME = re.compile(".{3,}(?:[ое]ва?|ұлы|қызы)$")


def read_glosses(glosses: Sequence[Gloss], *, inflected: bool = False) -> list[Options]:
    """With `inflected`, words outside the lexicon are searched for endings too."""
    texts = split_punctuation(glosses, lambda word: normalize_homoglyphs(normalize_spacing(word)))
    signs = [part for sign in texts for part in _split_phrase(_restore_letters(sign))]
    joined = join_compounds(signs, _lower, load_lexicon().compound_starts, _find_analyses)
    # A capital makes a name of a known word only where other words go without one.
    capitals_tell = any(sign.headword.islower() or sign.headword.isupper() for sign in signs)
    return [
        _options(sign, capitals_tell, first=index == 0, inflected=inflected)
        for index, sign in enumerate(joined)
    ]


def name_of(word: Word) -> Word:
    text = word.text if any(map(str.isupper, word.text)) else word.text.title()
    name = Word(text, guess_lexeme(text, PartOfSpeech.NAME))
    return name.with_traits("surname") if _SURNAME.search(text) else name


def _restore_letters(sign: SignText) -> SignText:
    """дукен is дүкен: the only word that fits what was typed without Kazakh letters."""
    if sign.part_of_speech is PartOfSpeech.NAME:
        return sign
    synonyms = {}
    for word, sources in sign.synonyms.items():
        typed = next(list_spellings(word), word.lower())
        root = None if _find_analyses(_lower(word)) else load_lexicon().restore_letters(typed)
        is_name = word.istitle() and root and not load_lexicon().roots(root)[0].has("name")
        synonyms[word if is_name else root or word] = sources
    return replace(sign, synonyms=synonyms)


def _split_phrase(sign: SignText) -> Iterator[SignText]:
    """One gloss may hold a negation, a question particle or a count."""
    headword = sign.headword.lower()
    head, _, last = headword.rpartition(" ")
    if last in ("емес", "жоқ", *_QUESTION_PARTICLES) and head and not _find_analyses(headword):
        yield from (sign.respell(head), sign.respell(last))
    elif (
        head and not _find_analyses(headword) and any(map(get_numeral_traits, headword.split(" ")))
    ):
        yield from map(sign.respell, headword.split(" "))
    elif headword == "болмайды":
        yield from (sign.respell("болу"), sign.respell("емес"))
    elif verb := _denied_verb(headword):
        yield from (sign.respell(verb, PartOfSpeech.VERB), sign.respell("емес"))
    else:
        yield sign


def _denied_verb(word: str) -> str | None:
    """білу for білмеу, which is how a dictionary writes the one sign for "not know"."""
    denied = (
        a.lexeme for a in _find_analyses(word.lower()) if a.inflection == _NEGATIVE_INFINITIVE
    )
    return next(map(make_infinitive, denied), None)


def _find_analyses(text: str) -> tuple[Analysis, ...]:
    """A gloss is a root wherever it can be: алма is an apple before it is "do not take"."""
    return analyze_root(text) or analyze(text)


def _lower(word: str) -> str:
    """The spelling that the lexicon knows, if there is one."""
    return next((text for text in list_spellings(word) if _find_analyses(text)), word.lower())


def _options(sign: SignText, capitals_tell: bool, *, first: bool, inflected: bool) -> Options:
    if symbol := sign.read_symbol():
        return (symbol,)
    found = []
    for text, sources in sign.synonyms.items():
        words = _known(text, sign.part_of_speech)
        titled = text.istitle() and (capitals_tell or not words) and not sign.part_of_speech
        if sign.part_of_speech is PartOfSpeech.NAME or titled:
            words = _as_name(text, words, sure=not titled or (capitals_tell and not first)) or words
        words = words or _unknown(text, sign.part_of_speech, inflected)
        found.append([replace(word, sources=sources) for word in words])
    # A synonym with a known frame makes a better sentence than one without.
    found.sort(key=lambda words: words[0].has("unknown") and not words[0].has("name"))
    return _merge_pronoun_forms(tuple(word for words in found for word in words), sign)


def _as_name(text: str, known: Options, *, sure: bool) -> Options:
    if names := tuple(word for word in known if word.has("name")):
        return names
    closed = any(word.lexeme.part_of_speech not in _OPEN_CLASSES for word in known)
    if closed or any(word.is_predicative for word in known) or (known and not sure):
        return ()
    unknown = _unknown(text, None, inflected=False)[0]
    if unknown.is_verb and not sure:
        return ()
    return (name_of(Word(text if text.istitle() else unknown.text, unknown.lexeme)),)


def _known(text: str, part_of_speech: PartOfSpeech | None) -> Options:
    lower = _lower(text)
    words = tuple(map(_word, _find_analyses(lower)))
    matching = tuple(word for word in words if part_of_speech and word.is_a(part_of_speech))
    if matching or part_of_speech is None:
        return matching or words
    if part_of_speech is PartOfSpeech.ADVERB:
        return tuple(word.with_traits("manner") for word in words if not word.is_verb)
    if part_of_speech in (PartOfSpeech.NOUN, PartOfSpeech.VERB, PartOfSpeech.NAME):
        return tuple(word for word in words if _is_function_word(word, part_of_speech))
    return tuple(word for word in words if not word.is_verb or not word.is_root)


def _is_function_word(word: Word, part_of_speech: PartOfSpeech) -> bool:
    """A pack's author may call ЖОҚ a verb or МЕН a noun; they still do their own work."""
    if part_of_speech is PartOfSpeech.NAME:
        return False
    return word.has("existential", "modal", "personal", "wh", "negation", "when", "name")


def _word(analysis: Analysis) -> Word:
    lexeme, inflection = analysis.lexeme, analysis.inflection
    if inflection.voice:
        lexeme, inflection = _derived(lexeme, inflection.voice), replace(inflection, voice=None)
    word = Word(inflect(lexeme, inflection), lexeme, inflection)
    if word.is_number:
        return word.with_traits(*get_numeral_traits(lexeme.stem))
    if word.text in _COMPLETION_MARKERS:
        return word.with_traits("completive", "silent")
    return word.with_traits("phrasal") if word.is_verb and " " in lexeme.stem else word


def _derived(lexeme: Lexeme, voice: Voice) -> Lexeme:
    stem = add_voice(lexeme, voice).stem
    oblique = tuple(slot for slot in lexeme.frame if slot.case is not Case.ACCUSATIVE)
    if voice is Voice.PASSIVE:
        return Lexeme(stem, PartOfSpeech.VERB, frozenset({"thing_subject"}), oblique)
    own = parse_frame("ins:animate" if voice is Voice.RECIPROCAL else "acc dat:animate")
    return Lexeme(stem, PartOfSpeech.VERB, frozenset(), own)


def _unknown(text: str, part_of_speech: PartOfSpeech | None, inflected: bool) -> Options:
    if figure := read_figure(text):
        return (figure,)
    if _ORDINAL.fullmatch(text.lower()):
        return (Word(text.lower(), Lexeme(text.lower(), PartOfSpeech.ADJECTIVE, _IS_ORDINAL)),)
    if is_foreign(text) or _ACRONYM.fullmatch(text) or not text[-1].isalnum():
        word = Word(text, guess_lexeme(text, PartOfSpeech.NOUN)).with_traits("foreign")
        return (word if text[-1].isalnum() else word.with_traits("symbol"),)
    lower = text.lower()
    if " " in lower and (heads := _known(lower.rpartition(" ")[2], part_of_speech)):
        return tuple(_with_start(lower.rpartition(" ")[0], head) for head in heads)
    if inflected:
        return tuple(map(_word, analyze_unknown(lower)))
    lexeme = guess_lexeme(lower, part_of_speech)
    word = Word(lower, lexeme, get_root_inflection(lexeme, lower))
    word = word if part_of_speech else word.with_traits("unlabelled")
    if word.is_noun and " " in lower and lower[-1] in "ыі":
        return (word.with_traits("possessed"),)
    singular = replace(lexeme, stem=lower[:-3])
    if word.is_noun and count_syllables(singular.stem) > 1 and inflect(singular, _PLURAL) == lower:
        return (Word(lower, guess_lexeme(singular.stem, PartOfSpeech.NOUN), _PLURAL),)
    return (word,)


def _with_start(start: str, head: Word) -> Word:
    """A taught phrase is one word, with the endings and the traits of its last part."""
    lexeme = head.lexeme
    alternate_stem = f"{start} {lexeme.alternate_stem}" if lexeme.alternate_stem else ""
    traits = lexeme.traits - {"irregular", "kin", "body", "label"}
    lexeme = replace(
        lexeme, stem=f"{start} {lexeme.stem}", alternate_stem=alternate_stem, traits=traits
    )
    text = f"{start} {head.text}"
    if head.is_noun and head.signed == Inflection(possessor=Person.THIRD):
        whole = replace(lexeme, stem=text, alternate_stem="", traits=traits | {"possessed"})
        return Word(text, whole, BARE)
    return Word(text, lexeme, head.signed)


def _merge_pronoun_forms(words: Options, sign: SignText) -> Options:
    """маған/мен is one pronoun whose case is left to the sentence, and so is a pack's маған."""
    first = words[0]
    forms = [word for word in words if word.lexeme == first.lexeme]
    has_forms = len(sign.synonyms) > 1 and len({word.text for word in forms}) > 1
    is_oblique = sign.is_from_pack and first.signed.case in (Case.DATIVE, Case.ACCUSATIVE)
    if not first.has("personal") or not (has_forms or is_oblique):
        return words
    cases = frozenset(word.signed.case for word in forms)
    root = next((word for word in forms if word.is_root), first)
    return (Word(first.lexeme.stem, first.lexeme, BARE, cases, root.sources),)
