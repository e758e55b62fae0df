"""What live captions showed for a stream of frames, and how soon after each sign."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from sonqol.service.live.frames import MAX_BACKLOG_FRAMES, Command, Frame
from sonqol.service.live.process import handle_request


class Screen(NamedTuple):
    came: float
    frame_time: float
    words: list[str]
    settled: int


@dataclass
class Captioned:
    screens: list[Screen] = field(default_factory=list)
    sentence: list[str] = field(default_factory=list)

    def delays(self, signs: Sequence[tuple[str, float, float]]) -> Iterator[tuple[float, ...]]:
        """From each sign's end until it is shown for good, was seen to end, and is settled."""
        for place, (word, _, end) in enumerate(signs):
            lasting: list[Screen] = []
            for screen in self.screens:
                lasting = [*lasting, screen] if screen.words[place : place + 1] == [word] else []
            whole = [screen for screen in lasting if screen.frame_time > end + 0.01]
            settled = [screen for screen in lasting if screen.settled > place]
            yield tuple(some[0].came - end if some else inf for some in (lasting, whole, settled))


def by_cpu_clock(reader, frames: Sequence[Frame]) -> Captioned:
    """The frames come by a clock that counts only CPU time, which other work does not disturb."""
    captioned, clock, waiting = Captioned(), 0.0, list(frames)
    while waiting:
        clock = max(clock, waiting[0].time)
        arrived = [frame for frame in waiting if frame.time <= clock]
        del waiting[: len(arrived)]
        began = time.process_time()
        update = handle_request(reader, arrived[-MAX_BACKLOG_FRAMES:])
        clock += time.process_time() - began
        if update.finished:
            captioned.sentence += [sign.words[0] for sign in update.finished.signs]
        elif not captioned.sentence:
            words = [sign.words[0] for sign in update.signs]
            captioned.screens.append(Screen(clock, arrived[-1].time, words, update.settled))
    if rest := handle_request(reader, Command.FINISH).finished:
        captioned.sentence += [sign.words[0] for sign in rest.signs]
    return captioned
