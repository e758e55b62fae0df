"""Writes a phrase, with the phrases linked to it, in a given case."""

import re
from dataclasses import replace

from sonqol.domain.sentence import Possessor
from sonqol.domain.signs import PartOfSpeech
from sonqol.generation.russian.morphology.declension import (
    decline_adjective,
    decline_noun,
    decline_numeral,
    get_agreement,
    get_possessive,
    has_possessive,
)
from sonqol.generation.russian.morphology.features import Agreement, SurfaceCase
from sonqol.generation.russian.morphology.lexicon import get_adverb
from sonqol.generation.russian.realization.government import GENITIVE, Marking, mark_target
from sonqol.generation.signing.features import Person
from sonqol.generation.signing.links import is_address
from sonqol.generation.signing.numbers import continues_number, get_integer
from sonqol.generation.signing.plan import Plan
from sonqol.generation.signing.sentences import WrittenWord
from sonqol.generation.signing.tree import Function, Phrase
from sonqol.generation.signing.word import Word

PRONOUNS = dict(zip(Person, ("я", "мы", "ты", "вы", "вы", "вы", "он"), strict=True))
_FLAT_SIZES: dict[int | None, str] = {
    1: "однокомнатный",
    2: "двухкомнатный",
    3: "трёхкомнатный",
    4: "четырёхкомнатный",
}
_DIRECT_CASES = (SurfaceCase.NOMINATIVE, SurfaceCase.ACCUSATIVE)
_VOCALIZED = {
    "в": ("во", "[вф][^аеёиоуыэюя]|мне$|сколько"),
    "с": ("со", "[сзшж][^аеёиоуыэюяь]|мной|вс|вт"),
    "к": ("ко", "мне$|вс|вт"),
    "о": ("об", "[аиоуэ]"),
}


def write_word(word: Word, text: str | None = None) -> WrittenWord:
    return WrittenWord(
        word.text if text is None else text, asks=word.has("wh"), sources=word.indexes
    )


def write_group(plan: Plan, group: list[Phrase], marking: Marking) -> list[WrittenWord]:
    """`group` is a phrase preceded by its dependents, which Russian mostly writes after it."""
    head = group[-1]
    if head.has("elliptic") and len(group) == 1 and not head.adposition:
        return _write_elliptic(plan, head, marking)
    if adverb := _find_adverb(group, marking):
        tokens = [write_word(head.head, adverb)]
        tokens[0].sources += head.adposition.indexes if head.adposition else ()
        return tokens + write_particles(head)
    tokens = _write_linked(plan, group, marking.case, after_preposition=bool(marking.preposition))
    sources = head.adposition.indexes if head.adposition else ()
    if head.adposition and head.adposition.has("postposed"):
        tokens.append(write_word(head.adposition))
    elif marking.preposition:
        index = int(head.modified_by("focus") and len(group) == 1)
        text = _vocalize(marking.preposition, tokens[index].text)
        tokens.insert(index, WrittenWord(text, sources=sources))
    return tokens


def get_elliptic_agreement(plan: Plan, phrase: Phrase) -> Agreement:
    """An adjective with no noun agrees with the last noun of the clause before."""
    earlier = plan.previous.clause.phrases if plan.previous else []
    noun = next((p for p in reversed(earlier) if p.is_bare_noun and not p.has("personal")), None)
    agreement = get_agreement(noun.head) if noun and not phrase.has("person") else Agreement()
    return replace(agreement, animate=phrase.has("person"))


def _write_elliptic(plan: Plan, phrase: Phrase, marking: Marking) -> list[WrittenWord]:
    agreement = get_elliptic_agreement(plan, phrase)
    text = decline_adjective(phrase.head.lexeme.stem, marking.case, agreement)
    words = [*map(write_word, phrase.modifiers), write_word(phrase.head, text)]
    return (
        [WrittenWord(marking.preposition)] * bool(marking.preposition)
        + words
        + write_particles(phrase)
    )


def get_group_agreement(group: list[Phrase]) -> Agreement:
    head = group[-1]
    if len(group) > 1 and group[-2].function is Function.LISTED:
        agreements = [get_agreement(phrase.head) for phrase in group]
        return Agreement(
            plural=True, person=min(a.person for a in agreements), animate=head.has("animate")
        )
    agreement = _get_phrase_agreement(head)
    category = _get_count_category(group[-2] if len(group) > 1 and group[-2].has("unit") else head)
    if category in ("", "one"):
        return agreement
    is_plural = category == "few" or agreement.animate
    return replace(agreement, gender="neut", plural=is_plural)


