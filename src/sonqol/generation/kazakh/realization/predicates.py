"""The predicate: chains of verbs, tense and person, negation and the question particle."""

from dataclasses import replace
from itertools import pairwise

from sonqol.domain.sentence import Tense
from sonqol.domain.signs import PartOfSpeech
from sonqol.generation.kazakh.morphology.generator import inflect, inflect_word
from sonqol.generation.kazakh.morphology.lexicon import load_lexicon
from sonqol.generation.kazakh.morphology.verbs import add_voice
from sonqol.generation.signing.features import Case, Inflection, Person, VerbForm, Voice
from sonqol.generation.signing.lexeme import Lexeme
from sonqol.generation.signing.plan import Plan
from sonqol.generation.signing.sentences import WrittenWord
from sonqol.generation.signing.tenses import is_state
from sonqol.generation.signing.tree import Function, Link, Role, is_manner
from sonqol.generation.signing.word import Word

BE = Lexeme("бол", PartOfSpeech.VERB)
_COME = Lexeme("кел", PartOfSpeech.VERB)
_CAN = Lexeme("ал", PartOfSpeech.VERB)
_LIE = Lexeme("жат", PartOfSpeech.VERB)
_WAS = Lexeme("е", PartOfSpeech.VERB)
_NOT = Lexeme("емес", PartOfSpeech.PARTICLE)
_PRESENT = Lexeme("бар", PartOfSpeech.ADJECTIVE)
_GO_AWAY = Lexeme("кет", PartOfSpeech.VERB)
_BEING = Lexeme("екен", PartOfSpeech.NOUN)
_WALK = Lexeme("жүр", PartOfSpeech.VERB)
_STAND = Lexeme("тұр", PartOfSpeech.VERB)
_ABSENT = Lexeme("жоқ", PartOfSpeech.ADJECTIVE)

_TENSES: dict[VerbForm | None, tuple[Tense, ...]] = {
    VerbForm.PAST: (Tense.PAST,),
    VerbForm.PERFECT: (Tense.PAST,),
    VerbForm.AORIST: (Tense.PRESENT, Tense.FUTURE),
}
_INFINITIVE = Inflection(form=VerbForm.INFINITIVE)
# The form that each `link=` trait asks of the verb before.
_LINKED_FORMS = {
    "converb": Inflection(form=VerbForm.CONVERB),
    "present-converb": Inflection(form=VerbForm.PRESENT_CONVERB),
    "ability": Inflection(form=VerbForm.PRESENT_CONVERB),
    "participle": Inflection(form=VerbForm.PERFECT, case=Case.ACCUSATIVE),
    "permission": replace(_INFINITIVE, case=Case.DATIVE),
    **{case.value: replace(_INFINITIVE, case=case) for case in Case},
}


def write_chain(plan: Plan) -> list[WrittenWord]:
    chain = plan.clause.chain
    tokens = []
    for before, (link, following) in zip([None, *chain], pairwise(chain), strict=False):
        role = Role.CIRCUMSTANCE if is_manner(link.word, following.word) else Role.PREDICATE
        inflection = replace(_linked_form(plan, link.word, following.word), negated=link.negated)
        agrees = inflection.form is VerbForm.WISH or inflection.possessor is not None
        text = _verb_text(plan, link.word, before, inflection)
        tokens.append(
            WrittenWord(
                text, role, plan.person_assumptions if agrees else (), sources=link.word.indexes
            )
        )
    last = chain[-1]
    if last.word.is_verb:
        final = _last_verb(plan, last, chain[-2] if len(chain) > 1 else None)
    else:
        final = _predicative_word(plan, last)
    for token in final:
        token.sources = token.sources or last.word.indexes
    if plan.clause.mood_assumed and plan.clause.asks and not last.word.is_verb:
        final[0].assumed += plan.verb_assumptions[:1]
    return tokens + final


def get_nominal_person(plan: Plan) -> Person:
    """The personal ending of a nominal predicate itself, when no later word takes it."""
    later = (
        plan.clause.negated
        or _copula_tense(plan)
        or plan.clause.is_conditional
        or plan.clause.matrix
    )
    return Person.THIRD if later else plan.person


