"""The ways to find a hand, from the cheapest to the dearest.

The hand network is only accurate on a crop that is within about a tenth of the right place and
size, so each way is a way of aiming it.
"""

from dataclasses import replace

from sonqol.recognition.tracking.crop import Crop, unit
from sonqol.recognition.tracking.detections import Body, Hand
from sonqol.recognition.tracking.flow import hand_change, hand_shift
from sonqol.recognition.tracking.networks import Networks
from sonqol.recognition.tracking.view import View

# MediaPipe asks for 0.5, and so loses most hands that touch the face.
_FOUND = 0.3
# A hand seen edge-on or half hidden scores low, but is believed where the flow has carried it.
_KEPT = 0.1
_WORTH_A_SECOND_READING = 0.05
_STILL = 0.06
_FLOW_AGREES = 0.1
_CLEARLY_SEEN = 0.7
_RIGID = 0.02
_SAME_SHAPE = 0.2


class HandFinder:
    def __init__(self, networks: Networks) -> None:
        self._networks = networks

    def follow(self, last: Hand, view: View) -> Hand | None:
        """A hand that has stayed still, or moved in a way that optical flow can see."""
        if not last.is_carried and view.change(last.view, last.crop.moved(0, 0.7)) < _STILL:
            return last
        shift, doubt = hand_shift(last, view)
        if doubt > _FLOW_AGREES:
            return None
        # Never twice running, so that a finger which moved unnoticed is one frame late at most.
        may_carry = not last.is_carried and last.score > _CLEARLY_SEEN and doubt < _RIGID
        if may_carry and hand_change(last, view, shift) < _SAME_SHAPE:
            return last.carried(view, shift)
        crop = last.crop.moved(shift)
        hand = self._read(view, crop)
        if hand.score > _FOUND:
            return hand
        return replace(hand, crop=crop) if hand.score > _KEPT else None

    def reacquire(self, last: Hand, view: View) -> Hand | None:
        """A hand that has blurred or changed its shape, but not gone far."""
        shift, _ = hand_shift(last, view)
        crop = self._networks.recrop(view, last.crop.moved(shift, 1.3))
        return self._read_if_present(view, crop) if view.holds(crop.centre) else None

    def at_wrist(self, body: Body, side: int, taken: list[Hand]) -> Hand | None:
        """The hand on the end of an arm, unless it is one of those `taken`."""
        view, knuckles = body.view, body.knuckles(side)
        up = 5.4 * (knuckles - body.wrist(side))
        if not view.holds(knuckles, 0.1 * abs(up)):
            return None
        crop = self._networks.recrop(view, Crop(knuckles + 0.1 * up, up))
        if not view.holds(crop.centre, 0.1 * crop.side) or _is_taken(crop, taken, 0.8):
            return None
        return self._read_if_present(view, crop)

    def near_wrist(self, body: Body, side: int, view: View, taken: list[Hand]) -> Hand | None:
        """A hand that the pose places badly, as it does when hands touch or cross."""
        knuckles, width = body.knuckles(side), body.shoulders.side
        around = Crop(knuckles, unit(knuckles - body.wrist(side)) * 1.5 * width)
        for crop in self._networks.palms(view, around):
            if abs(crop.centre - knuckles) < 0.6 * width and not _is_taken(crop, taken, 1.1):
                return self._read_if_present(view, crop)
        return None

    def along_forearm(self, body: Body, side: int, view: View) -> Hand | None:
        """A hand held edge-on, so that it shows no palm, past a cuff that the pose stops at."""
        wrist = body.wrist(side)
        up = unit(wrist - body.elbow(side)) * body.shoulders.side
        rough = self._networks.recrop(view, Crop(wrist + 0.45 * up, 1.2 * up))
        return self._read_if_present(view, self._networks.recrop(view, rough.moved(0, 1.2)))

    def _read_if_present(self, view: View, crop: Crop) -> Hand | None:
        hand = self._read(view, crop)
        return hand if hand.score > _FOUND else None

    def _read(self, view: View, crop: Crop) -> Hand:
        hand = self._networks.hand(view, crop)
        is_well_aimed = hand.score > _FOUND and crop.mismatch(hand.crop) < 1
        if is_well_aimed or hand.score < _WORTH_A_SECOND_READING:
            return hand
        again = self._networks.hand(view, hand.crop)
        return again if again.score > hand.score - 0.1 else hand


def _is_taken(crop: Crop, taken: list[Hand], mismatch: float) -> bool:
    return any(crop.mismatch(hand.crop) < mismatch for hand in taken)