def _get_phrase_agreement(phrase: Phrase) -> Agreement:
    """Signs have no number, and some nouns are mostly plural: таблетки, яблоки."""
    agreement = get_agreement(phrase.head)
    is_plural = phrase.has("usually_plural") and not phrase.counted and not phrase.label
    is_plural |= phrase.modified_by("pluralizes") and not phrase.has("mass")
    return replace(agreement, plural=True) if is_plural else agreement


def _find_adverb(group: list[Phrase], marking: Marking) -> str:
    """дома, домой and утром replace a preposition and its noun."""
    head = group[-1]
    if len(group) > 1 or head.modifiers or head.label:
        return ""
    if marking.preposition == "с" and head.head.get_value("since"):
        return head.head.get_value("since").replace("_", " ")
    if marking.preposition == "в" and head.has("presence"):
        return "домой" if marking.case is SurfaceCase.ACCUSATIVE else "дома"
    is_adverbial = marking == Marking(SurfaceCase.INSTRUMENTAL) and head.is_time
    return head.head.get_value("adverb") if is_adverbial else ""


def _vocalize(preposition: str, following: str) -> str:
    *leading, last = preposition.split(" ")
    if last == "о" and following == "мне":
        return "обо"
    longer, pattern = _VOCALIZED.get(last, (last, ""))
    return " ".join((*leading, longer if re.match(pattern, following.lower()) else last))


def _write_linked(
    plan: Plan, group: list[Phrase], case: SurfaceCase, *, after_preposition: bool = False
) -> list[WrittenWord]:
    *dependents, head = group
    listed = [i for i, phrase in enumerate(dependents) if phrase.function is Function.LISTED]
    if listed and is_address(group[listed[-1]], head):
        first = _write_linked(plan, group[: listed[-1] + 1], case)
        first[-1].punctuation = ","
        return first + _write_phrase(head, SurfaceCase.NOMINATIVE)
    if listed:
        first = _write_linked(
            plan, group[: listed[-1] + 1], case, after_preposition=after_preposition
        )
        rest = _write_linked(
            plan, group[listed[-1] + 1 :], case, after_preposition=after_preposition
        )
        return first + _write_conjunction(group[listed[-1]], head, first[-1]) + rest
    if not dependents:
        possessive = _write_chosen_possessive(plan, head, case)
        return possessive + _write_phrase(head, case, after_preposition=after_preposition)
    last = dependents[-1]
    if last.has("frequency"):
        period = write_group(plan, [last], Marking(SurfaceCase.ACCUSATIVE, "в"))
        return _write_linked(plan, [*dependents[:-1], head], case) + period
    if last.function is Function.TITLE:
        return _write_apposition(plan, dependents, head, case)
    own = _write_phrase(head, case)
    if last.function is Function.TARGET:
        owners = [p for p in dependents[:-1] if p.function is Function.OWNER and p.has("personal")]
        target = [phrase for phrase in dependents if phrase not in owners]
        return _write_linked(plan, [*owners, head], case) + write_group(
            plan, target, mark_target(last, head)
        )
    if has_possessive(last.head) and last.function is Function.OWNER and len(last.words) == 1:
        text = get_possessive(_choose_owner(plan, last, head), case, _get_phrase_agreement(head))
        earlier = _write_linked(plan, dependents[:-1], case) if dependents[:-1] else []
        return [*earlier, write_word(last.head, text), *own]
    if (
        len(dependents) == 2
        and has_possessive(dependents[0].head)
        and last.function is Function.COMPOUND
    ):
        # I PHONE NUMBER is мой номер телефона.
        return _write_linked(plan, [dependents[0], head], case) + write_group(
            plan, [last], GENITIVE
        )
    dependent = write_group(plan, dependents, GENITIVE)
    if head.has("street") and head.label:
        return [*own[: -len(head.label)], *dependent, *own[-len(head.label) :]]
    return own + dependent


def _choose_owner(plan: Plan, owner: Phrase, head: Phrase) -> str:
    """What the subject owns is свой."""
    subject = plan.clause.find(Function.SUBJECT)
    is_doer = plan.clause.request or (subject is not None and subject is not head)
    is_own = is_doer and owner.head.person is plan.person and plan.person is not Person.THIRD
    return "себя" if is_own and plan.clause.chain else owner.head.lexeme.stem


