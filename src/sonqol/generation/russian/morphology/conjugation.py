"""Forms of verbs. In a phrase such as делать укол, only the first word changes."""

from sonqol.domain.sentence import Tense
from sonqol.generation.russian.morphology.features import Agreement
from sonqol.generation.russian.morphology.paradigms import Form, find_form, load_paradigm

# Infinitives that two verbs share, with a form of the one that is meant.
_HOMOGRAPHS = {
    "писать": "пишет",
    "болеть": "болеет",
    "жать": "жмёт",
    "стоить": "стоили",
    "лечь": "ляжет",
}
_ACHES = {False: "болит", True: "болят"}


def is_perfective(infinitive: str) -> bool:
    paradigm = _load_verb(infinitive.split(" ")[0])
    return bool(paradigm) and "perf" in paradigm[0].grammemes


def conjugate(infinitive: str, tense: Tense, agreement: Agreement) -> str:
    """A perfective has no present, so its non-past form is given for both other tenses."""
    verb, *rest = infinitive.split(" ")
    paradigm, number = _load_verb(verb), agreement.grammemes[0]
    if tense is Tense.PAST:
        found = find_form(paradigm, "VERB", "past", *agreement.grammemes)
    elif verb == "быть":
        found = find_form(paradigm, "futr", number, f"{agreement.person}per")
    elif tense is Tense.FUTURE and not is_perfective(verb):
        found = f"{conjugate('быть', tense, agreement)} {verb}"
    elif verb == "болеть" and not agreement.animate:
        found = _ACHES[agreement.plural]
    else:
        found = find_form(paradigm, "VERB", "indc", number, f"{agreement.person}per")
    impersonal = find_form(paradigm, "VERB", "past" if tense is Tense.PAST else "pres")
    return " ".join((found or impersonal or verb, *rest))


def make_imperative(infinitive: str, *, plural: bool) -> str:
    verb, *rest = infinitive.split(" ")
    verb = "поехать" if verb == "ехать" else verb
    found = find_form(_load_verb(verb), "impr", "excl", "plur" if plural else "sing")
    return " ".join((found or verb, *rest))


def make_passive_participle(infinitive: str, agreement: Agreement) -> str | None:
    """закрыт, закрыта, закрыты"""
    return find_form(_load_verb(infinitive), "PRTS", "past", *agreement.grammemes)


def make_reflexive(infinitive: str) -> str:
    verb, *rest = infinitive.split(" ")
    suffix = "" if verb.endswith(("ся", "сь")) else "сь" if verb.endswith("и") else "ся"
    return " ".join((verb + suffix, *rest))


def _load_verb(verb: str) -> tuple[Form, ...]:
    if verb in _HOMOGRAPHS:
        return load_paradigm(_HOMOGRAPHS[verb], frozenset({"VERB"}))
    return load_paradigm(verb, frozenset({"INFN"}))
