"""The two dynamic programs, against brute force."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonqol.recognition.features.vectors import swapped
from sonqol.recognition.matching.warping import warped_distances, warping_path
from sonqol.recognition.segmentation.tiling import best_tiling, word_spans

PAIRS = [(end - length, end) for end in range(6) for length in (1, 2, 3) if length <= end]


@given(st.lists(st.integers(-5, 5), min_size=len(PAIRS), max_size=len(PAIRS)))
def test_the_tiling_is_the_best_of_all(gains):
    def apart(chosen):
        return all(PAIRS[one][1] <= PAIRS[other][0] for one, other in pairwise(chosen))

    tilings = (c for n in range(6) for c in combinations(range(len(PAIRS)), n) if apart(c))
    total, chosen = best_tiling(PAIRS, np.array(gains, np.float32))
    assert apart(chosen)
    assert total == sum(gains[i] for i in chosen) == max(sum(gains[i] for i in c) for c in tilings)


@given(st.lists(st.sampled_from([3, 4, 5, 6, 8]), min_size=2, max_size=40))
def test_plain_words_are_found_by_measuring_a_fraction_of_the_spans(ticks):
    words = np.array(list(pairwise(np.cumsum([0, *ticks]) * 0.2)))
    asked = []

    def quality(spans):
        asked.extend(spans)
        return 4 * overlaps(spans, words).max(axis=1) - 2.5

    found = word_spans((0, words[-1, 1]), quality)
    assert len(found) == len(words)
    assert overlaps(found, words).diagonal().min() >= 0.5
    assert len(set(asked)) == len(asked) <= 3 * sum(ticks)


def overlaps(spans, others):
    (starts, ends), (firsts, lasts) = np.array(spans).T[..., None], others.T
    shared = np.minimum(ends, lasts) - np.maximum(starts, firsts)
    return shared.clip(0) / (np.maximum(ends, lasts) - np.minimum(starts, firsts))


@given(st.integers(0, 1000))
def test_warping_forgives_pace_and_hand_but_not_order(seed):
    example, other = np.random.default_rng(seed).normal(size=(2, 16, 2, 8)).astype(np.float32)
    steps = [0, 0, 0, 1, 2, 3, 3, 4, 5, 7, 9, 10, 11, 13, 14, 15]
    query = example[steps]

    distances = warped_distances(swapped(query), np.stack([example, example[::-1], other]))
    assert distances[0] == pytest.approx(0, abs=0.01)
    assert distances[1:].min() > 1
    assert warping_path(query, example)[1] == steps
