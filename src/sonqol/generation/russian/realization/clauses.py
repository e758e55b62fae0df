"""Writes one clause with the connective that ties it to the clause before."""

from sonqol.generation.russian.realization.government import NOMINATIVE
from sonqol.generation.russian.realization.nominals import write_group, write_word
from sonqol.generation.russian.realization.verbal import write_verbal_clause
from sonqol.generation.russian.realization.verbless import write_verbless_clause
from sonqol.generation.signing.features import Case, Person
from sonqol.generation.signing.plan import Plan
from sonqol.generation.signing.sentences import WrittenWord
from sonqol.generation.signing.word import Word


def write_clause(plan: Plan) -> list[WrittenWord]:
    clause = plan.clause
    tokens = _write_connectives(plan)
    if clause.interjection:
        tokens.append(
            write_word(clause.interjection, _write_interjection(plan, clause.interjection))
        )
    elif clause.vocative:
        tokens += [token for p in clause.phrases for token in write_group(plan, [p], NOMINATIVE)]
    else:
        tokens += write_verbal_clause(plan) if clause.chain else write_verbless_clause(plan)
    return tokens + ([write_word(clause.emphasis)] if clause.emphasis else [])


def needs_comma(plan: Plan, next_plan: Plan) -> bool:
    opener = next_plan.clause.opener
    return not (opener.has("joins") if opener else _is_last_action(next_plan))


def _write_interjection(plan: Plan, word: Word) -> str:
    if plan.clause.negated and not word.has("negation"):
        return "нет" if word.has("yes") else f"не {word.text}"
    is_familiar = plan.addressee is Person.SECOND_SINGULAR
    return (is_familiar and word.get_value("informal")) or word.text


def _write_connectives(plan: Plan) -> list[WrittenWord]:
    clause = plan.clause
    tokens = [write_word(clause.opener)] if clause.opener else []
    if word := clause.subordinator:
        tokens.append(write_word(word, word.get_value("conjunction").replace("_", " ")))
    elif _is_last_action(plan):
        tokens.append(WrittenWord("и"))
    elif not tokens and _is_reported(plan):
        tokens.append(WrittenWord("что"))
    return tokens


def _is_last_action(plan: Plan) -> bool:
    is_next = plan.clause.mentions("sequence")
    return plan.previous is not None and plan.previous.runs_on and not plan.runs_on and not is_next


def _is_reported(plan: Plan) -> bool:
    """DOCTOR SAY MEDICINE DRINK MUST: the second clause is what was said."""
    if plan.previous is None or plan.clause.request or plan.clause.mentions("wh"):
        return False
    earlier = plan.previous.clause
    if earlier.mark or earlier.request or earlier.asks or earlier.is_negative or plan.clause.asks:
        return False
    has_object = any(phrase.case is Case.ACCUSATIVE for phrase in earlier.phrases)
    return earlier.governor is not None and earlier.governor.has("reports") and not has_object
