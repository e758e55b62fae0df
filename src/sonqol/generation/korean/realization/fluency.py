"""Frames narrow a clause's readings down; Kiwi's language model ranks those that are left."""

from sonqol.generation.korean.morphology import analyzer
from sonqol.generation.korean.morphology.conjugation import Stem
from sonqol.generation.korean.realization.noun_phrases import write_constituents
from sonqol.generation.korean.syntax.clause import Clause
from sonqol.generation.korean.syntax.noun_relations import COMPOUND
from sonqol.generation.korean.syntax.roles import BARE, RoleAssignment

# Set on the development lists. Above 0.1 the model overrules frames that are right.
_COST_PER_NAT = 0.07
_NATS_PER_PARTICLE = 1.5
_TIE_MARGIN = 0.3


def rank_by_fluency(
    assignments: list[RoleAssignment], clause: Clause, following: Clause
) -> list[RoleAssignment]:
    """The best reading, then those that are nearly as good."""
    is_open = len(clause.nouns) > 1 or clause.predicate_has("guessed")
    can_be_scored = clause.predicate.is_predicate and not clause.has_word_with("gap")
    if len(assignments) > 1 and is_open and can_be_scored:
        surprisals = [
            _compute_surprisal(assignment.roles, clause, following) for assignment in assignments
        ]
        assignments = sorted(
            RoleAssignment(cost + _COST_PER_NAT * (surprisal - min(surprisals)), roles)
            for (cost, roles), surprisal in zip(assignments, surprisals, strict=True)
        )
    return [
        assignment
        for assignment in assignments
        if assignment.cost <= assignments[0].cost + _TIE_MARGIN
    ]


def _compute_surprisal(roles: tuple[str, ...], clause: Clause, following: Clause) -> float:
    verb = Stem.of(clause.predicate).inflect("어요")
    text = " ".join([*(part.text for part in write_constituents(clause, roles, following)), verb])
    # A reading with fewer particles would win only by being shorter.
    unmarked = sum(role in (COMPOUND, BARE) for role in roles)
    return _NATS_PER_PARTICLE * unmarked - analyzer.score_text(text)
