"""Writes a clause with no signed verb: a name, an age, a price, a quality or a location."""

from dataclasses import replace

from sonqol.generation.russian.morphology.conjugation import conjugate
from sonqol.generation.russian.morphology.declension import get_possessive
from sonqol.generation.russian.morphology.features import IMPERSONAL, Agreement
from sonqol.generation.russian.realization.government import (
    ACCUSATIVE,
    DATIVE,
    GENITIVE,
    HOLDER,
    INSTRUMENTAL,
    NOMINATIVE,
    choose_marking,
)
from sonqol.generation.russian.realization.layout import Layout, Position
from sonqol.generation.russian.realization.nominals import write_group
from sonqol.generation.russian.realization.predicates import write_copula, write_quality
from sonqol.generation.russian.realization.subjects import find_agreement, list_gender_assumptions
from sonqol.generation.russian.realization.verbal import (
    place_phrases,
    split_holder,
    write_assumed_holder,
)
from sonqol.generation.russian.syntax.reading import read_entry
from sonqol.generation.signing.equations import is_sum, states_price
from sonqol.generation.signing.features import Person
from sonqol.generation.signing.plan import Plan
from sonqol.generation.signing.sentences import WrittenWord
from sonqol.generation.signing.tree import Function, Phrase, Role, group_phrases


def write_verbless_clause(plan: Plan) -> list[WrittenWord]:
    layout, groups = Layout(), group_phrases(plan.clause.phrases)
    *others, predicate = groups
    subject = next((group for group in others if group[-1].function is Function.SUBJECT), [])
    place_phrases(plan, layout, [group for group in others if group is not subject], groups)
    head = subject[-1] if subject else None
    if (
        head
        and head.has("given_name")
        and _is_plain(head)
        and _is_plain(predicate[-1])
        and not plan.clause.is_negative
    ):
        _place_name(plan, layout, subject, predicate)
    elif (head and head.has("age")) or (predicate[-1].has("age") and predicate[-1].counted):
        _place_age(plan, layout, subject, predicate)
    elif head and (
        states_price(plan.clause)
        or (head.has("cost") and _is_plain(head) and _is_amount(predicate[-1]))
    ):
        _place_price(plan, layout, subject, predicate)
    else:
        _place_equation(plan, layout, subject, predicate)
    return layout.flatten()


def _is_plain(phrase: Phrase) -> bool:
    return len(phrase.words) == 1 and not phrase.conjunction


def _is_amount(phrase: Phrase) -> bool:
    return phrase.has("price") or is_sum(phrase) or phrase.head.is_number


def _list_sources(*phrases: Phrase) -> tuple[int, ...]:
    return tuple(index for phrase in phrases for word in phrase.words for index in word.indexes)


def _place_name(plan: Plan, layout: Layout, subject: list[Phrase], predicate: list[Phrase]) -> None:
    """Меня зовут Айдос. Как вас зовут?"""
    *owner, head = subject
    bearer = (
        write_group(plan, owner, ACCUSATIVE)
        if owner
        else write_assumed_holder(plan, head, ACCUSATIVE)
    )
    layout.add(Position.SUBJECT, bearer)
    layout.add(Position.FINITE, [WrittenWord("зовут", Role.PREDICATE, sources=_list_sources(head))])
    if predicate[-1].has("wh") and len(predicate) == 1:
        how = WrittenWord("как", asks=True, sources=_list_sources(*predicate))
        layout.add(Position.QUESTION, [how])
    else:
        layout.add(Position.OBJECT, write_group(plan, predicate, NOMINATIVE))


def _place_age(plan: Plan, layout: Layout, subject: list[Phrase], predicate: list[Phrase]) -> None:
    """Мне 25 лет. Сколько вам лет?"""
    count = predicate[-1]
    if subject and subject[-1].has("age"):
        *subject, sign = subject
        year = replace(read_entry("год"), sources=sign.head.sources)
        if count.head.is_quantity:
            count = Phrase(year, [*sign.modifiers, *count.modifiers, count.head])
        else:
            subject = subject or [sign]
            count = replace(
                count, head=replace(count.head, sources=count.head.sources + sign.head.sources)
            )
    tokens = write_group(plan, [*predicate[:-1], count], NOMINATIVE)
    if count.asks:
        layout.add(Position.QUESTION, [tokens.pop(0)])
    bearer = (
        write_group(plan, subject, DATIVE) if subject else write_assumed_holder(plan, count, DATIVE)
    )
    layout.add(Position.SUBJECT, bearer)
    layout.add(Position.FINITE, _write_linking_words(plan, IMPERSONAL))
    layout.add(Position.OBJECT, tokens)


