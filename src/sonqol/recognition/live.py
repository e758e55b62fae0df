"""Reads a running camera. Each sentence is tracked and read as a clip of its own would be."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sonqol.domain.errors import VideoError, VideoProblem
from sonqol.domain.signs import Sign
from sonqol.recognition.features.body import in_body_units
from sonqol.recognition.features.hands import LONGEST_DROPOUT, Hands
from sonqol.recognition.features.rest import signing_spans
from sonqol.recognition.track import Track
from sonqol.recognition.video import Picture

if TYPE_CHECKING:
    from sonqol.recognition.tracking.session import Session

# All in seconds.
SENTENCE_PAUSE = 2.0
LONGEST_SENTENCE = 60.0
_LONG_SENTENCE = 40.0
"""From here on, any rest ends the sentence, so that it is seldom cut in the middle of a sign."""
_LONGEST_WAIT = 20.0
_SETTLED = LONGEST_DROPOUT + 0.1
_FIRST_GUESS = 0.5
_NEXT_GUESS = 0.3
_REST_READ = 1.0
_SAME_MOMENT = 0.01
_STILL_OPEN = 6.0
"""In a long stretch, only the signs this near its end are read again."""


@dataclass(frozen=True)
class Utterance:
    """A finished sentence. Its times start from 0."""

    signs: tuple[Sign, ...]
    track: Track


@dataclass(frozen=True)
class Update:
    signs: tuple[Sign, ...] = ()
    """Of the sentence in hand."""
    settled: int = 0
    """How many of them a rest has followed. The others are guesses, which may still change."""
    last_frame: Track | None = None
    """The newest landmarks."""
    problem: VideoProblem | None = None
    """Why there are none."""
    finished: Utterance | None = None


@dataclass(frozen=True)
class _Stretch:
    """What was read between two rests."""

    start: float
    end: float
    running: bool
    signs: tuple[Sign, ...] = ()


class LiveReader:
    """It holds only the sentence in hand, so memory does not grow with the stream."""

    def __init__(
        self, new_session: Callable[[], Session], read: Callable[[Track], Sequence[Sign]]
    ) -> None:
        self._new_session = new_session
        self._read = read
        self.reset()

    def reset(self) -> None:
        """Drop the sentence in hand."""
        self._session = self._new_session()
        self._began: float | None = None
        self._now = 0.0
        self._stretches: list[_Stretch] = []

    def feed(self, pictures: Iterable[Picture]) -> Update:
        """Track these, which come at increasing times, and then read once."""
        for picture in pictures:
            self._began = picture.time if self._began is None else self._began
            self._now = picture.time - self._began
            self._session.feed(Picture(self._now, picture.pixels))
        try:
            track = self._session.track()
            placed = in_body_units(track)
        except VideoError as error:
            if self._now > _LONGEST_WAIT:
                self.reset()
            return Update(problem=error.problem)
        spans = signing_spans(placed.times, Hands.of(placed))
        last_frame = track.between(self._now, self._now)
        if self._is_over(spans[-1][1] if spans else None):
            return Update(last_frame=last_frame, finished=self.finish())
        rests = [0.0, *(time for span in spans for time in span), self._now]
        self._stretches = [
            self._stretch(track, *rests[place : place + 4]) for place in range(0, 2 * len(spans), 2)
        ]
        signs = tuple(sign for stretch in self._stretches for sign in stretch.signs)
        settled = (s for s in self._stretches if not s.running and self._now - s.end >= _SETTLED)
        return Update(signs, sum(len(each.signs) for each in settled), last_frame)

    def finish(self) -> Utterance | None:
        """End the sentence in hand, and read it whole. None if it has no sign."""
        try:
            track = self._session.track()
        except VideoError:
            return None
        finally:
            self.reset()
        signs = self._signs_in(track)
        return Utterance(signs, track) if signs else None

    def _is_over(self, last_signed: float | None) -> bool:
        if last_signed is None:
            return self._now > _LONGEST_WAIT
        pause = SENTENCE_PAUSE if self._now < _LONG_SENTENCE else _SETTLED
        return self._now - last_signed >= pause or self._now >= LONGEST_SENTENCE

    def _stretch(
        self, track: Track, rest_from: float, start: float, end: float, rest_until: float
    ) -> _Stretch:
        """Read a stretch again only if it has changed, and while it lasts only now and then."""
        last = next((each for each in self._stretches if each.start == start), None)
        running = end > self._now - _SAME_MOMENT
        if running:
            due = last.end + _NEXT_GUESS if last and last.end > start else start + _FIRST_GUESS
            if end < due - _SAME_MOMENT:
                return last or _Stretch(start, start, running)
        elif last and last.end == end and not last.running:
            return last
        kept = tuple(sign for sign in last.signs if sign.end < end - _STILL_OPEN) if last else ()
        since = kept[-1].end if kept else max(start - _REST_READ, rest_from + _SAME_MOMENT)
        read = self._signs_in(track.between(since, min(end + _REST_READ, rest_until)))
        inside = [sign for sign in read if start <= (sign.start + sign.end) / 2 <= end]
        if running and inside and not inside[-1].known:
            # Half of a sign matches nothing, but is not an unknown sign yet.
            inside.pop()
        return _Stretch(start, end, running, (*kept, *inside))

    def _signs_in(self, track: Track) -> tuple[Sign, ...]:
        try:
            return tuple(self._read(track))
        except VideoError:
            return ()
