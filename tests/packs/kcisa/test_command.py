import json
import os
import pty
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from typer.testing import CliRunner

from sonqol.cli.main import app
from sonqol.packs.bundled import load_bundled
from sonqol.rendering.words import draw_words
from tests.support.kcisa import KEY

SONQOL = str(Path(sys.executable).with_name("sonqol"))


def command(portal, *options):
    return [SONQOL, "pack", "import-kcisa", "--api", portal.url, *options]


@pytest.mark.parametrize(
    ("options", "cause"), [([], "--accept-terms"), (["--accept-terms"], "SONQOL_KCISA_KEY")]
)
def test_the_terms_come_first_and_nothing_is_fetched_unasked(portal, options, cause):
    result = CliRunner().invoke(app, command(portal, *options)[1:])
    assert "CC BY-NC-ND 2.0 KR" in result.stderr
    assert cause in str(result.exception)
    assert portal.requests == []


def test_the_command_reports_signs_progress_and_skips(portal, clip):
    portal.add("어제,어저께", clip("어제"))
    portal.add("없음")
    arguments = command(portal, "--accept-terms")[1:]
    result = CliRunner().invoke(app, arguments, env={"SONQOL_KCISA_KEY": KEY})
    assert result.stdout == "Imported korean: 1 signs, 1 examples, 1 skipped.\n"
    assert "0 of 1 videos" in result.stderr
    assert "Skipped “없음”" in result.stderr


@pytest.mark.slow
def test_a_terminal_asks_for_the_key_without_showing_it(portal):
    ours, theirs = pty.openpty()
    ends = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    with subprocess.Popen(command(portal), start_new_session=True, **ends):
        os.close(theirs)
        screen = b""
        for prompt, typed in ((b"[y/N]", "y"), (b"(not shown):", KEY), (b"list is empty", None)):
            while prompt not in screen:
                screen += os.read(ours, 4096)
            if typed:
                time.sleep(1)  # The prompt is printed just before the echo is switched off.
                os.write(ours, f"{typed}\n".encode())
    os.close(ours)
    assert portal.queries()[0]["serviceKey"] == [KEY]
    assert KEY.encode() not in screen


@pytest.mark.slow
def test_an_interrupted_import_ends_with_the_same_pack(portal, data, tmp_path, monkeypatch):
    monkeypatch.setenv("SONQOL_KCISA_KEY", KEY)
    folder = data / "video" / "korean-words"
    titles = ["서울,서울시", "또,다시", "나이,연령", "연령,나이", "날,해", "저녁"]
    paths = [
        portal.add(title, (folder / f"{number:03}.mp4").read_bytes())
        for number, title in enumerate(titles, 1)
    ]

    def start(name):
        environment = os.environ | {"SONQOL_HOME": str(tmp_path / name)}
        return subprocess.Popen(command(portal, "--accept-terms"), env=environment)

    assert start("whole").wait() == 0
    portal.requests.clear()
    for path, stop, status in ((paths[2], signal.SIGINT, 130), (paths[4], signal.SIGKILL, -9)):
        reached = threading.Event()
        portal.script(path, lambda _, reached=reached: reached.set())
        process = start("broken")
        assert reached.wait(180)
        process.send_signal(stop)
        assert process.wait() == status
        assert not (tmp_path / "broken" / "packs" / "korean@kcisa.sonqol").exists()
    assert start("broken").wait() == 0

    whole, broken = (
        tmp_path / name / "packs" / "korean@kcisa.sonqol" for name in ("whole", "broken")
    )
    assert broken.read_bytes() == whole.read_bytes()
    assert [portal.downloads().count(path) for path in paths[:2]] == [1, 1]
    assert list(tmp_path.rglob("*.mp4")) == []


@pytest.mark.slow
def test_translate_then_uses_the_dictionary(portal, run, clip, tmp_path):
    titles = ["어제,어저께,작일", "여동생,누이동생", "만나다,상봉"]
    words = ["어제", "여동생", "만나다"]
    for title, word in zip(titles, words, strict=True):
        portal.add(title, clip(word))
    run()
    draw_words(load_bundled("korean"), words, video := tmp_path / "message.mp4")
    result = CliRunner().invoke(app, ["translate", str(video), "--to", "ko", "--json"])
    answer = json.loads(result.stdout)
    assert {"작일", "상봉"} <= {word for sign in answer["signs"] for word in sign["words"]}
    assert answer["sentence"] == "어제 여동생을 만났어요."
