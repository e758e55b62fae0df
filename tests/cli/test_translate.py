import signal
import subprocess

import av
import ffmpeg
import pytest

from sonqol.domain.errors import VideoError, VideoProblem
from sonqol.inference import parallel
from sonqol.packs.bundled import BUNDLED_PACKS, load_bundled
from sonqol.packs.importers.bundled import read_sign_table, split_cell
from sonqol.rendering.words import draw_words
from sonqol.service.translator import Translator
from tests.support.command import words_of
from tests.support.recordings import clips_of
from tests.support.service import SONQOL
from tests.support.videos import encode, generate, join

WORDS = ["어제", "여동생", "만나다"]


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    video = tmp_path_factory.mktemp("drawn") / "sentence.mp4"
    draw_words(load_bundled("korean"), WORDS, video)
    return video


def test_the_demo_reads_both_drawn_sentences_back(sonqol):
    result = sonqol("demo")
    assert result.status == 0
    assert "signer is drawn" in result.out
    assert "어제 여동생을 만났어요." in result.out
    assert "Анам билет сатып алды." in result.out


def test_json_has_a_line_for_each_video_and_a_failure_stops_nothing(sonqol, drawn, tmp_path):
    nobody = generate(tmp_path / "nobody.mp4")
    result = sonqol("translate", "./missing.mp4", drawn, nobody, "--json")
    missing, good, empty = result.lines
    assert result.status == 1
    assert missing.keys() == empty.keys() == {"video", "error"}
    assert missing["video"] == "./missing.mp4"
    assert (good["pack"], good["language"], good["mood"]) == ("korean", "ko", "statement")
    assert (words_of(good), good["sentence"]) == (WORDS, "어제 여동생을 만났어요.")
    assert good["ssml"].startswith("<speak")
    assert good["signs"][0].keys() == {
        "sign_id",
        "notation_only",
        "start",
        "end",
        "words",
        "confidence",
        "known",
        "alternatives",
    }


def test_only_the_sentence_goes_to_standard_output_and_it_can_be_spoken(sonqol, drawn):
    result = sonqol("translate", drawn, "--to", "ko", "--voice", "note.ogg")
    assert result.out == "어제 여동생을 만났어요.\n"
    assert "여동생" in result.err
    with av.open("note.ogg") as note:
        assert note.streams.audio[0].codec_context.name == "opus"


def test_another_language_without_an_llm_gives_the_original_and_says_so(sonqol, drawn):
    result = sonqol("translate", drawn, "--pack", "korean", "--to", "kk", "--json")
    assert result.lines[0]["language"] == "ko"
    assert "SONQOL_LLM_MODEL" in result.err


def test_a_missing_pack_is_refused_before_any_video_is_read(sonqol):
    result = sonqol("translate", "missing.mp4", "--pack", "nope")
    assert (result.status, result.out) == (1, "")
    assert "no pack 'nope'" in result.err


def test_many_videos_on_several_cores_are_read_as_one_by_one(drawn, tmp_path, monkeypatch):
    monkeypatch.setattr(parallel.os, "process_cpu_count", lambda: 2)
    word = tmp_path / "word.mp4"
    draw_words(load_bundled("korean"), ["감사"], word)
    translator = Translator("korean")
    first, missing, *others = translator.translate_all([drawn, "missing.mp4", word, str(word)])
    assert isinstance(missing, VideoError)
    assert missing.problem is VideoProblem.MISSING
    assert first.sentence.text == "어제 여동생을 만났어요."
    assert others == [translator.translate(word)] * 2


@pytest.mark.slow
def test_ctrl_c_does_not_wait_for_the_videos_in_hand(drawn, tmp_path):
    long = encode(ffmpeg.input(str(drawn), stream_loop=20), tmp_path / "long.mp4", vcodec="copy")
    command = [SONQOL, "translate", "--pack", "korean", drawn, *[long] * 40]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, encoding="utf-8") as process:
        assert "만났어요" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=10)
    assert (process.returncode, out) == (130, "")
    assert "Traceback" not in err


@pytest.mark.parametrize(
    ("folder", "pack", "labels", "sentence"),
    [
        ("korean-words", "korean", WORDS, "어제 여동생을 만났어요."),
        ("russian-words", "kazakh", ["отец", "билет", "купить"], "Әкем билет сатып алды."),
    ],
)
def test_three_real_clips_joined_give_their_signs_and_a_sentence(
    sonqol, data, tmp_path, folder, pack, labels, sentence
):
    """A smoke test: these are the packs' own examples."""
    video = join(clips_of(data / "video" / folder, *labels), tmp_path / "v.mp4")
    (line,) = sonqol("translate", video, "--pack", pack, "--json").lines
    inventory, language = BUNDLED_PACKS[pack]
    rows = {label: row for row in read_sign_table(inventory) for label in split_cell(row, "labels")}
    assert words_of(line) == [rows[label][language].split("/")[0] for label in labels]
    assert line["sentence"] == sentence
