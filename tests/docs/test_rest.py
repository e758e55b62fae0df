import av
import pytest

from tests.support.docs import runs
from tests.support.service import serve  # noqa: F401

CURL = ["key create alice", "-X PATCH", "api /v1/sentences", "word=rainbow"]


@pytest.mark.slow
@runs("rest.md", *CURL, "import httpx")
def test_the_examples_give_what_the_page_says(reader, serve):  # noqa: F811
    server = serve()
    here = {"http://127.0.0.1:8000": server.url}
    reader.film("rainbow.mp4", "서울")
    printed = reader.run(*CURL, replace=here)
    assert '"sentence":"어제 여동생을 만났어요."' in printed
    assert "어제 친구를 만났어요?\nМен хат жаздым.\n" in printed
    assert '"taught":{"pack":"korean","word":"rainbow"' in printed
    with av.open(reader.directory / "voice.ogg") as voice:
        assert voice.streams.audio[0].codec.name == "opus"

    reader.variables["KEY"] = server.command("key", "create", "alice").strip()
    printed = reader.run("import httpx", replace=here)
    assert printed == "어제 여동생을 만났어요.\n['example.mp4', 'example.mp4']\n"
