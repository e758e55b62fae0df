"""The predicate: verbs, modal words, "there is", adjectives and the copula."""

from itertools import pairwise

from sonqol.domain.sentence import Tense
from sonqol.generation.russian.morphology.conjugation import (
    conjugate,
    make_imperative,
    make_passive_participle,
    make_reflexive,
)
from sonqol.generation.russian.morphology.declension import decline_adjective, shorten_adjective
from sonqol.generation.russian.morphology.features import IMPERSONAL, Agreement, SurfaceCase
from sonqol.generation.russian.morphology.lexicon import get_adverb
from sonqol.generation.russian.realization.aspect import (
    choose_finite,
    choose_imperative,
    choose_infinitive,
)
from sonqol.generation.russian.realization.nominals import write_particles, write_word
from sonqol.generation.signing.features import Person
from sonqol.generation.signing.plan import Plan
from sonqol.generation.signing.sentences import WrittenWord
from sonqol.generation.signing.tree import Function, Link, Phrase, Role


def write_finite(plan: Plan, agreement: Agreement) -> list[WrittenWord]:
    """The last link of the chain, which carries tense, agreement and negation."""
    clause = plan.clause
    link = clause.chain[-1]
    negated = link.negated or clause.mentions("negative")
    if link.word.has("existential"):
        text = _write_existential(plan, link, agreement, negated=negated)
    elif not link.word.is_verb:
        text = _write_modal(plan, link, agreement, negated=negated)
    else:
        text = "не " * negated + _write_verb(plan, link, agreement, negated=negated)
    if not text.strip():
        return []
    has_tense = link.word.is_verb and not is_infinitival(plan)
    assumed = plan.verb_assumptions if has_tense else plan.verb_assumptions[: clause.mood_assumed]
    return [WrittenWord(text.strip(), Role.PREDICATE, assumed, sources=link.word.indexes)]


def write_infinitives(plan: Plan) -> list[WrittenWord]:
    """The other links, from the outermost to the main verb."""
    chain = plan.clause.chain
    tokens = []
    for link, auxiliary in reversed(list(pairwise(chain))):
        text = (
            choose_infinitive(plan, link.word, auxiliary.word)
            if link.word.is_verb
            else link.word.text
        )
        tokens.append(write_word(link.word, "не " * link.negated + text))
    return tokens


def is_infinitival(plan: Plan) -> bool:
    """Где купить билет? and чтобы купить have no finite verb."""
    subordinator = plan.clause.subordinator or plan.clause.opener
    is_purpose = subordinator is not None and subordinator.has("infinitival")
    is_question = plan.deliberative and plan.clause.chosen_tense in (None, Tense.FUTURE)
    return is_question or (is_purpose and not plan.clause.find(Function.SUBJECT))


def write_copula(plan: Plan, agreement: Agreement) -> str:
    """был or будет. A date or a name that is true today has none."""
    clause = plan.clause
    tense = Tense.FUTURE if clause.is_conditional and clause.mentions("weather") else plan.tense
    if tense is Tense.PRESENT:
        return ""
    is_chosen = clause.chosen_tense is not None or clause.is_marked("tense_marker")
    foretells = not clause.chain and clause.phrases[-1].has(
        "place", "comparable", "weather", "where", "felt", "human"
    )
    return (
        conjugate("быть", tense, agreement) if tense is Tense.PAST or is_chosen or foretells else ""
    )


def write_quality(phrase: Phrase, agreement: Agreement | None) -> list[WrittenWord]:
    """An adjective as the predicate. With no `agreement` it is impersonal: холодно."""
    tokens = []
    for word in (*phrase.modifiers, phrase.head):
        stem = word.lexeme.stem
        if not word.is_modifier or word.has("fixed") or word.is_number:
            text = word.text
        elif agreement is None:
            is_adverb = word.has("manner", "felt")
            text = (
                get_adverb(word.lexeme)
                if is_adverb
                else shorten_adjective(stem, IMPERSONAL) or word.text
            )
        else:
            short = shorten_adjective(stem, agreement) if word.has("short") else None
            text = short or decline_adjective(stem, SurfaceCase.NOMINATIVE, agreement)
        tokens.append(write_word(word, text))
    return tokens + write_particles(phrase)


def _write_existential(plan: Plan, link: Link, agreement: Agreement, *, negated: bool) -> str:
    if copula := write_copula(plan, IMPERSONAL if negated else agreement):
        return "не " * negated + copula
    if negated:
        return "не будет" if plan.tense is Tense.FUTURE else "нет"
    subject = plan.clause.find(Function.SUBJECT)
    is_condition = subject is not None and subject.has("ailment") and not plan.clause.asks
    if link.word.has("implicit") and (plan.clause.mentions("wh") or not plan.clause.asks):
        return ""
    return "есть" if not is_condition or link.word.sources else ""


def _write_modal(plan: Plan, link: Link, agreement: Agreement, *, negated: bool) -> str:
    word, has_verb = link.word, len(plan.clause.chain) > 1
    if word.has("thanks"):
        return "не " * negated + word.text
    subject = plan.clause.find(Function.SUBJECT)
    agrees = word.has("duty", "human") or (
        not has_verb
        and subject is not None
        and word.has("need")
        and not (agreement.plural and any(p.counted for p in plan.clause.phrases))
    )
    agreement = agreement if agrees else IMPERSONAL
    if agrees:
        stem = word.get_value("adjective") or word.lexeme.stem
        text = shorten_adjective(stem, agreement) or word.text
    else:
        text = get_adverb(word.lexeme) if word.is_adjective else word.text
    if negated:
        text = "нельзя" if word.has("link=permission") else f"не {text}"
    return f"{text} {write_copula(plan, agreement)}"


def _write_verb(plan: Plan, link: Link, agreement: Agreement, *, negated: bool) -> str:
    word, clause = link.word, plan.clause
    if clause.is_hortative:
        perfective = word.lexeme.alternate_stem
        return conjugate(perfective, Tense.FUTURE, agreement) if perfective else word.lexeme.stem
    if clause.request and not word.has("modal"):
        infinitive = choose_imperative(plan, word, negated=negated)
        return make_imperative(infinitive, plural=plan.addressee is not Person.SECOND_SINGULAR)
    if is_infinitival(plan):
        return choose_infinitive(plan, word, None)
    infinitive, tense = choose_finite(plan, word)
    if plan.passive:
        is_result = tense is Tense.PAST and not word.has("phase")
        participle = make_passive_participle(infinitive, agreement) if is_result else None
        return participle or conjugate(make_reflexive(infinitive), tense, agreement)
    if word.has("copula") and tense is Tense.PRESENT:
        return "есть"
    return conjugate(infinitive, tense, agreement)
