from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sonqol.recognition.classifiers.sliding import cut_at_changes, sliding_windows

PROBABILITIES = {"a": [0.9, 0.1], "b": [0.1, 0.9], "?": [0.6, 0.4]}


def pieces(read):
    """For windows of 0.5 s that start every 0.2 s."""
    spans = [(n * 0.2, n * 0.2 + 0.5) for n in range(len(read))]
    return cut_at_changes((0, spans[-1][1]), spans, np.array([PROBABILITIES[n] for n in read]))


def test_a_stretch_as_long_as_one_sign_is_not_slid_over():
    assert sliding_windows((3, 5), 2) == []
    assert sliding_windows((3, 9), 2)[-1][1] == 9


def test_each_run_above_the_threshold_is_a_word():
    assert len(pieces("aaa?bbb?aa")) == 3


def test_a_flicker_does_not_split_a_word():
    assert len(pieces("aaab?aaa")) == 1


def test_long_doubt_is_a_sign_of_its_own():
    assert len(pieces("aaa?????aaa")) == 3


@given(st.text("ab?", min_size=1, max_size=40))
def test_the_pieces_tile_the_stretch(read):
    found = pieces(read)
    assert found[0][0] == 0
    assert all(start < end for start, end in found)
    assert all(one[1] == next_one[0] for one, next_one in pairwise(found))
