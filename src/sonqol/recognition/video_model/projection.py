"""Maps video embeddings to unit vectors that depend on the sign, and little on the scene."""

from functools import cache
from pathlib import Path

import numpy as np

from sonqol.recognition.matching.encoder import unit
from sonqol.recognition.track import Floats

MEAN_PATH = Path(__file__).with_name("data") / "embedding-mean.npy"
"""The mean of `compress_embeddings` over many signs and signers."""


def compress_embeddings(embeddings: Floats) -> Floats:
    """The square root keeps a few strong channels from deciding a similarity."""
    return np.sqrt(embeddings.clip(0))


def project_embeddings(embeddings: Floats) -> Floats:
    return unit(compress_embeddings(embeddings) - _load_mean())


@cache
def _load_mean() -> Floats:
    return np.asarray(np.load(MEAN_PATH), np.float32)
