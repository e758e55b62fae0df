"""Runs neural networks on the CPU. The only module that imports OpenVINO."""

import importlib
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache as once
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sonqol.inference.parallel import ObjectPool
from sonqol.inference.pruning import drop_dead_channels
from sonqol.inference.quantization import find_activations, quantize_network

# Importing OpenVINO's model converter reports the import to Google Analytics. Nothing else in
# OpenVINO reports anything, and it carries on without a converter that fails to import.
_CONVERTER = "openvino.tools.ovc"


@once
def _openvino() -> Any:
    sys.modules.setdefault(_CONVERTER, None)  # type: ignore[arg-type]
    return importlib.import_module("openvino")


@once
def _core() -> Any:
    return _openvino().Core()


def has_bf16() -> bool:
    """Whether this CPU computes in 16-bit floats, which nearly halves a network's time."""
    return "BF16" in _core().get_property("CPU", "OPTIMIZATION_CAPABILITIES")


class Network:
    """A network with one input. Threads that call it at once each get a compiled copy."""

    def __init__(self, compile_copy: Callable[[], Any]) -> None:
        self._copies = ObjectPool(lambda: _Copy(compile_copy()))
        with self._copies.acquire():
            pass  # The first is compiled now, so that a bad file is refused when it is loaded.

    def __call__(self, values: NDArray[Any], scale: float = 1) -> list[NDArray[np.float32]]:
        """The outputs for `values * scale`, which is worked out in the network's own memory."""
        with self._copies.acquire() as copy:
            return copy.run(values, scale)


class _Copy:
    def __init__(self, compiled: Any) -> None:
        self._request = compiled.create_infer_request()
        self._input: NDArray[np.float32] = np.empty(0, np.float32)

    def run(self, values: NDArray[Any], scale: float) -> list[NDArray[np.float32]]:
        if values.shape != self._input.shape:
            memory = np.empty(values.shape, np.float32)
            self._request.set_input_tensor(_openvino().Tensor(memory, shared_memory=True))
            self._input = memory
        np.multiply(values, scale, out=self._input, dtype=np.float32)
        return list(self._request.infer().values())


def load_network(
    path: Path,
    cache: Path,
    *,
    exact: bool = False,
    outputs: Sequence[str] = (),
    shape: Sequence[int] = (),
    prune: bool = False,
) -> Network:
    """Compile an ONNX or TFLite file, keeping the compiled form under `cache`.

    `exact` computes in 32-bit floats on every CPU. Given the names of `outputs`, the network
    returns those, in that order, and skips the layers that only feed the others. A network that
    takes inputs of any size is faster when fixed to one `shape`. `prune` drops dead channels.
    """
    model = _core().read_model(path)
    if outputs:
        results = [model.output(name).get_node() for name in outputs]
        model = _openvino().Model(results, model.get_parameters(), path.stem)
    if shape:
        model.reshape(list(shape))
    if prune:
        drop_dead_channels(model, _openvino().opset13)
    precision = "bf16" if has_bf16() and not exact else "f32"
    return _compile_network(model, precision, thread_count=1, CACHE_DIR=str(cache / "compiled"))


class LinearHead(NamedTuple):
    """A classifier's last layer: `weights` is `[classes, channels]`."""

    weights: NDArray[np.float32]
    biases: NDArray[np.float32]


def read_linear_head(path: Path) -> LinearHead:
    """The last convolution of a classifier, whose kernel size is 1."""
    model = _core().read_model(path)
    head = _find_head(model)
    consumers = (port.get_node() for port in head.output(0).get_target_inputs())
    (bias,) = (node for node in consumers if node.get_type_name() == "Add")
    weights, biases = (_read_constant(node.input_value(1).get_node()) for node in (head, bias))
    return LinearHead(weights.reshape(len(weights), -1), biases.reshape(-1))


def load_backbone(path: Path, activation_ranges: Mapping[str, float], thread_count: int) -> Network:
    """A classifier without its head. The nodes in `activation_ranges` are quantized to 8 bits."""
    model = _core().read_model(path)
    features = _find_head(model).input_value(0)
    backbone = _openvino().Model([features], model.get_parameters(), path.stem)
    quantize_network(backbone, _openvino().opset13, activation_ranges)
    return _compile_network(backbone, "f32", thread_count)


def measure_activation_peaks(path: Path, inputs: Iterable[NDArray[Any]]) -> dict[str, float]:
    """The largest value of each activation over `inputs`, by node name."""
    model = _core().read_model(path)
    activations = find_activations(model)
    axes = np.arange(len(model.input(0).get_partial_shape()))
    peaks = [_openvino().opset13.reduce_max(output, axes) for output in activations.values()]
    network = _compile_network(_openvino().Model(peaks, model.get_parameters()), "f32", 1)
    maxima = np.max([network(values) for values in inputs], axis=0)
    return dict(zip(activations, maxima.tolist(), strict=True))


def _compile_network(model: Any, precision: str, thread_count: int, **properties: str) -> Network:
    options = properties | {
        "INFERENCE_NUM_THREADS": thread_count,
        "INFERENCE_PRECISION_HINT": precision,
        "ENABLE_CPU_PINNING": False,
    }
    return Network(lambda: _core().compile_model(model, "CPU", options))


def _read_constant(node: Any) -> NDArray[np.float32]:
    """The values of a constant, or of the constant that `node` reshapes."""
    while node.get_type_name() != "Constant":
        node = node.input_value(0).get_node()
    return np.array(node.get_data(), np.float32)


def _find_head(model: Any) -> Any:
    *_, head = (node for node in model.get_ordered_ops() if node.get_type_name() == "Convolution")
    return head
