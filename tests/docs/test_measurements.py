import pytest

from tests.support.docs import CHECKOUT, runs

EXEMPT = {("measurements.md", "make bench"): "takes a quarter of an hour; one part of it runs here"}


@pytest.mark.slow
@runs("measurements.md", "--through library")
def test_one_part_is_timed(reader):
    reader.variables["PYTHONPATH"] = str(CHECKOUT)
    assert "| Kazakh, 200 signs |" in reader.run()
