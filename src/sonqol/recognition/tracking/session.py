"""One clip or live camera, fed a picture at a time. Decides who in it is the signer."""

import cv2
import numpy as np

from sonqol.domain.errors import VideoError, VideoProblem
from sonqol.recognition.track import Track
from sonqol.recognition.tracking.bodies import BodyFinder
from sonqol.recognition.tracking.networks import Networks
from sonqol.recognition.tracking.person_tracker import PersonTracker
from sonqol.recognition.tracking.view import View
from sonqol.recognition.video import Picture

_MAX_PEOPLE = 3
_BACKGROUND_FACE = 0.4
"""Of the largest face's size. Anyone smaller is not signing to this camera."""
_DETECTION_INTERVAL_SECONDS = 1.0
_STILL_SCENE = 0.004
_BEGUN_SECONDS = 0.25
_DECIDED_SECONDS = 2.0
_TOO_DARK = 24


class Session:
    """Everyone near the camera is followed until one has signed for a while; then only they are."""

    def __init__(self, networks: Networks) -> None:
        self._networks, self._bodies = networks, BodyFinder(networks)
        self._signing_seconds: dict[PersonTracker, float] = {}
        self._times: list[float] = []
        self._size: tuple[int, int] | None = None
        self._last_detection_view: View | None = None
        self._turned_at = -np.inf
        self._brightness = 0

    def feed(self, picture: Picture) -> None:
        """Times must increase. The last few sampled frames may still gain a hand later."""
        view = View(self._in_first_size(picture))
        for person_tracker in self._signing_seconds:
            person_tracker.feed(view)
            if _is_signing(person_tracker, view):
                self._signing_seconds[person_tracker] += view.time - self._times[-1]
        most = max(self._signing_seconds.values(), default=0)
        if most < _BEGUN_SECONDS:
            self._detect_new_people(view)
        elif most > _DECIDED_SECONDS:
            self._signing_seconds = {self._select_signer(): most}
        self._times.append(view.time)
        self._size = view.width, view.height
        self._brightness = max(self._brightness, view.brightness)

    def track(self) -> Track:
        """The signer's landmarks so far, with a row for every picture."""
        track = None
        if self._size and self._signing_seconds:
            track = self._select_signer().builder.track(*self._size)
            if track.hand_seen.any():
                return track
        if self._brightness < _TOO_DARK:
            raise VideoError(
                VideoProblem.TOO_DARK,
                "The video is too dark to see anyone. Turn on a light or face a window.",
            )
        if track is None:
            raise VideoError(
                VideoProblem.NO_PERSON,
                "Nobody is in the video. Film with your face, shoulders and hands in view.",
            )
        raise VideoError(
            VideoProblem.NO_HANDS,
            "No hands are in the video. Move back until your hands stay in view as you sign.",
        )

    def _select_signer(self) -> PersonTracker:
        def score_signer(person_tracker: PersonTracker) -> float:
            return (
                self._signing_seconds[person_tracker] + 0.1
            ) * person_tracker.body.shoulders.side**2

        return max(self._signing_seconds, key=score_signer)

    def _detect_new_people(self, view: View) -> None:
        """Start following whoever has come into view."""
        followed = [
            person_tracker for person_tracker in self._signing_seconds if person_tracker.in_view
        ]
        if last := self._last_detection_view:
            is_soon = followed and view.time - last.time < _DETECTION_INTERVAL_SECONDS
            if is_soon or view.change(last, view.whole) < _STILL_SCENE:
                return
        self._last_detection_view = view
        self._signing_seconds = {f: s for f, s in self._signing_seconds.items() if f.in_view or s}
        any_way_up = not followed and view.time - self._turned_at > _DETECTION_INTERVAL_SECONDS / 2
        self._turned_at = view.time if any_way_up else self._turned_at
        people = self._bodies.people(view, any_way_up=any_way_up)
        for person in people:
            face = person.face
            if (
                len(followed) < _MAX_PEOPLE
                and face.side > _BACKGROUND_FACE * people[0].face.side
                and all(abs(face.centre - other.body.nose) > face.side for other in followed)
                and (body := self._bodies.of(person, view))
            ):
                followed.append(PersonTracker(self._networks, body, self._times))
                followed[-1].feed(view)
                self._signing_seconds[followed[-1]] = 0

    def _in_first_size(self, picture: Picture) -> Picture:
        """A browser's recording changes size when the connection or the phone's tilt does."""
        if self._size in (None, picture.pixels.shape[1::-1]):
            return picture
        size, own = np.array(self._size), np.array(picture.pixels.shape[1::-1])
        scale = (size / own).min()
        fitting = np.column_stack([np.eye(2) * scale, (size - own * scale) / 2])
        fitted = cv2.warpAffine(picture.pixels, fitting, size.tolist())
        return Picture(picture.time, np.asarray(fitted, np.uint8))


def _is_signing(person_tracker: PersonTracker, view: View) -> bool:
    """Whether a hand is above the belly and has moved since the last sampled frame."""
    chest = person_tracker.body.shoulders
    return any(
        hand and hand.view is view and ((hand.palm - chest.centre) / (chest.up or -1j)).real > -0.8
        for hand in person_tracker.hands
    )
