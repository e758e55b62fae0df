"""Finds people in a picture, and keeps to one of them."""

from sonqol.recognition.tracking.crop import Crop, unit
from sonqol.recognition.tracking.detections import Body, Person
from sonqol.recognition.tracking.networks import Networks
from sonqol.recognition.tracking.view import View

_FOUND = 0.5
_SURE = 0.8
_NEW_SCENE = 0.3
_GONE_SECONDS = 0.5


class BodyFinder:
    def __init__(self, networks: Networks) -> None:
        self._networks = networks

    def people(self, view: View, *, any_way_up: bool) -> list[Person]:
        """Largest first. Turning the picture finds those in a video stored on its side."""
        people = self._detect_people(view, -1j)
        if any_way_up and _score_orientation(people, -1j) < _SURE:
            tries = [(people, -1j), *((self._detect_people(view, up), up) for up in (1, -1, 1j))]
            people, _ = max(tries, key=lambda tried: _score_orientation(*tried))
        return sorted(people, key=lambda person: -person.face.side)

    def of(self, person: Person, view: View) -> Body | None:
        body = self._networks.body(view, person.crop)
        if body.score > 0.1 and person.crop.mismatch(body.crop) > 1:
            body = self._networks.body(view, body.crop)
        is_theirs = abs(body.nose - person.face.centre) < person.face.side
        return body if body.score > _FOUND and is_theirs else None

    def follow(self, last: Body, view: View) -> Body | None:
        body = self._networks.body(view, last.crop)
        has_jumped = abs(body.nose - last.nose) > 0.6 * last.shoulders.side
        if body.score < _FOUND or has_jumped or last.crop.mismatch(body.crop) > 1.5:
            return None
        return body

    def find_again(self, last: Body, view: View) -> Body | None:
        """Whoever is where the signer was or, after a cut or a while, has newly come."""
        people = self._detect_people(view, unit(last.crop.up))
        people.sort(key=lambda person: abs(person.face.centre - last.nose))
        is_new_scene = view.change(last.view, view.whole) > _NEW_SCENE
        may_have_moved = is_new_scene or view.time - last.view.time > _GONE_SECONDS
        for person in people:
            is_near = abs(person.face.centre - last.nose) < last.shoulders.side
            has_come = may_have_moved and view.change(last.view, person.face) > _NEW_SCENE
            if (is_near or has_come) and (body := self.of(person, view)):
                return body
        return None

    def _detect_people(self, view: View, up: complex) -> list[Person]:
        whole = view.whole
        square = max((-1j, 1, -1, 1j), key=lambda turn: (up / turn).real)
        return self._networks.people(view, Crop(whole.centre, square * whole.side))


def _score_orientation(people: list[Person], up: complex) -> float:
    """High when someone is clearly seen, and stands the way that the picture was held."""
    return max((p.score * (unit(p.crop.up) / up).real for p in people), default=0)
