"""easy_sign's S3D network, as an encoder of spans and as a classifier of its embeddings."""

import hashlib
import io
import json
import os
import threading
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sonqol.domain.errors import SetupError
from sonqol.files import write_atomically
from sonqol.inference.parallel import MOST_THREADS
from sonqol.inference.runtime import Network, load_backbone, read_linear_head
from sonqol.recognition.segmentation.tiling import Span
from sonqol.recognition.track import Floats, Track
from sonqol.recognition.video_model.channel import EMBEDDING_SIZE
from sonqol.recognition.video_model.download import FILES, LABELS_FILE, NETWORK_FILE

DATA_DIRECTORY = Path(__file__).with_name("data")
ACTIVATION_RANGES_PATH = DATA_DIRECTORY / "activation-ranges.json"


@dataclass(frozen=True, eq=False)
class LabelScores:
    """The classifier's output for one span."""

    labels: Sequence[str]
    indexes: Mapping[str, int]
    logits: Floats

    def sum_logits(self, labels: Sequence[str]) -> float:
        """The logit of any of `labels`. It is -inf if the model has none of them."""
        indexes = [self.indexes[label] for label in labels if label in self.indexes]
        return float(np.logaddexp.reduce(self.logits[indexes]))


class VideoModel:
    """Threads take turns, so one compiled network bounds the memory. It uses several cores."""

    def __init__(self, directory: Path, thread_count: int | None = None) -> None:
        self.network_path = directory / NETWORK_FILE
        self.embedding_cache: Path | None = None
        """A directory that keeps embeddings by video content, for recordings that are reread."""
        self._thread_count = thread_count or min(os.process_cpu_count() or 1, MOST_THREADS)
        self._lock = threading.Lock()
        try:
            lines = (directory / LABELS_FILE).read_text("utf-8-sig").splitlines()
            self._head = read_linear_head(self.network_path)
        except (OSError, RuntimeError, ValueError) as error:
            raise SetupError(
                f"SONQOL_VIDEO_MODEL: {directory} must hold a readable {NETWORK_FILE} and"
                f" {LABELS_FILE}. Copy them from ai-forever/easy_sign, or set it to off."
            ) from error
        labels = (line.partition("\t")[2].strip() for line in lines if line.strip())
        self.labels = tuple(unicodedata.normalize("NFC", label) for label in labels)
        self._label_indexes = {label: index for index, label in enumerate(self.labels)}
        if self._head.weights.shape != (len(self.labels), EMBEDDING_SIZE):
            raise SetupError(
                f"SONQOL_VIDEO_MODEL: the last layer of {NETWORK_FILE} has the shape"
                f" {self._head.weights.shape}, and {LABELS_FILE} needs"
                f" {(len(self.labels), EMBEDDING_SIZE)}."
            )

    def classify_embedding(self, embedding: Floats) -> LabelScores:
        """The last layer is linear, so a stored embedding gives the network's own logits."""
        logits = self._head.weights @ embedding + self._head.biases
        return LabelScores(self.labels, self._label_indexes, logits)

    def embed_clip(self, clip: NDArray[np.uint8]) -> Floats:
        """`[time steps, EMBEDDING_SIZE]` for `[frames, height, width, 3]` RGB pixels."""
        with self._lock:
            (features,) = self._backbone(clip.transpose(3, 0, 1, 2)[None], 1 / 255)
        return features.reshape(EMBEDDING_SIZE, -1).T

    def embed_spans(
        self,
        video: Path,
        track: Track,
        spans: Sequence[Span],
        on_progress: Callable[[], None] = lambda: None,
    ) -> dict[Span, Floats]:
        """`track` holds the landmarks of `video`, which locate the crop."""
        from sonqol.recognition.video_model.clips import plan_clips, read_clips

        paths = self._get_cache_paths(video, spans)
        embeddings = {span: np.load(path) for span, path in paths.items() if path.exists()}
        if missing := [span for span in dict.fromkeys(spans) if span not in embeddings]:
            for index, clip in read_clips(video, plan_clips(track, missing)):
                span = missing[index]
                embeddings[span] = self.embed_clip(clip)
                if span in paths:
                    np.save(stream := io.BytesIO(), embeddings[span])
                    write_atomically(paths[span], stream.getvalue())
                on_progress()
        return {span: steps.mean(axis=0) for span, steps in embeddings.items()}

    @cached_property
    def _backbone(self) -> Network:
        """The activation ranges were measured on the pinned file. Any other runs in floats."""
        checksum = hashlib.sha256(self.network_path.read_bytes()).hexdigest()
        is_pinned = checksum == FILES[NETWORK_FILE][1]
        ranges = json.loads(ACTIVATION_RANGES_PATH.read_bytes()) if is_pinned else {}
        return load_backbone(self.network_path, ranges, self._thread_count)

    def _get_cache_paths(self, video: Path, spans: Sequence[Span]) -> dict[Span, Path]:
        if self.embedding_cache is None:
            return {}
        with video.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        return {
            (start, end): self.embedding_cache / f"{digest}-{start:.2f}-{end:.2f}.npy"
            for start, end in spans
        }
