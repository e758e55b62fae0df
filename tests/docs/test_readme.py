import re

import httpx
import pytest

from tests.support.docs import runs


@pytest.mark.slow
@runs("README.md", "make serve")
def test_the_first_screen(reader):
    reader.variables["SONQOL_PORT"] = "0"
    with reader.start() as server:
        told = next(line for line in server.stdout if line.startswith("Sonqol is at"))
        assert httpx.get(re.search(r"http://[\d.:]+", told)[0] + "/healthz", timeout=60).is_success

    # The tests cannot run themselves, so make only says how it would run them.
    printed = reader.run(replace={"make serve": ":", "make test": "make -n test"})
    assert "어제 여동생을 만났어요." in printed
    assert "pytest" in printed
