import os
import subprocess

import pytest

from sonqol.service.engines import create_recognizer
from sonqol.settings import Settings
from tests.support.tracks import signed, small_corpus
from tests.support.training import TRAINING


@pytest.mark.slow
def test_a_seed_gives_one_encoder_which_serves_without_torch(tmp_path):
    corpus = small_corpus(tmp_path / "corpus", signs=30)
    outs = [tmp_path / "first.onnx", tmp_path / "second.onnx"]
    for out in outs:
        options = ["--fps", "10", "--aspect", "1", "--epochs", "25", "--out", out]
        subprocess.run([TRAINING, "train", "encoder", corpus, *options], check=True)
    assert outs[0].read_bytes() == outs[1].read_bytes()
    assert os.fsencode(TRAINING.parents[2]) not in outs[0].read_bytes()

    words = ["어제", "여동생", "만나다"]
    reading = create_recognizer(Settings(encoder=str(outs[0]))).read([signed(*words)], "korean")
    assert [sign.words[0] for sign in reading.signs] == words
