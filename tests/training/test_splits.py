from collections import Counter
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from sonqol.datasets.clip import Clip, Sample
from sonqol.domain.errors import InvalidInputError
from sonqol.domain.signs import Gloss
from sonqol.training.splits import folds, hold_out


def samples_of(rows):
    """Rows of word, signer and perhaps split."""
    return [Sample(Clip("", Path(), Gloss((word,)), *rest), None) for word, *rest in rows]


def signers(samples):
    return {sample.clip.signer for sample in samples}


corpora = st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("123456")), min_size=1)


@given(corpora.map(samples_of), st.integers(0, 9))
def test_every_sign_is_learned_and_no_signer_is_on_both_sides(samples, seed):
    split = hold_out(samples, 0.3, seed)
    assert Counter(split.learned + split.held_out) == Counter(samples)
    assert {s.clip.gloss for s in split.learned} == {s.clip.gloss for s in samples}
    assert split.by == "clip" or not signers(split.learned) & signers(split.held_out)
    assert split == hold_out(samples, 0.3, seed)


@given(corpora.map(samples_of))
def test_folds_hold_each_clip_out_once(samples):
    assume(len(signers(samples)) >= 3)
    splits = folds(samples, 3, 0)
    assert Counter(sample for split in splits for sample in split.held_out) == Counter(samples)
    assert not any(signers(split.learned) & signers(split.held_out) for split in splits)


def test_known_signers_are_held_out_whole():
    split = hold_out(samples_of((word, signer) for word in "ab" for signer in "12345"), 0.2, 0)
    assert (split.by, len(split.held_out), len(signers(split.held_out))) == ("signer", 2, 1)


def test_one_signer_is_split_by_clip():
    split = hold_out(samples_of([("a", ""), ("b", "")] * 5), 0.2, 0)
    assert (split.by, len(split.held_out)) == ("clip", 2)


def test_a_stated_split_is_kept():
    samples = samples_of([("a", "1", "train"), ("a", "2", "test"), ("b", "1", "val")])
    assert hold_out(samples, 0.2, 0).held_out == samples[1:]


def test_more_folds_than_signers_are_refused():
    with pytest.raises(InvalidInputError, match="3 signers, and there are 2"):
        folds(samples_of([("a", "1"), ("a", "2"), ("b", "2")]), 3, 0)
