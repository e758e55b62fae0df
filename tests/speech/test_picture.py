import cv2
import numpy as np
import pytest

from sonqol.domain.errors import InvalidInputError
from sonqol.speech import draw_contour
from tests.support.speech import sentence


@pytest.fixture
def drawn(tmp_path):
    def draw(*arguments):
        draw_contour(sentence(*arguments), tmp_path / "әуен.png")
        return cv2.imdecode(np.fromfile(tmp_path / "әуен.png", np.uint8), cv2.IMREAD_COLOR)

    return draw


def test_a_higher_word_is_drawn_higher(drawn):
    picture = drawn("Мен келдім", "kk", [-3, 3]).astype(int)
    rows, columns = np.nonzero(picture[..., 0] - picture[..., 2] > 100)
    left = columns < np.median(columns)
    assert np.median(rows[left]) > np.median(rows[~left]) + 50


@pytest.mark.parametrize("letters", ["әғқңөұүһіӘҒҚҢӨҰҮҺІ", "우리똠"])
def test_each_letter_has_a_shape_of_its_own(drawn, letters):
    pictures = {drawn(letter, "kk", [0]).tobytes() for letter in f"{letters}?"}
    assert len(pictures) == len(letters) + 1


def test_a_long_sentence_goes_on_in_further_rows(drawn):
    height, width, _ = drawn("балаларымыздан " * 40, "kk", [1] * 40).shape
    assert width < 1600 < height


def test_a_sentence_with_no_contour_is_refused(tmp_path):
    with pytest.raises(InvalidInputError, match="no intonation"):
        draw_contour(sentence("Hallo", "de"), tmp_path / "out.png")
