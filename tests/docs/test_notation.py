import pytest

from tests.support.docs import runs

EXEMPT = {("notation.md", "benchmarks.notation"): "tracks 99 recordings"}


@pytest.mark.slow
@runs("notation.md", "sonqol pack preview")
def test_previewing_and_importing_notation(reader):
    output = reader.run()
    assert "Built club: 3 signs, 12 examples" in output
    assert "Imported 3 signs" in output
    assert (reader.directory / "sheet.png").read_bytes().startswith(b"\x89PNG")
