"""A median for the many small arrays here, on which `np.median` spends its time checking."""

import numpy as np

from sonqol.recognition.track import Floats


def median(values: Floats, axis: int) -> Floats:
    """Of finite values."""
    ordered, count = np.sort(values, axis), values.shape[axis]
    return np.asarray((ordered.take((count - 1) // 2, axis) + ordered.take(count // 2, axis)) / 2)
