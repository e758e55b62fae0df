import pytest

from tests.support.docs import runs
from tests.support.kcisa import KEY, Portal
from tests.support.service import render_video


@pytest.mark.slow
@runs("korean-dictionary.md", "import-kcisa")
def test_the_dictionary_is_imported_from_a_stand_in_and_used(reader):
    reader.film("video.mp4", "어제")
    reader.variables |= {"SONQOL_KCISA_KEY": KEY, "no_proxy": "*"}
    with Portal() as portal:
        portal.add("어제,어저께", render_video("어제"))
        portal.add("동생", render_video("여동생"))
        unattended = f"import-kcisa --accept-terms --api {portal.url}"
        printed = reader.run(replace={"import-kcisa": unattended})
    assert "Imported korean: 2 signs" in printed
    assert "어제" in printed
