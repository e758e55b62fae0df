"""Follows one person, running each network only when it has something new to tell."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from sonqol.recognition.tracking.bodies import BodyFinder
from sonqol.recognition.tracking.crop import Crop
from sonqol.recognition.tracking.detections import SIDES, Body, Hand
from sonqol.recognition.tracking.hands import HandFinder
from sonqol.recognition.tracking.networks import Networks
from sonqol.recognition.tracking.sides import (
    OFF_THE_ARM,
    Candidate,
    Pair,
    assign_sides,
    candidates_in,
    distance_from_arm,
    fits_the_arm,
    score_implausibility,
)
from sonqol.recognition.tracking.track_builder import TrackBuilder
from sonqol.recognition.tracking.view import View

_POSE_SECONDS = 0.95
_POSE_SECONDS_IN_DOUBT = 0.25
_ARM_MOTION_THRESHOLD = 0.08
_STILL_SCENE = 0.004
_EAGER_SEARCHES = 2
_SEARCH_SECONDS = 0.25
_MOTION_THRESHOLD = 0.15
_HISTORY_FRAME_COUNT = 8


@dataclass(frozen=True, eq=False)
class _FailedSearch:
    view: View
    in_a_row: int


class PersonTracker:
    def __init__(self, networks: Networks, body: Body, earlier_times: list[float]) -> None:
        self._bodies, self._finder = BodyFinder(networks), HandFinder(networks)
        self.builder = TrackBuilder(earlier_times)
        self.body = body
        """As last seen."""
        self.hands: Pair = [None, None]
        self._missed_in: View | None = None
        self._earlier: deque[tuple[View, Body]] = deque(maxlen=_HISTORY_FRAME_COUNT)
        self._searches: list[_FailedSearch | None] = [None, None]

    @property
    def in_view(self) -> bool:
        return self._missed_in is None

    def feed(self, view: View) -> None:
        before, is_pose_due = self.hands, self._is_pose_due(view)
        self.hands = self._follow_hands(view)
        if is_pose_due or any(was and not now for was, now in zip(before, self.hands, strict=True)):
            self._find_body(view)
        is_fresh = view is self.body.view
        self.builder.add(view.time, self.body if is_fresh else None, in_view=self.in_view)
        if not self.in_view:
            self.hands = [None, None]
            self._earlier.clear()
            return
        if is_fresh:
            self._check_against_pose(before)
        for side in SIDES:
            self._search(side, view)
        for side, hand in enumerate(self.hands):
            if hand:
                self.builder.put_hand(hand, side)
        for side, hand in enumerate(self.hands):
            if hand and not before[side]:
                self._trace_back(hand, side)
        self._earlier.appendleft((view, self.body))

    def _follow_hands(self, view: View) -> Pair:
        left, right = (self._finder.follow(hand, view) if hand else None for hand in self.hands)
        if left and right and left.is_at(right.points):
            return [None, right] if left.rightness + right.rightness > 1 else [left, None]
        return [left, right]

    def _is_pose_due(self, view: View) -> bool:
        if self._missed_in:
            return view.change(self._missed_in, view.whole) > _STILL_SCENE
        body = self.body
        waited = view.time - body.view.time
        if waited < _POSE_SECONDS_IN_DOUBT:
            return False
        is_due = (
            waited > _POSE_SECONDS
            or not any(self.hands)
            or any(self._is_in_doubt(side, view) for side in SIDES)
        )
        return is_due and view.change(body.view, body.shoulders.moved(0, 3)) > _STILL_SCENE

    def _is_in_doubt(self, side: int, view: View) -> bool:
        """Whether a hand may be coming into view, or the network may have slipped off one."""
        body, hand, other = self.body, self.hands[side], self.hands[1 - side]
        if hand is None:
            return view.change(body.view, body.around_wrist(side)) > _ARM_MOTION_THRESHOLD
        if hand.view.time <= body.view.time:
            return False
        return score_implausibility(body, hand) > 0 or (other is not None and hand.is_over(other))

    def _find_body(self, view: View) -> None:
        body = self._bodies.follow(self.body, view) if self.in_view else None
        body = body or self._bodies.find_again(self.body, view)
        self.body, self._missed_in = (body, None) if body else (self.body, view)

    def _check_against_pose(self, before: Pair) -> None:
        """Search at the wrist of each arm that has no hand."""
        body, candidates = self.body, candidates_in(self.hands)
        for side, hand in enumerate(assign_sides(body, candidates)):
            is_on_the_arm = hand and fits_the_arm(body, hand, side)
            if is_on_the_arm or (body.sees_wrist(side) < 0.1 and not before[side]):
                continue
            taken = [candidate.hand for candidate in candidates]
            found = _if_new(self._finder.at_wrist(body, side, taken), taken)
            if not found and not self.hands[side] and (lost := before[side]):
                found = _if_new(self._finder.reacquire(lost, body.view), taken)
            if found:
                candidates.append(Candidate(found, side))
        self.hands = assign_sides(body, candidates)

    def _search(self, side: int, view: View) -> None:
        """Search for a hand that should be in view: twice immediately, then on motion."""
        if self.hands[side]:
            self._searches[side] = None
            return
        body, failed = self.body, self._searches[side]
        around = Crop(body.knuckles(side), 0.6 * body.shoulders.up)
        if body.sees_wrist(side) < 0.5 or not view.holds(around.centre):
            return
        if failed and failed.in_a_row >= _EAGER_SEARCHES:
            is_soon = view.time - failed.view.time < _SEARCH_SECONDS
            if is_soon or view.change(failed.view, around) < _MOTION_THRESHOLD:
                return
        self._searches[side] = _FailedSearch(view, failed.in_a_row + 1 if failed else 1)
        taken = [hand for hand in self.hands if hand]
        found = _if_new(self._finder.near_wrist(body, side, view, taken), taken)
        if not found and not taken and failed:
            found = self._finder.along_forearm(body, side, view)
        if found:
            self.hands = assign_sides(body, [*candidates_in(self.hands), Candidate(found, side)])

    def _trace_back(self, hand: Hand, side: int) -> None:
        """Tracking is more reliable than detection, so track `hand` back through earlier frames."""
        trail: list[Hand] = []
        confirmed = 0
        for back, (view, body) in enumerate(self._earlier, 1):
            if not np.isnan(self.builder.hand(side, back)[0, 0]):
                break
            found = self._finder.follow(hand, view) or self._finder.reacquire(hand, view)
            if not found or found.is_at(self.builder.hand(1 - side, back)):
                break
            is_near_arm = distance_from_arm(body, found, side) < OFF_THE_ARM
            if not is_near_arm and (body.view is view or found is hand):
                # The trail has slipped onto the neck or the face.
                del trail[confirmed:]
                break
            trail.append(hand := found)
            confirmed = len(trail) if is_near_arm else confirmed
        for back, hand in enumerate(trail, 1):
            self.builder.put_hand(hand, side, back)


def _if_new(hand: Hand | None, taken: list[Hand]) -> Hand | None:
    return None if hand is None or any(hand.is_at(other.points) for other in taken) else hand