def _write_apposition(
    plan: Plan, dependents: list[Phrase], head: Phrase, case: SurfaceCase
) -> list[WrittenWord]:
    last = dependents[-1]
    size = (
        _FLAT_SIZES.get(get_integer(last.modifiers[0]))
        if last.has("room") and len(last.words) == 2 and last.modifiers
        else None
    )
    if size and not last.modified_by("figure"):
        adjective = decline_adjective(size, case, get_agreement(head.head))
        sources = (*last.modifiers[0].indexes, *last.head.indexes)
        return [
            WrittenWord(adjective, sources=sources),
            *_write_linked(plan, [*dependents[:-1], head], case),
        ]
    tokens = _write_linked(plan, dependents, case)
    if last.has("money") and head.has("cash") and not head.modifiers:
        tokens[-1].sources += head.head.indexes
        return tokens
    if last.has("unit") and not head.has("unit"):
        return tokens + _write_phrase(head, SurfaceCase.GENITIVE, plural=not head.has("mass"))
    return tokens + _write_phrase(head, case)


def _write_conjunction(phrase: Phrase, following: Phrase, last: WrittenWord) -> list[WrittenWord]:
    signed = phrase.conjunction
    if signed and not signed.has("pause"):
        if signed.has("contrast"):
            last.text, last.punctuation = f"не {last.text}", ","
        return [write_word(signed, "а" if signed.has("contrast") else None)]
    if signed or following.function is Function.LISTED:
        last.punctuation = ","
        last.sources += signed.indexes if signed else ()
        return []
    return [WrittenWord("и")]


def _write_chosen_possessive(plan: Plan, phrase: Phrase, case: SurfaceCase) -> list[WrittenWord]:
    """Russian leaves "my" unsaid, so only another possessor that the signer chose is written."""
    is_open = phrase.has("kin", "label") and plan.grammar.possessor is not Possessor.NONE
    person, _ = plan.choose_person(phrase.words, plan.chosen_person if is_open else None, False)
    if person in (None, Person.FIRST_SINGULAR) or not phrase.head.is_noun or phrase.has("personal"):
        return []
    is_own = person is plan.person and phrase.function is not Function.SUBJECT and plan.clause.chain
    pronoun = "себя" if is_own else PRONOUNS[person or Person.THIRD]
    return [WrittenWord(get_possessive(pronoun, case, get_agreement(phrase.head)))]


def write_particles(phrase: Phrase) -> list[WrittenWord]:
    """The clitic of `phrase`, and a conjunction after it that joins no list."""
    joins = phrase.conjunction and not phrase.conjunction.has("pause")
    dangling = phrase.conjunction if joins and phrase.function is not Function.LISTED else None
    return [write_word(word) for word in (phrase.clitic, dangling) if word]


def _write_phrase(
    phrase: Phrase, case: SurfaceCase, *, plural: bool = False, after_preposition: bool = False
) -> list[WrittenWord]:
    head = phrase.head
    if phrase.has("hour"):
        tokens = _write_hour(phrase, case)
    elif head.is_number or (head.has("amount") and not head.is_noun):
        tokens = _write_numerals([*phrase.modifiers, head], case, Agreement())
    elif not phrase.nominal or not (head.is_noun or head.is_adjective):
        adverbs = (*phrase.modifiers, head)
        tokens = [
            write_word(
                w, get_adverb(w.lexeme) if w.has("manner", "felt") and w.is_adjective else None
            )
            for w in adverbs
        ]
    else:
        tokens = _write_noun_phrase(
            phrase, case, plural=plural, after_preposition=after_preposition
        )
    return tokens + write_particles(phrase)


