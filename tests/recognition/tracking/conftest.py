import pytest

from sonqol.packs.bundled import load_bundled
from sonqol.rendering import draw_video
from tests.support.tracking import tracker


@pytest.fixture(scope="session")
def signing(tmp_path_factory):
    """A two-handed sign by the drawn signer."""
    out = tmp_path_factory.mktemp("signing") / "signing.mp4"
    draw_video([load_bundled("korean").find("만나다").examples[0].sign()], out, size=360)
    return out


@pytest.fixture(scope="session")
def truth(signing):
    return tracker().track(signing)
