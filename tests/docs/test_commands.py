import json

import pytest

from tests.support.docs import runs


@pytest.mark.slow
@runs("commands.md", "sonqol demo --keep")
def test_translating_the_drawn_videos(reader):
    *_, korean, kazakh = reader.run().splitlines()
    assert korean == "어제 여동생을 만났어요."
    assert json.loads(kazakh)["sentence"] == "Анам билет сатып алды."
    assert (reader.directory / "note.ogg").read_bytes().startswith(b"OggS")


@pytest.mark.slow
@runs("commands.md", "sonqol say")
def test_saying_typed_glosses(reader):
    korean, kazakh, *formal = reader.run().splitlines()
    assert korean == "우리는 농인을 돕고 싶어요."
    assert json.loads(kazakh)["mood"] == "question"
    assert formal == ["어제 여동생을 만났습니다.", "저는 학교에 갑니다."]