def _write_noun_phrase(
    phrase: Phrase, case: SurfaceCase, *, plural: bool, after_preposition: bool
) -> list[WrittenWord]:
    head, category = phrase.head, _get_count_category(phrase)
    agreement = _get_phrase_agreement(phrase)
    plural |= agreement.plural and not get_agreement(head).plural
    agreement = replace(agreement, plural=agreement.plural or plural)
    noun_case, adjective_case, adjective_agreement = case, case, agreement
    if category not in ("", "one"):
        is_object = case is SurfaceCase.ACCUSATIVE and agreement.animate and category == "few"
        is_governed = (case in _DIRECT_CASES and not is_object) or category == "multiplier"
        is_singular = category == "few" and is_governed and not agreement.plural
        is_singular |= category == "part" or (phrase.modified_by("amount") and head.has("mass"))
        plural = not is_singular
        noun_case = adjective_case = SurfaceCase.GENITIVE if is_governed else case
        adjective_agreement = replace(agreement, plural=plural or category == "few")
    is_counted_plural = category and plural and noun_case is SurfaceCase.GENITIVE
    text = head.get_value("counted") if is_counted_plural else ""
    text = text or decline_noun(head, noun_case, plural=plural, after_preposition=after_preposition)
    quantities = [word for word in phrase.modifiers if word.is_number or word.has("amount")]
    tokens = [write_word(word) for word in phrase.modifiers if word.has("focus")]
    tokens += _write_numerals(quantities, case, agreement)
    for word in phrase.modifiers:
        if word not in quantities and not word.has("focus"):
            declines = word.is_modifier and not word.has("fixed")
            form = decline_adjective(word.lexeme.stem, adjective_case, adjective_agreement)
            tokens.append(write_word(word, form if declines else None))
    return tokens + _attach_label(phrase, write_word(head, text), case, agreement)


def _attach_label(
    phrase: Phrase, noun: WrittenWord, case: SurfaceCase, agreement: Agreement
) -> list[WrittenWord]:
    """15 марта, на пятом этаже, автобус 12"""
    label = [write_word(word) for word in phrase.label]
    if not label:
        return [noun]
    number = phrase.label[-1]
    if phrase.has("month"):
        noun.text, agreement = decline_noun(phrase.head, SurfaceCase.GENITIVE), Agreement("neut")
    if ordinal := number.lexeme.alternate_stem:
        label[-1].text = decline_adjective(ordinal, case, agreement)
    is_leading = (
        phrase.has("ranked", "date") or bool(ordinal) or number.indexes < phrase.head.indexes
    )
    return [*label, noun] if is_leading and not phrase.has("street") else [noun, *label]


def _write_hour(phrase: Phrase, case: SurfaceCase) -> list[WrittenWord]:
    """в 10 часов, в 10:30, во сколько"""
    unit = next((word for word in phrase.modifiers if word.has("clock") and word.is_noun), None)
    numbers = [*(word for word in phrase.modifiers if word is not unit), phrase.head]
    if unit and get_integer(phrase.head) is not None:
        return _write_phrase(Phrase(unit, numbers), case)
    tokens = _write_numerals(numbers, case, Agreement())
    tokens[-1].sources += unit.indexes if unit else ()
    return tokens


def _get_count_category(phrase: Phrase) -> str:
    """The form of noun that the last numeral takes: one, few, many, part or multiplier."""
    quantities = [word for word in phrase.modifiers if word.is_number or word.has("amount")]
    return _categorize(quantities[-1]) if quantities else ""


def _categorize(number: Word) -> str:
    if number.has("multiplier") and number.has("nominal"):
        return "multiplier"
    value = get_integer(number)
    if value is None:
        return "part" if number.has("figure", "fraction") else "many"
    if value % 100 in range(11, 15):
        return "many"
    return "one" if value % 10 == 1 else "few" if value % 10 in (2, 3, 4) else "many"


def _write_numerals(
    words: list[Word], case: SurfaceCase, agreement: Agreement
) -> list[WrittenWord]:
    tokens = []
    for index, word in enumerate(words):
        following = words[index + 1] if index + 1 < len(words) else None
        counted = (
            Agreement(following.get_value("gender"))
            if following and following.has("nominal")
            else agreement
        )
        if word.has("nominal"):
            noun = replace(word, lexeme=replace(word.lexeme, part_of_speech=PartOfSpeech.NOUN))
            count = (
                [words[index - 1]]
                if index and words[index - 1].is_number and continues_number(words[index - 1], word)
                else []
            )
            text = _write_phrase(Phrase(noun, count), case)[-1].text
        elif word.has("figure") or (not word.is_number and not word.has("determiner")):
            text = get_adverb(word.lexeme) if word.is_adjective else word.text
        else:
            text = decline_numeral(word.text, case, counted)
        tokens.append(write_word(word, text))
        if (
            following
            and word.is_number
            and following.is_number
            and not continues_number(word, following)
        ):
            tokens[-1].punctuation = ","
    return tokens
