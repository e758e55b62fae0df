"""The baseline: easy_sign's network as published, in 32-bit floats, at its best crop."""

import hashlib
from functools import cached_property
from pathlib import Path

import numpy as np

from sonqol.inference.runtime import load_network
from sonqol.recognition.video_model.clips import plan_clips, read_clips
from sonqol.recognition.video_model.download import NETWORK_FILE


class EasySign:
    """It gets our span and our crop, which read more than its own app's whole picture."""

    def __init__(self, directory: Path, cache_directory: Path) -> None:
        self._path = directory / NETWORK_FILE
        self._cache_directory = cache_directory

    @cached_property
    def _network(self):
        return load_network(self._path, self._cache_directory, exact=True)

    def compute_logits(self, video, example):
        requests = plan_clips(example.track, [(example.start, example.end)])
        ((_, clip),) = read_clips(video, requests)
        return self._network(clip.transpose(3, 0, 1, 2)[None], 1 / 255)[0][0]

    def get_logits(self, video, example):
        """`compute_logits`, cached by the video's content and the span."""
        digest = hashlib.sha256(video.read_bytes()).hexdigest()
        path = self._cache_directory / f"{digest}-{example.start:.2f}-{example.end:.2f}.npy"
        if not path.exists():
            logits = self.compute_logits(video, example)
            self._cache_directory.mkdir(parents=True, exist_ok=True)
            np.save(path, logits)
        return np.load(path)