def write_copula(plan: Plan, *, negated: bool, person: Person) -> list[WrittenWord]:
    """What follows a nominal predicate: емес, болды, болады, болса or nothing."""
    if plan.clause.matrix:
        being = inflect(_BEING, Inflection(possessor=person, case=Case.ACCUSATIVE))
        return [WrittenWord("емес " * negated + being, Role.PREDICATE)]
    if plan.clause.is_conditional:
        form = VerbForm.CONDITIONAL
    elif tense := _copula_tense(plan):
        form = VerbForm.PAST if tense is Tense.PAST else VerbForm.AORIST
    else:
        return (
            [WrittenWord(inflect(_NOT, Inflection(person=person)), Role.PREDICATE)]
            if negated
            else []
        )
    inflection = Inflection(form=form, person=person, negated=negated)
    return [WrittenWord(_finite(plan, BE, inflection), Role.PREDICATE)]


def _copula_tense(plan: Plan) -> Tense | None:
    if plan.tense is Tense.PRESENT:
        return None
    predicate = plan.clause.find(Function.PREDICATE)
    if plan.clause.chosen_tense or plan.clause.is_marked("tense_marker"):
        return plan.tense
    if predicate and predicate.has("when", "wh"):
        return None
    # Ертең жұма and ертең бару керек are true today.
    foretells = predicate is not None and predicate.has(
        "place", "comparable", "weather", "where", "human"
    )
    return plan.tense if plan.tense is Tense.PAST or foretells else None


def _predicative_word(plan: Plan, link: Link) -> list[WrittenWord]:
    word, negated = link.word, link.negated or plan.clause.mentions("negative")
    after_verb = len(plan.clause.chain) > 1
    person = plan.person if not after_verb or word.has("duty", "human") else Person.THIRD
    told = plan.person_assumptions if person is not Person.THIRD else ()
    if not word.has("existential"):
        rest = write_copula(plan, negated=negated, person=person)
        text = (
            word.text if rest or not word.is_root else inflect_word(word, Inflection(person=person))
        )
        return [WrittenWord(text, Role.PREDICATE, told), *rest]
    lexeme = _ABSENT if negated else _PRESENT
    tense = _copula_tense(plan)
    if plan.clause.matrix:
        return [
            WrittenWord(lexeme.stem, Role.PREDICATE),
            *write_copula(plan, negated=False, person=person),
        ]
    if tense is Tense.PAST and word.has("implicit"):
        return write_copula(plan, negated=negated, person=person)
    if plan.clause.is_conditional or tense is Tense.FUTURE:
        return write_copula(plan, negated=negated, person=person)
    if tense is Tense.PAST:
        was = inflect(_WAS, Inflection(form=VerbForm.PAST, person=person))
        return [WrittenWord(lexeme.stem, Role.PREDICATE), WrittenWord(was, Role.PREDICATE)]
    person = person if word.is_root else word.signed.person
    return [WrittenWord(inflect(lexeme, Inflection(person=person)), Role.PREDICATE)]


def _linked_form(plan: Plan, word: Word, following: Word) -> Inflection:
    if is_manner(word, following):
        return _LINKED_FORMS["converb" if word.has("motion") else "present-converb"]
    if following.has("need", "possibility"):
        is_own = plan.clause.find(Function.SUBJECT) or plan.chosen_person is not None
        return replace(_INFINITIVE, possessor=plan.person if is_own else None)
    if following.has("emotion"):
        return Inflection(form=VerbForm.PERFECT, possessor=plan.person, case=Case.DATIVE)
    if not following.is_verb:
        return _LINKED_FORMS["dat" if following.has("duty", "human") else "nom"]
    if following.has("posture"):
        on_the_way = following.lexeme.stem == "жат" and word.lexeme.stem in (
            "бар",
            "кел",
            "апар",
            "әкел",
        )
        return _LINKED_FORMS["present-converb" if on_the_way else "converb"]
    link = following.get_value("link")
    if link == "wish":
        return Inflection(form=VerbForm.WISH, person=plan.person)
    if following.has("motion") and word.has("motion", "state", "any_subject", "thing_subject"):
        link = ""
    return _LINKED_FORMS[link or "converb"]


