import asyncio
import math
from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonqol.domain.errors import InvalidInputError
from sonqol.service.live.frames import MAX_BACKLOG_FRAMES, MAX_FRAME_BYTES, Backlog, Command, Frame


def encode_frame(time, size=1):
    return Frame(time, b"x" * size).to_bytes()


@given(st.lists(st.floats(0, 0.3), min_size=1, max_size=50))
def test_however_fast_frames_come_only_a_few_recent_ones_wait(gaps):
    backlog, times = Backlog(), list(accumulate(gaps))
    for time in times:
        backlog.add(encode_frame(time))
    waiting = [each.time for each in asyncio.run(backlog.take())]
    assert len(waiting) <= MAX_BACKLOG_FRAMES
    assert times[-1] - waiting[-1] < 0.05
    assert all(later - earlier >= 0.05 for earlier, later in pairwise(waiting))


@pytest.mark.parametrize(
    "message",
    [
        b"",
        encode_frame(6, 0),
        encode_frame(6, MAX_FRAME_BYTES),
        encode_frame(4),
        encode_frame(math.nan),
        encode_frame(math.inf),
    ],
    ids=["empty", "no picture", "large", "earlier", "nan", "inf"],
)
def test_a_bad_frame_is_refused(message):
    backlog = Backlog()
    backlog.add(encode_frame(5))
    with pytest.raises(InvalidInputError):
        backlog.add(message)


async def test_a_reset_drops_what_waits_and_a_finish_does_not():
    backlog = Backlog()
    backlog.add(encode_frame(1))
    backlog.add_command("reset")
    backlog.add(encode_frame(2))
    backlog.add_command("finish")
    taken = [await backlog.take() for _ in range(3)]
    assert taken == [Command.RESET, [Frame(2, b"x")], Command.FINISH]
