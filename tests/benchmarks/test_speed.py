import subprocess
import sys
from functools import partial

import pytest

from benchmarks.speed.checks import WrongAnswerError, mostly
from benchmarks.speed.interfaces.base import Interface
from benchmarks.speed.meter import measure
from benchmarks.speed.report import put_on_page
from benchmarks.speed.run import Run

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the meter reads /proc")

WORK = """
import time
held = b"x" * (200 << 20)
while time.process_time() < 0.4: pass
time.sleep(0.3)
"""


def test_results_replace_only_the_earlier_ones_on_a_page(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("Before\n<!-- results begin -->\nstale\n<!-- results end -->\nAfter\n")
    put_on_page(page, "new")
    assert (
        page.read_text() == "Before\n<!-- results begin -->\n\nnew\n\n<!-- results end -->\nAfter\n"
    )


@on_linux
def test_the_meter_counts_a_grandchild():
    command = ["sh", "-c", '"$0" -c "$1"; true', sys.executable, WORK]
    _, cost = measure(partial(subprocess.run, command, check=True))
    assert 0.4 <= cost.cpu_s < 0.8
    assert 200 < cost.peak_mb < 300


@on_linux
def test_a_wrong_answer_gets_no_time_and_the_next_interface_goes_on(tmp_path):
    class Wrong(Interface):
        name, option, words = "Wrong", "library", ["b"]

    class Right(Interface):
        name, option, words = "Right", "library", ["a"]

    def time(interface):
        cost = interface.time(lambda: interface.words, partial(mostly, expected=["a"]))
        run.table.put("case", interface.name, cost)

    run = Run(tmp_path, tmp_path, tmp_path, ["library"], quick=True)
    run.through([Wrong, Right], time)
    assert list(run.table.rows["case"]) == ["Right"]
    assert run.failed
    assert "Failed: Wrong" in str(run.table)


@pytest.mark.parametrize("found", ["", "a", "d c b a", "a b c d x x x x x"])
def test_too_few_disordered_or_invented_words_are_no_reading(found):
    with pytest.raises(WrongAnswerError):
        mostly(found.split(), ["a", "b", "c", "d"])


def test_a_stray_word_does_not_spoil_sentences_that_recur():
    mostly(list("axbcaxbcaxbcabc"), list("abcabcabcabc"))
