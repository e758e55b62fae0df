"""korean.md, kazakh.md, llm.md and voice.md."""

import json
import re

import pytest

from sonqol.generation import SentenceWriter
from sonqol.generation.typed import parse_line
from tests.support.docs import PAGES, runs
from tests.support.llm_server import ScriptedServer, answer

EXEMPT = {("voice.md", "benchmarks.speech"): "downloads a voice, and analyses pitch for minutes"}


@pytest.mark.parametrize(
    ("page", "language"), [("korean.md", "ko"), ("kazakh.md", "kk"), ("russian.md", "ru")]
)
def test_the_table_of_examples_shows_what_the_rules_write(page, language):
    table = re.search(r"\| Sentence \|\n.*\n((?:\|.*\n)+)", PAGES[page].read_text("utf-8"))[1]
    for row in table.splitlines():
        *_, glosses, sentence = row.strip("| ").split(" | ")
        assert SentenceWriter().write(parse_line(glosses), language).text == sentence


@pytest.mark.slow
@runs("korean.md", "$ sonqol say")
def test_korean(reader):
    reader.run()


@pytest.mark.slow
@runs("kazakh.md", "$ sonqol say", ">>> ")
def test_kazakh(reader):
    reader.run("$ sonqol say")
    reader.run(">>> ")


@pytest.mark.slow
@runs("kazakh.md", "benchmarks.kazakh")
def test_the_kazakh_figures_are_those_that_the_benchmark_prints(reader, data):
    figures = re.findall(r"\d+\.\d%", reader.run())
    assert len(figures) == 9
    assert set(figures) <= set(re.findall(r"\d+\.\d%", PAGES["kazakh.md"].read_text("utf-8")))


@pytest.mark.slow
@runs("llm.md", "sonqol say")
def test_an_llm_writes_and_translates(reader):
    korean, english = "우리는 농인을 돕고 싶어요.", "I did not go to school yesterday."
    met, translated = "어제 여동생을 만났어요.", "I met my younger sister yesterday."
    replies = [answer(sentence=text) for text in (korean, english, met, translated, met)]
    with ScriptedServer(replies) as llm:
        reader.variables |= llm.environment()
        fields, *others = reader.run().splitlines()
    assert json.loads(fields)["writer"] == "llm"
    assert others == [english, translated]


@pytest.mark.slow
@runs("voice.md", "sonqol say")
def test_voice_notes_and_a_contour(reader, home):
    reader.film("video.mp4")
    assert reader.run().splitlines() == ["Балалар бөлмеде отыр.", "어제 여동생을 만났어요."]
    assert (reader.directory / "pitch.png").exists()
    kept = [note.read_bytes() for note in (home / "spoken").iterdir()]
    assert len(kept) == 2
    assert (reader.directory / "note.ogg").read_bytes() in kept
