"""Takes out of a network the channels that its training left with no weights.

They are over half of the hand network's last blocks, and a tenth of its time.
"""

from typing import Any

import numpy as np

_NOTHING = 1e-5
_VECTOR_LANES = 32
"""Channels are computed in groups of this many, so only whole groups are dropped."""


def drop_dead_channels(model: Any, operations: Any) -> None:
    """From each block that widens, filters and narrows. `operations` is OpenVINO's opset."""
    for filtering in model.get_ordered_ops():
        if filtering.get_type_name() != "GroupConvolution":
            continue
        widening, narrowing = _before(filtering), _after(_after(_after(filtering)))
        if {widening.get_type_name(), narrowing.get_type_name()} != {"Convolution"}:
            continue
        reach = np.abs(_stored(narrowing.input_value(1).get_node())).max(axis=(0, 2, 3))
        dead = np.flatnonzero(reach < _NOTHING)
        live = np.delete(np.arange(len(reach)), dead[len(dead) % _VECTOR_LANES :])
        if len(live) < len(reach):
            weights = [(widening.input(1), 0), (filtering.input(1), 0), (narrowing.input(1), 1)]
            biases = [(_after(layer).input(1), 1) for layer in (widening, filtering)]
            for port, axis in weights + biases:
                kept = operations.gather(port.get_source_output(), live, axis)
                port.replace_source_output(kept.output(0))
    model.validate_nodes_and_infer_types()


def _before(layer: Any) -> Any:
    """The layer whose bias and activation lead into this one."""
    for _ in range(3):
        layer = layer.input_value(0).get_node()
    return layer


def _after(node: Any) -> Any:
    return next(iter(node.output(0).get_target_inputs())).get_node()


def _stored(weights: Any) -> Any:
    """The file's 16-bit values, before their conversion."""
    return weights.input_value(0).get_node().get_data()