def _place_price(
    plan: Plan, layout: Layout, subject: list[Phrase], predicate: list[Phrase]
) -> None:
    """Сколько стоит билет? Билет стоит 500 тенге."""
    sign = subject[-1:] if subject[-1].has("cost") else []
    goods = subject[: len(subject) - len(sign)]
    agreement = find_agreement(plan, goods) if goods else IMPERSONAL
    text = "не " * plan.clause.is_negative + conjugate("стоить", plan.tense, agreement)
    layout.add(Position.FINITE, [WrittenWord(text, Role.PREDICATE, sources=_list_sources(*sign))])
    asks = predicate[-1].asks
    layout.add(
        Position.QUESTION if asks else Position.OBJECT, write_group(plan, predicate, ACCUSATIVE)
    )
    if goods:
        is_late = asks and not goods[-1].has("demonstrative", "personal")
        layout.add(
            Position.LATE_SUBJECT if is_late else Position.SUBJECT,
            write_group(plan, goods, NOMINATIVE),
        )


def _write_linking_words(plan: Plan, agreement: Agreement) -> list[WrittenWord]:
    text = ("не " * plan.clause.is_negative + write_copula(plan, agreement)).strip()
    return [WrittenWord(text, Role.PREDICATE)] if text else []


def _place_equation(
    plan: Plan, layout: Layout, subject: list[Phrase], predicate: list[Phrase]
) -> None:
    last = predicate[-1]
    if last.has("situation") and not subject:
        holder, predicate = split_holder(predicate)
        layout.add(Position.SUBJECT, write_group(plan, holder, HOLDER) if holder else [])
    is_quality = last.head.is_adjective or (
        last.has("wh") and last.has("determiner") and not last.has("amount")
    )
    is_quality &= len(predicate) == 1 and not last.adposition and not last.has("amount")
    is_personal = bool(subject) or (plan.person is not Person.THIRD and last.has("human"))
    agreement = find_agreement(plan, subject) if is_personal else IMPERSONAL
    holder, rest = split_holder(subject)
    is_held = (
        bool(holder)
        and holder[-1].head.is_root
        and (
            rest[-1].has("body", "measure", "ailment")
            or (last.has("wh") and is_quality)
            or last.has("amount")
        )
    )
    if is_held:
        layout.add(Position.SUBJECT, write_group(plan, holder, HOLDER))
        subject = rest
    linking = _write_linking_words(plan, agreement)
    layout.add(Position.FINITE, linking)
    if is_quality:
        is_adverb = not is_personal or (
            subject and subject[-1].has("demonstrative", "any") and not subject[-1].has("personal")
        )
        tokens = write_quality(last, None if is_adverb and not last.has("wh") else agreement)
        shows_gender = is_personal and not last.has("fixed")
    else:
        tokens = _write_complement(
            plan, predicate, subject, has_copula=bool(write_copula(plan, agreement))
        )
        shows_gender = bool(linking) and plan.tense.value == "past"
    tokens[-1].assumed += list_gender_assumptions(plan, agreement) if shows_gender else ()
    is_amount = (
        last.has("amount")
        and bool(subject)
        and not subject[-1].has("measure", "label", "attribute_of")
        and (subject[-1].has("cash") or not subject[-1].has("money"))
    )
    is_late = (
        (is_held and is_quality) or is_amount or (is_quality and layout.has(Position.QUESTION))
    )
    layout.add(
        Position.QUESTION if last.asks else Position.INNER if is_late else Position.OBJECT, tokens
    )
    if subject:
        _place_equated_subject(
            plan, layout, subject, last, is_late=is_late or is_held, is_amount=is_amount
        )


def _write_complement(
    plan: Plan, predicate: list[Phrase], subject: list[Phrase], *, has_copula: bool
) -> list[WrittenWord]:
    last = predicate[-1]
    if last.has("belongs") and len(predicate) == 1 and _is_plain(last):
        agreement = find_agreement(plan, subject)
        text = get_possessive(last.head.lexeme.stem, NOMINATIVE.case, agreement)
        return [WrittenWord(text, sources=_list_sources(*predicate))]
    marking = choose_marking(last, plan.clause)
    if marking == NOMINATIVE and has_copula and subject and last.has("trade"):
        marking = INSTRUMENTAL
    return write_group(plan, predicate, marking)


def _place_equated_subject(
    plan: Plan,
    layout: Layout,
    subject: list[Phrase],
    predicate: Phrase,
    *,
    is_late: bool,
    is_amount: bool,
) -> None:
    head = subject[-1]
    if is_amount:
        counted = head if head.has("mass") else replace(head, head=head.head.with_traits("plural"))
        tokens = write_group(plan, [*subject[:-1], counted], GENITIVE)
    else:
        tokens = write_group(plan, subject, NOMINATIVE)
    is_late |= (
        layout.has(Position.QUESTION)
        and not predicate.asks
        and not head.has("personal", "demonstrative")
    )
    position = (
        Position.QUESTION
        if is_amount and predicate.asks and not head.has("mass_time")
        else Position.LATE_SUBJECT
        if is_late
        else Position.SUBJECT
    )
    layout.add(Position.SUBJECT if head.has("personal") else position, tokens)
