"""Per-word pitch, from the paper's frequencies for each structure, member and mood."""

from collections.abc import Iterator
from math import log2, sqrt, tanh

from sonqol.domain.sentence import Mood, WordPitch
from sonqol.generation.kazakh.syntax.structures import (
    Hertz,
    Structure,
    find_nearest_structure,
    group_members,
)
from sonqol.generation.signing.sentences import WrittenClause
from sonqol.generation.signing.tree import Role

# The paper's 350-3,100 Hz are no voice's pitch, so they are read as relative prominence.
_LEVEL_HERTZ = 850
_RANGE_SEMITONES = 4.0
_STEEPNESS = 1.5
# In most structures the paper's moods differ by under a semitone, and only on the predicate.
# Listeners need more: the asking word peaks, and an exclamation is raised until its last member.
_ASKING_SEMITONES = 3.5
_EXCLAIMING_SEMITONES = 2.0


def compute_contour(clause: WrittenClause) -> Iterator[WordPitch]:
    structure = find_nearest_structure(group_members(token.role for token in clause.tokens))
    for token in clause.tokens:
        pitch = semitones(_hertz(structure, token.role, clause.mood))
        if clause.mood is Mood.QUESTION and token.asks:
            pitch = _ASKING_SEMITONES
        elif clause.mood is Mood.EXCLAMATION and token.role is not structure.members[-1]:
            pitch = min(pitch + _EXCLAIMING_SEMITONES, _RANGE_SEMITONES)
        for word in (token.text + token.punctuation).split():
            yield WordPitch(word, round(pitch, 1) + 0.0)


def semitones(hertz: Hertz) -> float:
    low, high = hertz
    return _RANGE_SEMITONES * tanh(_STEEPNESS * log2(sqrt(low * high) / _LEVEL_HERTZ))


def _hertz(structure: Structure, role: Role, mood: Mood) -> Hertz:
    members = structure.members
    index = members.index(role) if role in members else len(members) - 1
    if index == len(members) - 1 and mood is not Mood.STATEMENT:
        return structure.question if mood is Mood.QUESTION else structure.exclamation
    return structure.hertz[index]
