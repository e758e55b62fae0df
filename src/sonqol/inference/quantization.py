"""Makes the convolutions of a ReLU network compute in 8-bit integers.

`operations` is OpenVINO's opset throughout.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

_ACTIVATION_LEVELS = 256
_MAX_WEIGHT = 127


def find_activations(model: Any) -> dict[str, Any]:
    """For the input and each ReLU, by node name, the output whose maximum sets its range.

    The branches of a concatenation share one range, so that it can stay in integers.
    """
    activations = {}
    for node in model.get_ordered_ops():
        if node.get_type_name() in ("Parameter", "Relu"):
            consumer = next(iter(node.output(0).get_target_inputs())).get_node()
            measured = consumer if consumer.get_type_name() == "Concat" else node
            activations[node.get_friendly_name()] = measured.output(0)
    return activations


def quantize_network(model: Any, operations: Any, activation_ranges: Mapping[str, float]) -> None:
    """Quantize the nodes named in `activation_ranges`, and the convolutions that read them."""
    quantized_names: set[str] = set()
    for node in model.get_ordered_ops():
        name, node_type = node.get_friendly_name(), node.get_type_name()
        sources = {value.get_node().get_friendly_name() for value in node.input_values()}
        if name in activation_ranges:
            quantized_names |= {name, _quantize_output(node, activation_ranges[name], operations)}
        elif sources & quantized_names and node_type in ("MaxPool", "Concat"):
            quantized_names.add(name)
        elif sources & quantized_names and node_type == "Convolution":
            _quantize_weights(node.input(1), operations)
    model.validate_nodes_and_infer_types()


def round_kernels(weights: NDArray[np.float32]) -> NDArray[np.int8]:
    """Round `[outputs, inputs, *kernel]` so that each kernel's sum moves by at most 0.5.

    Neighbouring activations are similar, so the error of the sum dominates the output error.
    """
    exact = weights.reshape(*weights.shape[:2], -1)
    rounded = np.rint(exact)
    deficits = np.rint(np.einsum("oik->oi", exact - rounded))
    kernels = np.nonzero(deficits)
    errors, steps = exact[kernels] - rounded[kernels], deficits[kernels][:, None]
    ranks = np.argsort(np.argsort(-errors * np.sign(steps), axis=-1), axis=-1)
    rounded[kernels] += np.sign(steps) * (ranks < np.abs(steps))
    return rounded.clip(-_MAX_WEIGHT, _MAX_WEIGHT).reshape(weights.shape).astype(np.int8)


def _quantize_output(node: Any, activation_range: float, operations: Any) -> str:
    """Insert a quantizer after `node`, and return the quantizer's name."""
    ports = node.output(0).get_target_inputs()
    low, high = np.float32(0), np.float32(activation_range)
    quantizer = operations.fake_quantize(node.output(0), low, high, low, high, _ACTIVATION_LEVELS)
    for port in ports:
        port.replace_source_output(quantizer.output(0))
    return str(quantizer.get_friendly_name())


def _quantize_weights(port: Any, operations: Any) -> None:
    weights = port.get_source_output().get_node().get_data()
    peaks = np.abs(weights).max(axis=tuple(range(1, weights.ndim)), keepdims=True)
    scales = np.maximum(peaks / _MAX_WEIGHT, np.float32(1e-12))
    integers = operations.constant(round_kernels(weights / scales))
    restored = operations.multiply(operations.convert(integers, np.float32), scales)
    port.replace_source_output(restored.output(0))
