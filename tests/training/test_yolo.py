"""The YOLO tracker, trained briefly on real clips and then served without torch."""

from pathlib import Path

import numpy as np
import pytest

from sonqol.service.engines import create_recognizer
from sonqol.settings import Settings
from tests.support.recordings import clips_in
from tests.support.training import Installation, write_manifest

pytestmark = pytest.mark.slow

WATCH_SOCKETS = """
import os, sys
def note(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        with open(os.environ["CONNECTIONS"], "a") as log:
            print(event, arguments, file=log)
        raise OSError("this test allows no connection")
sys.addaudithook(note)
"""


@pytest.fixture(scope="module")
def clips(data):
    """One signer's `ball` and `mother`. A minute of training can only learn these by heart."""
    everyone = clips_in(data / "video" / "american-words")
    signer = max({c["signer"] for c in everyone}, key=[c["signer"] for c in everyone].count)
    own = {clip["gloss"]: clip for clip in everyone if clip["signer"] == signer}
    return [own["ball"], own["mother"]]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("yolo")


@pytest.fixture(scope="module")
def manifest(clips, folder):
    return write_manifest(folder / "two.tsv", clips)


@pytest.fixture(scope="module")
def trained(clips, manifest, folder):
    # The default tracker may have to fetch its networks, which is not under watch here.
    Installation(folder / "home").run("pack", "build", "taught", manifest, "--words", "en")
    (folder / "sitecustomize.py").write_text(WATCH_SOCKETS)
    installation = Installation(
        folder / "home",
        PYTHONPATH=str(folder),
        CONNECTIONS=str(folder / "connections"),
        XDG_CONFIG_HOME=str(folder / "config"),
    )
    installation.train("yolo-hands", manifest, "hands", "--epochs", 120, "--size", 96)
    return installation


def test_it_finds_the_hands_and_the_signs_are_read(trained, clips):
    read = trained.translate("hands", [clip["file"] for clip in clips], "--tracker", "yolo")
    assert [signs[0]["words"] for signs in read] == [[clip["gloss"]] for clip in clips]
    yolo, default = (
        create_recognizer(Settings(home=trained.home, **options)).track(Path(clips[0]["file"]))
        for options in ({"tracker": "yolo"}, {})
    )
    assert not np.array_equal(yolo.hands, default.hands, equal_nan=True)


def test_onnx_agrees_with_torch(trained):
    assert trained.report("hands")["onnx_difference"] < 1e-4


def test_ultralytics_opens_no_connection_and_leaves_no_settings(trained, folder):
    assert not (folder / "connections").exists()
    assert not (folder / "config" / "Ultralytics").exists()


def test_a_checkpoint_gives_a_head_start_and_held_out_clips_are_scored(trained, clips, home):
    start = trained.home / "training" / "hands" / "yolo-hands.pt"
    rows = [clip | {"split": split} for clip in clips for split in ("train", "test")]
    manifest, installation = write_manifest(home.with_name("both.tsv"), rows), Installation(home)
    installation.train("yolo-hands", manifest, "on", "--epochs", 1, "--size", 96, "--start", start)
    report = installation.report("on")
    assert report["history"][0]["loss"] < trained.report("hands")["history"][0]["loss"] / 2
    assert report["labels"]["hand"]["f1"] > 0.6
    assert 0 < report["keypoint_error"] < 0.3


def test_a_file_that_is_no_checkpoint_is_refused(manifest, home, tmp_path):
    (tmp_path / "notes.pt").write_text("not a checkpoint")
    options = ["--size", 64, "--start", tmp_path / "notes.pt"]
    done = Installation(home).train("yolo-hands", manifest, "new", *options, status=1)
    assert "notes.pt is not an ultralytics .pt checkpoint" in done.stderr


def test_the_tracker_names_the_command_that_makes_its_model(clips, home):
    done = Installation(home).run("translate", "--tracker", "yolo", clips[0]["file"], status=1)
    assert "sonqol train yolo-hands" in done.stderr
