"""The rules were fitted to these lists, so this guards against regressions and measures nothing."""

from pathlib import Path

import pytest

from tests.support.sign_order import score_lists

DATA_DIRECTORY = Path(__file__).parents[3] / "benchmarks" / "data"


@pytest.mark.parametrize(
    ("name", "language", "minimum_share"), [("kazakh", "kk", 0.88), ("russian", "ru", 0.86)]
)
def test_development_lists(name, language, minimum_share):
    score = score_lists(DATA_DIRECTORY.glob(f"{name}-development-*.tsv"), language)
    assert score.first_count >= minimum_share * score.row_count > 0