def _auxiliary(word: Word, before: Link | None) -> Lexeme:
    """After a verb, қалау is -ғы келу and істей алу is plain алу."""
    link = word.get_value("link") if before and word.is_root else ""
    return {"wish": _COME, "ability": _CAN}.get(link, word.lexeme)


def _verb_text(plan: Plan, word: Word, before: Link | None, inflection: Inflection) -> str:
    if not word.is_verb:
        return word.text
    if not word.is_root:
        return inflect_word(
            word, replace(word.signed, negated=word.signed.negated or inflection.negated)
        )
    return inflect(_owned(plan, _auxiliary(word, before)), inflection)


def _owned(plan: Plan, lexeme: Lexeme) -> Lexeme:
    """In қарным ашты the person shows on the noun."""
    if not lexeme.has("owned"):
        return lexeme
    noun, verb = lexeme.stem.split()
    entry = next(entry for entry in load_lexicon().roots(noun) if not entry.is_verb)
    return replace(lexeme, stem=f"{inflect(entry, Inflection(possessor=plan.person))} {verb}")


def _last_verb(plan: Plan, link: Link, before: Link | None) -> list[WrittenWord]:
    word, clause = link.word, plan.clause
    negated = link.negated or clause.mentions("negative")
    if not word.is_root:
        return [WrittenWord(_signed_verb(plan, link), Role.PREDICATE), *_subordinator(plan)]
    lexeme = _owned(plan, _auxiliary(word, before))
    lexeme = add_voice(lexeme, Voice.PASSIVE) if plan.passive else lexeme
    kind = word.get_value("link") if before else ""
    impersonal = kind in ("wish", "permission", "nom") or word.has("owned")
    person = Person.THIRD if impersonal else plan.person
    if (inflection := _tenseless_form(plan, person)) is not None:
        text = inflect(lexeme, replace(inflection, negated=negated))
        told = plan.person_assumptions if clause.is_conditional else ()
        told += plan.verb_assumptions if clause.request else ()
        return [WrittenWord(text, Role.PREDICATE, told), *_subordinator(plan)]
    told = plan.verb_assumptions
    told += plan.person_assumptions if not impersonal or word.has("owned") else ()
    return [WrittenWord(_tensed(plan, lexeme, person, negated), Role.PREDICATE, told)]


def _signed_verb(plan: Plan, link: Link) -> str:
    """A verb that came with a tense keeps it unless another is chosen, and still agrees."""
    inflection = replace(link.word.signed, negated=link.word.signed.negated or link.negated)
    if inflection.form in _TENSES and inflection.case is Case.NOMINATIVE:
        if inflection.person is Person.THIRD and plan.clause.find(Function.SUBJECT):
            wished = any(other.word.signed.form is VerbForm.WISH for other in plan.clause.chain)
            inflection = replace(inflection, person=Person.THIRD if wished else plan.person)
        if plan.clause.chosen_tense not in (None, *_TENSES[inflection.form]):
            form = VerbForm.PAST if plan.tense is Tense.PAST else VerbForm.AORIST
            inflection = replace(inflection, form=form)
    return inflect_word(link.word, inflection)


def _subordinator(plan: Plan) -> list[WrittenWord]:
    word = plan.clause.subordinator
    return [WrittenWord(word.text, Role.PREDICATE, sources=word.indexes)] if word else []


def _tenseless_form(plan: Plan, person: Person) -> Inflection | None:
    clause = plan.clause
    if clause.subordinator:
        word = clause.subordinator
        if word.has("earlier") or word.text == "үшін":
            return replace(_INFINITIVE, case=Case(word.get_value("governs")))
        return Inflection(form=VerbForm.PERFECT, case=Case(word.get_value("governs")))
    if clause.matrix:
        form = VerbForm.PERFECT if plan.tense is Tense.PAST else VerbForm.HABITUAL
        return Inflection(form=form, possessor=person, case=Case.ACCUSATIVE)
    if clause.is_conditional:
        return Inflection(form=VerbForm.CONDITIONAL, person=person)
    if plan.runs_on:
        return Inflection(form=VerbForm.CONVERB)
    is_offer = plan.deliberative and takes_question_particle(plan) and plan.tense is Tense.FUTURE
    commands = is_offer or (clause.request and not clause.chain[-1].word.has("modal"))
    return Inflection(form=VerbForm.IMPERATIVE, person=person) if commands else None


