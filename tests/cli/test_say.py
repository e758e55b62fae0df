import io
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import av
import pytest

from tests.support.llm_server import ScriptedServer, answer


@pytest.fixture
def say(sonqol, monkeypatch):
    def run(*arguments, typed=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        return sonqol("say", *arguments)

    return run


def test_korean_and_kazakh(say):
    assert say("--to", "ko", "어제", "여동생", "만나다").out == "어제 여동생을 만났어요.\n"
    assert say("--to", "kk", "БАЛАЛАР ЖАРЫҚ БӨЛМЕ ОТЫРУ").out == "Балалар жарық бөлмеде отыр.\n"


def test_json(say):
    options = ["--mood", "question", "--style", "formal", "--possessor", "your", "--not", "--json"]
    (fields,) = say("--to", "ko", *options, "동생", "오다").lines

    assert "".join(ElementTree.fromstring(fields.pop("ssml")).itertext()) == fields["sentence"]
    assert " ".join(token["text"] for token in fields["tokens"]) == fields["sentence"]
    assert [token["sources"] for token in fields["tokens"]][1::2] == [[0], [1]]
    assert fields == fields | {
        "sentence": "당신의 동생이 안 옵니까?",
        "language": "ko",
        "mood": "question",
        "writer": "rules",
        "assumed": [{"feature": "tense", "value": "present", "word": "옵니까"}],
    }


def test_a_sign_may_start_with_a_hyphen_but_a_mistyped_option_is_refused(say):
    assert say("--to", "ko", "가다", "-ㅂ니까").out == "가요?\n"
    assert say("--to", "ko", "--tens", "past", "가다").status == 2


def test_bare_words_are_marked_as_such(say):
    result = say("--to", "uk", "я", "пити")
    assert result.out == "я пити\n"
    assert "bare words" in result.err


LINES = "\ufeff밥 먹다\r\n\r\n/\r\n".encode() + "학교".encode("cp949") + "\n자다".encode()


def test_a_line_out_for_each_line_in(say):
    result = say("--to", "ko", typed=LINES)

    assert result.out.split("\n") == ["밥을 먹어요.", "", "", "", "자요.", ""]
    assert "Line 3" in result.err
    assert "Line 4: This is not UTF-8" in result.err
    assert result.status == 1


def test_each_line_is_json_with_json(say):
    lines = say("--to", "ko", "--json", typed=LINES).lines
    assert [line.get("sentence") for line in lines] == ["밥을 먹어요.", "", None, None, "자요."]
    assert "UTF-8" in lines[3]["error"]


def test_each_line_is_answered_before_the_next_is_read():
    command = [Path(sys.executable).with_name("sonqol"), "say", "--to", "en"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        print("hello there", file=process.stdin, flush=True)
        assert process.stdout.readline() == "hello there\n"


def test_voice_and_contour(say):
    say("--to", "ko", "--voice", "out.ogg", "--contour", "out.png", "밥", "먹다")

    with av.open("out.ogg") as container:
        assert container.streams.audio[0].codec_context.name == "opus"
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")


def test_a_repeated_note_is_the_kept_one(say, home):
    say("--to", "kk", "--voice", "first.ogg", "мен келу")
    (kept,) = (home / "spoken").iterdir()
    kept.write_bytes(b"kept")
    say("--to", "kk", "--voice", "second.ogg", "мен келу")
    assert Path("second.ogg").read_bytes() == b"kept"


@pytest.mark.parametrize("option", ["--voice", "--contour"])
def test_a_file_that_cannot_be_saved_is_named(say, option):
    result = say("--to", "ko", option, "missing/out", "가다")
    assert (result.status, result.err) == (1, "missing/out: No such file or directory.\n")


def test_translation(say, monkeypatch):
    replies = ["밥을 먹어요.", "I am eating.", "식사 중이에요."]
    with ScriptedServer([answer(sentence=reply) for reply in replies]) as llm:
        for name, value in llm.environment().items():
            monkeypatch.setenv(name, value)
        (fields,) = say("--from", "ko", "--to", "en", "--json", "밥", "먹다").lines

    assert [fields[name] for name in ("original", "sentence", "back_translation")] == replies


def test_translation_says_what_it_needs(say):
    assert "SONQOL_LLM_MODEL" in say("--from", "ko", "--to", "en", "가다").err


def test_a_missing_voice_is_reported_with_its_cause(say, tmp_path, monkeypatch):
    monkeypatch.setenv("SONQOL_CACHE", str(tmp_path / "cache"))
    (tmp_path / "cache/speech").mkdir(parents=True)
    (tmp_path / "cache/speech/supertonic-3.attempt").write_text("the hub answered HTTP 404")
    result = say("--to", "ko", "--voice", "out.ogg", "가다")
    assert result.status == 0
    assert "fallback voice" in result.err
    assert "HTTP 404" in result.err


def test_json_has_the_text_as_the_voice_reads_it(sonqol):
    (line,) = sonqol("say", "--to", "ko", "약", "2", "알", "먹다", "--json").lines
    assert "2알" in line["sentence"]
    assert "두 알" in line["spoken"]
