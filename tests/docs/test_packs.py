import pytest

from tests.support.docs import runs
from tests.support.service import render_video
from tests.support.slovo import write_archive

EXEMPT = {("packs.md", "rebuild-shipped"): "rewrites the packs in the checkout"}


@pytest.mark.slow
@runs("packs.md", "sonqol teach korean")
def test_teaching_a_sign(reader):
    assert "어저께" in reader.run()


@pytest.mark.slow
@runs("packs.md", "sonqol pack build")
def test_building_and_moving_a_pack(reader, home):
    assert reader.run().rstrip().lower().endswith("cow")
    assert {path.stem for path in (home / "packs").glob("*.sonqol")} == {"mine", "copy"}


@pytest.mark.slow
@runs("packs.md", "import-slovo")
def test_importing_slovo(reader):
    write_archive(
        reader.directory / "slovo.zip", [("билет", render_video("билет", pack="russian"))]
    )
    assert "Imported russian: 1 signs" in reader.run()
