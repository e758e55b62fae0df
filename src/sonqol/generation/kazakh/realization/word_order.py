"""Kazakh order for what was signed after the verb, and for question words."""

from sonqol.generation.signing.features import Case
from sonqol.generation.signing.tree import Clause, Function, Phrase, group_phrases

_SETTINGS = (Case.DATIVE, Case.ABLATIVE, Case.INSTRUMENTAL)


def order_phrases(clause: Clause) -> None:
    """Phrases keep their signed order, except where Kazakh has a fixed position."""
    if not clause.chain or clause.is_finished:
        return
    groups = group_phrases(clause.phrases)
    for group in list(groups):
        head = group[-1]
        is_late = clause.follows_verb(head.head)
        if is_late and head.function is Function.SUBJECT and head.has("animate"):
            index = 0
        elif (
            head.is_time
            and clause.chain[0].word.has("existential")
            and not head.asks
            and not head.has("still", "completive")
        ):
            index = min(groups.index(group), _find_subject(groups))
        elif (
            is_late
            and head.is_time
            and not head.is_duration
            and not head.asks
            and not head.has("still", "completive")
        ):
            index = _find_time_position(groups, group)
        elif head.has("still") or (
            is_late and (not head.nominal or head.adposition or head.case in _SETTINGS)
        ):
            index = _find_preverbal_position(clause, [g for g in groups if g is not group], head)
        else:
            continue
        groups.remove(group)
        groups.insert(index, group)
    clause.phrases = [phrase for group in groups for phrase in group]


def _find_subject(groups: list[list[Phrase]]) -> int:
    subjects = (i for i, group in enumerate(groups) if group[-1].function is Function.SUBJECT)
    return next(subjects, len(groups))


def _is_object(phrase: Phrase) -> bool:
    return phrase.case is Case.ACCUSATIVE


def _find_time_position(groups: list[list[Phrase]], group: list[Phrase]) -> int:
    """After the subject and any earlier time, unless a definite object opens the clause."""
    heads = [other[-1] for other in groups[: groups.index(group)]]
    if group[-1].nominal and heads and _is_object(heads[-1]):
        return len(heads)
    leading = [
        index + 1
        for index, head in enumerate(heads)
        if head.is_time or (head.function is Function.SUBJECT and not head.has("body"))
    ]
    return max(leading, default=0)


def _find_preverbal_position(clause: Clause, groups: list[list[Phrase]], moved: Phrase) -> int:
    """Only an indefinite object, or a goal, stays between an adverb and its verb."""
    if not groups:
        return 0
    last, verb = groups[-1][-1], clause.chain[0].word
    is_indefinite = (verb.has("bare") or last.has("mass", "service")) and not last.has(
        "definite", "personal", "name"
    )
    is_indefinite &= not verb.has("definite") and not last.modified_by("demonstrative")
    is_indefinite &= not moved.asks or moved.has("why")
    stays = (_is_object(last) and is_indefinite) or (
        moved.has("still") and last.has("place") and last.function is not Function.SUBJECT
    )
    return len(groups) - (
        stays or (moved.has("why") and last.has("still")) or (last.asks and not moved.asks)
    )