def _tensed(plan: Plan, lexeme: Lexeme, person: Person, negated: bool) -> str:
    inflection = Inflection(form=VerbForm.AORIST, person=person, negated=negated)
    if plan.tense is Tense.PAST and plan.clause.is_not_yet:
        return _negate_participle(lexeme, person)
    if plan.tense is Tense.PAST and plan.impersonal and lexeme.has("crime"):
        away = inflect(_GO_AWAY, replace(inflection, form=VerbForm.PAST))
        return f"{inflect(lexeme, _LINKED_FORMS['converb'])} {away}"
    if plan.tense is Tense.PAST:
        form = VerbForm.PERFECT if lexeme.has("perfect") else VerbForm.PAST
        return inflect(lexeme, replace(inflection, form=form))
    now = Inflection(form=VerbForm.POSTURE, person=person)
    if plan.tense is Tense.PRESENT and _holds_posture(plan, lexeme):
        return _negate_participle(lexeme, person) if negated else inflect(lexeme, now)
    if plan.tense is Tense.PRESENT and not negated and (aux := _choose_progressive(plan, lexeme)):
        return f"{inflect(lexeme, _LINKED_FORMS['converb'])} {inflect(aux, now)}"
    return _finite(plan, lexeme, inflection)


def _negate_participle(lexeme: Lexeme, person: Person) -> str:
    """ішкен жоқпын"""
    absent = inflect(_ABSENT, Inflection(person=person))
    return f"{inflect(lexeme, Inflection(form=VerbForm.PERFECT))} {absent}"


def _choose_progressive(plan: Plan, lexeme: Lexeme) -> Lexeme | None:
    """A person's illness is a passing state: ауырып тұрмын."""
    clause = plan.clause
    subject = clause.find(Function.SUBJECT)
    is_person = subject.has("animate") if subject else not clause.mentions("still")
    if lexeme.has("hurts") and is_person and not clause.mentions("habitual", "ailment"):
        return _STAND
    if not _is_ongoing(plan, lexeme):
        return None
    return _WALK if lexeme.has("acquires") else _LIE


def _finite(plan: Plan, lexeme: Lexeme, inflection: Inflection) -> str:
    """Before the question particle the third person loses its -ды: келе ме?"""
    third = inflection.form is VerbForm.AORIST and inflection.person is Person.THIRD
    if third and takes_question_particle(plan):
        inflection = replace(inflection, form=VerbForm.PRESENT_CONVERB)
    return inflect(lexeme, inflection)


def takes_question_particle(plan: Plan) -> bool:
    clause = plan.clause
    already = clause.mentions("wh") or any(
        p.clitic and p.clitic.has("asks") for p in clause.phrases
    )
    return clause.asks and not already and not clause.emphasis


def _holds_posture(plan: Plan, lexeme: Lexeme) -> bool:
    """тұр is "is standing", but тұрады is "lives", "costs" or "gets up"."""
    clause = plan.clause
    if not lexeme.has("posture") or clause.mentions("habitual", "every"):
        return False
    if len(clause.chain) > 1:
        return True
    if any(phrase.has("hour", "early") for phrase in clause.phrases):
        return False
    if not lexeme.has("resides"):
        return True
    subject = clause.find(Function.SUBJECT)
    lives = subject is None or subject.has("person")
    with_people = sum(phrase.has("person") for phrase in clause.phrases) > 1
    at_home = clause.mentions("dwelling", "wh", "unknown", "company") or with_people
    return not (clause.mentions("price", "money") or (lives and at_home))


def _is_ongoing(plan: Plan, lexeme: Lexeme) -> bool:
    """ҚАЗІР makes a progressive, except of states and of going: қазір келемін is "in a moment"."""
    clause = plan.clause
    lasting = is_state(clause) or lexeme.has("motion", "carries", "copula", "gives")
    is_process = lexeme.has("process", "delay") and not clause.mentions(
        "habitual", "every", "rate", "season"
    )
    return (clause.mentions("ongoing") or is_process) and not lasting
