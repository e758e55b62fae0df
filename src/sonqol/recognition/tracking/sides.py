"""Decides which hand is the left and which the right."""

from dataclasses import dataclass
from itertools import product
from math import log

from sonqol.recognition.tracking.detections import SIDES, Body, Hand

Pair = list[Hand | None]
"""The left hand, then the right."""

OFF_THE_ARM = 1.0
_BEYOND_DOUBT = 0.9
"""The score at which a hand in front of the body is believed against the pose."""
_IN_FRONT = 1.4
"""Shoulder widths from the chest. Farther out, a hand on no arm is a neighbour's."""
# Costs are in hand crops of distance from the pose's own hand.
_FARTHEST_THAT_MATTERS = 1.5
_WRONG_SHAPE = 0.8
_CHANGING_SIDES = 0.25
_LOW_SCORE = 0.5
_ODD_SIZE = 1.5
_NO_HAND = 3.0
_USUAL_CROP = 0.83
"""A hand crop's side, in shoulder widths."""
_SIZE_LEEWAY = 0.35
_ASTRAY = 0.55
_ARMS_REACH = 2.8
"""Shoulder widths from the chest, with room for a hand held out toward the camera."""


@dataclass(frozen=True, eq=False)
class Candidate:
    hand: Hand
    side: int
    """The side that it was followed or looked for as."""


def candidates_in(hands: Pair) -> list[Candidate]:
    return [Candidate(hand, side) for side, hand in enumerate(hands) if hand]


def assign_sides(body: Body, candidates: list[Candidate]) -> Pair:
    """The best hand for each arm, by the pose's wrists first and each hand's own shape second.

    One hand never serves both arms, and a hand out of reach is somebody else's.
    """
    chest = body.shoulders
    options = [c for c in candidates if abs(c.hand.wrist - chest.centre) < _ARMS_REACH * chest.side]
    costs = [
        {None: _NO_HAND} | {c: _compute_side_cost(body, c, side) for c in options} for side in SIDES
    ]
    pairs = [
        (left, right)
        for left, right in product(*costs)
        if not (left and right and _are_one(body, left.hand, right.hand))
    ]
    best = min(pairs, key=lambda pair: costs[0][pair[0]] + costs[1][pair[1]])
    return [chosen.hand if chosen else None for chosen in best]


def distance_from_arm(body: Body, hand: Hand, side: int) -> float:
    """From where the pose puts that side's palm, in hand crops."""
    apart = abs((body.wrist(side) + 2 * body.knuckles(side)) / 3 - hand.palm)
    return apart / min(hand.crop.side, _usual_crop(body))


def score_implausibility(body: Body, hand: Hand) -> float:
    """Above 0 for a size that no hand has: the network can hold on to a forearm or a neck."""
    return min(max(abs(log(hand.crop.side / _usual_crop(body))) - _SIZE_LEEWAY, 0), 0.5)


def fits_the_arm(body: Body, hand: Hand, side: int) -> bool:
    is_near = abs(hand.wrist - body.wrist(side)) < _ASTRAY * _usual_crop(body)
    return is_near and not score_implausibility(body, hand)


def _are_one(body: Body, left: Hand, right: Hand) -> bool:
    """Two hands can only be in one place if both arms lead there."""
    farther = max(distance_from_arm(body, left, 0), distance_from_arm(body, right, 1))
    return left.is_at(right.points) or (left.is_over(right) and farther > _ASTRAY)


def _usual_crop(body: Body) -> float:
    return _USUAL_CROP * body.shoulders.side


def _compute_side_cost(body: Body, candidate: Candidate, side: int) -> float:
    hand = candidate.hand
    distance = distance_from_arm(body, hand, side)
    odd = score_implausibility(body, hand)
    is_in_front = abs(hand.palm - body.shoulders.centre) < _IN_FRONT * body.shoulders.side
    if distance > OFF_THE_ARM and (hand.score < _BEYOND_DOUBT or odd or not is_in_front):
        return 2 * _NO_HAND
    return (
        min(distance, _FARTHEST_THAT_MATTERS)
        + _WRONG_SHAPE * abs(side - hand.rightness)
        + _CHANGING_SIDES * (side != candidate.side)
        + _LOW_SCORE * (1 - hand.score)
        + _ODD_SIZE * odd
    )
