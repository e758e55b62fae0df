"""training.md and recipes.md. A few epochs on drawn clips show the commands, not the accuracy."""

import json

import pytest

from tests.support.docs import runs

EXEMPT = {
    ("recipes.md", "benchmarks.recipes"): "trains 36 networks",
    ("recipes.md", "benchmarks.yolo"): "trains for minutes, and installs stock MediaPipe",
}


def film_clips(reader):
    reader.film("video.mp4", "어제")
    reader.film("other.mp4", "여동생")
    manifest = "file\tgloss\nvideo.mp4\t어제\nother.mp4\t여동생\n"
    (reader.directory / "clips.tsv").write_text(manifest, "utf-8")


@pytest.mark.slow
@runs("training.md", "train lstm-augmented")
def test_training_a_recogniser(reader):
    film_clips(reader)
    printed = reader.run(replace={"--words ko": "--words ko --epochs 5"})
    assert "어제" in printed.splitlines()[-1]


@pytest.mark.slow
@runs("training.md", "train yolo-hands")
def test_training_the_tracker(reader):
    film_clips(reader)
    briefly = {
        "--words ko": "--words ko --epochs 1 --size 64",
        "--tracker yolo": "--tracker yolo --json || test $? = 1",
    }
    # After one epoch it finds no hands, which shows that it is the tracker in use.
    assert "hands" in json.loads(reader.run(replace=briefly).splitlines()[-1])["error"]
