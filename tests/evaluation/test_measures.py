from xml.etree import ElementTree

import pytest

from sonqol.datasets.landmarks import Filming
from sonqol.datasets.samples import find_samples, list_clips
from sonqol.domain.signs import Sign
from sonqol.evaluation.confusion import confusion_picture
from sonqol.evaluation.rate import Rate
from sonqol.evaluation.sentences import word_errors
from sonqol.evaluation.trials import cases_of, other_signer_trials
from sonqol.service.engines import create_recognizer
from sonqol.settings import Settings
from tests.support.tracks import small_corpus


@pytest.mark.parametrize(
    ("read", "errors"), [("abc", 0), ("ac", 1), ("axc", 1), ("abbc", 1), ("", 3), ("aBc", 1)]
)
def test_word_errors_are_the_edit_distance_and_a_gap_is_wrong(read, errors):
    signs = [Sign(0, 1, (letter.lower(),), 0.5, known=letter.islower()) for letter in read]
    assert word_errors("abc", signs) == errors


def test_the_interval_is_wilsons_and_a_clip_counts_once():
    rate = Rate.of(0.8, 10)
    assert (rate.low, rate.high) == pytest.approx((0.490, 0.943), abs=0.001)
    assert Rate.per_clip([("a", True)] * 9 + [("b", False)]) == Rate.of(0.5, 2)


def test_no_query_meets_an_example_by_its_own_signer(tmp_path):
    clips = list_clips(small_corpus(tmp_path / "corpus"), Filming(10, 1))
    cases = cases_of(create_recognizer(Settings()).encoder, list(find_samples(clips, track=print)))
    signers = {id(case.description): case.signer for case in cases}
    places = []
    for trial in other_signer_trials(cases, draws=5):
        for case, place in trial.queries:
            places.append(place)
            if place is None:
                assert case.sign[1] not in [gloss.words for gloss, _ in trial.gallery.signs]
            else:
                (example,) = trial.gallery.signs[place][1]
                assert signers[id(example)] != case.signer
    assert (len(places), places.count(None)) == (5 * 16 + 16, 16)


def test_words_stay_text_in_the_confusion_picture():
    picture = ElementTree.fromstring(
        confusion_picture([("<b>&", "<b>&"), ("책", "<b>&"), ("책", "책")])
    )
    assert {"<b>&", "책", "책 read as <b>&: 50%"} <= {element.text for element in picture.iter()}
