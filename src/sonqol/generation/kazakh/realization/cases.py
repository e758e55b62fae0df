"""The case that a phrase shows, which is not always its function's."""

from sonqol.generation.kazakh.realization.possessives import find_owning_holder
from sonqol.generation.signing.features import Case, Person
from sonqol.generation.signing.plan import Plan
from sonqol.generation.signing.tree import Clause, Function, Phrase
from sonqol.generation.signing.word import Word

_DEFINITE = ("personal", "name", "demonstrative", "possessed", "person")


def choose_case(plan: Plan, index: int, possessor: Person | None) -> Case:
    phrase = plan.clause.phrases[index]
    if phrase.adposition:
        return _governed_case(phrase, phrase.adposition)
    if phrase is find_owning_holder(plan):
        return Case.GENITIVE
    if phrase.function is Function.SUBJECT:
        return _subject_case(plan, phrase)
    if phrase.function is Function.LISTED and _repeats_case(phrase):
        return choose_case(plan, index + 1, possessor)
    if phrase.case is Case.LOCATIVE and phrase.has("animate") and _befalls(plan.clause):
        return Case.DATIVE
    verb = plan.clause.governor
    if verb and verb.has("books") and phrase.has("hour", "date", "day") and phrase.head.is_root:
        return Case.DATIVE
    if phrase.has("own") and phrase.function is Function.OWNER:
        return Case.NOMINATIVE
    particular = possessor is not None or phrase.modified_by("determiner")
    if phrase.function is Function.COMPOUND and particular and not phrase.has("time"):
        return Case.GENITIVE
    is_object = phrase.case is Case.ACCUSATIVE
    if is_object and (plan.passive or (possessor is None and _stays_bare(plan, index))):
        return Case.NOMINATIVE
    if phrase.function is Function.ADJUNCT and phrase.has("time") and phrase.has("possessed"):
        return Case.NOMINATIVE
    return Case.NOMINATIVE if phrase.modified_by("every") and phrase.has("time") else phrase.case


def _repeats_case(phrase: Phrase) -> bool:
    """In a plain list of nouns only the last shows the case: нан мен сүтті."""
    return phrase.has("personal") or bool(phrase.conjunction and phrase.conjunction.has("choice"))


def _befalls(clause: Clause) -> bool:
    """Саған не болды?"""
    subject, verb = clause.find(Function.SUBJECT), clause.governor
    return bool(subject and verb and verb.has("copula") and subject.has("thing"))


def _governed_case(phrase: Phrase, postposition: Word) -> Case:
    if postposition.has("spatial"):
        return Case.NOMINATIVE if phrase.has("time") else Case.GENITIVE
    if postposition.has("earlier") and phrase.has("unit") and phrase.counted:
        return Case.NOMINATIVE
    return Case(postposition.get_value("governs") or "nom")


def _subject_case(plan: Plan, subject: Phrase) -> Case:
    """Менің барғым келеді, маған кіруге болады: here the doer is not the grammatical subject."""
    chain = plan.clause.chain
    links = {link.word.get_value("link") for link in chain[1:] if link.word.is_root}
    if plan.clause.matrix and subject.has("animate") and not subject.asks:
        return Case.GENITIVE
    if not subject.has("animate", "unknown") or subject.has("negative"):
        return Case.NOMINATIVE
    if "wish" in links or any(link.word.has("owned") for link in chain[:1]):
        return Case.GENITIVE
    felt = len(chain) > 1 and chain[-1].word.has("felt")
    return Case.DATIVE if felt or links & {"permission", "nom"} else Case.NOMINATIVE


def _stays_bare(plan: Plan, index: int) -> bool:
    """An indefinite object next to its verb has no ending: нан алды, but шәйнекті алып келді."""
    clause = plan.clause
    phrase, verb = clause.phrases[index], clause.governor
    if (phrase.has("thing") and phrase.has("mass")) or (
        phrase.has("service") and verb is not None and verb.has("summons")
    ):
        return True
    if (
        phrase.has(*_DEFINITE)
        or phrase.label
        or verb is None
        or (phrase.head.signed.plural and not phrase.counted)
    ):
        return False
    if phrase.modified_by("demonstrative", "ordinal", "every") or index < len(clause.phrases) - 1:
        return False
    if verb.has("pays") and not phrase.has("money", "thing", "figure", "gap"):
        return False
    measured = index > 0 and clause.phrases[index - 1].function is Function.TITLE
    if (
        phrase.counted
        or measured
        or phrase.asks
        or (verb.has("bare") and not phrase.has("definite"))
    ):
        return True
    particular = bool(phrase.modifiers) and not phrase.has("food", "drink")
    return (
        phrase.has("mass") and not particular and not verb.has("state", "says", "phase", "definite")
    )
