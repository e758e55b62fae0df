from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support.tracks import framed, lying, save_corpus, signed, small_corpus, track

FILMING = ["--fps", 10, "--aspect", 1]


def rates(result):
    return {name: rate["value"] for name, rate in result.lines[0]["rates"].items()}


def test_it_reports_ranks_and_rejection_with_intervals_and_a_picture(sonqol):
    result = sonqol("evaluate", small_corpus(Path("corpus")), *FILMING, "--picture", "c.svg")
    assert "Among 8 signs" in result.out
    for measure in ("top-1", "top-3", "top-5", "left-out signs called unknown", "n=24"):
        assert measure in result.out
    assert ElementTree.parse("c.svg").getroot().tag.endswith("svg")


def test_a_test_clip_with_no_sign_counts_as_a_miss(sonqol):
    rows = [
        (word, "", split, framed(signed(word)))
        for word in ("어제", "감사")
        for split in ("train", "test")
    ]
    rows.append(("어제", "", "test", framed(track(lying(20)))))
    corpus = save_corpus(Path("corpus"), rows)
    assert rates(sonqol("evaluate", corpus, *FILMING, "--official", "--json"))["top-1"] == 2 / 3
    assert rates(sonqol("evaluate", corpus, *FILMING, "--pack", "korean", "--json"))["top-1"] == 0.8


def test_one_signer_is_nothing_to_measure(sonqol):
    corpus = save_corpus(Path("corpus"), [("어제", "A", "", framed(signed("어제")))] * 2)
    result = sonqol("evaluate", corpus, *FILMING)
    assert result.status == 1
    assert "nothing to measure" in result.err


@pytest.mark.slow
def test_fluent_real_sentences_are_read_from_another_takes_words(sonqol, data):
    folder = data / "video" / "korean-sentences"
    sources = [folder / "words.tsv", data / "video" / "korean-words", "--without", "당신"]
    result = sonqol("evaluate", *sources, "--sentences", folder / "clips.tsv", "--json")
    assert result.lines[0]["rates"]["word error rate"]["count"] == 36
    assert rates(result)["word error rate"] <= 0.15


@pytest.mark.slow
def test_real_signs_are_read_from_one_example_of_another_recording(sonqol, data):
    corpus = data / "landmarks" / "indian-words"
    measured = rates(sonqol("evaluate", corpus, "--aspect", 1.778, "--draws", 3, "--json"))
    assert measured["top-1"] > 0.75
    assert measured["left-out signs called unknown"] > 0.7
    assert measured["read as one sign"] > 0.9


@pytest.mark.slow
def test_strangers_are_read_and_most_signs_outside_the_pack_are_unknown(sonqol, data):
    """Videos of 34 signers, none of whom gave the example of the sign that they are asked."""
    measured = rates(sonqol("evaluate", data / "video" / "american-words", "--json"))
    assert measured["top-1"] > 0.75
    assert measured["left-out signs called unknown"] > 0.55


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--pack", "korean", "--official"], "only one of"),
        (["--sentences", "a.tsv", "--picture", "c.svg"], "single signs"),
        (["--pack", "nope"], "no pack 'nope'"),
    ],
)
def test_options_that_cannot_work_are_refused_before_any_clip_is_read(sonqol, options, cause):
    result = sonqol("evaluate", "missing", *options)
    assert result.status != 0
    assert cause in result.err
