"""A pack's ONNX network, which may come from a stranger: checked, then run from memory."""

import numpy as np

from sonqol.domain.errors import InvalidInputError
from sonqol.recognition.classifiers.config import Trained
from sonqol.recognition.track import Floats

_OPERATORS = {
    *("Add", "Cast", "Concat", "Constant", "ConstantOfShape", "Conv", "Div", "Expand", "Flatten"),
    *("Gather", "Gemm", "Identity", "LSTM", "MatMul", "MaxPool", "Mul", "ReduceMean", "Relu"),
    *("Reshape", "Shape", "Slice", "Squeeze", "Sub", "Transpose", "Unsqueeze"),
    "BatchNormalization",
}
"""Arithmetic alone: no loop, branch or custom operator."""


def check_network(trained: Trained) -> None:
    """Raise a `ValueError` unless it is self-contained arithmetic that fits its recipe."""
    import onnx
    from google.protobuf.message import DecodeError

    try:
        model = onnx.ModelProto.FromString(trained.onnx)
    except DecodeError as error:
        raise ValueError("its network is not ONNX") from error
    graph = model.graph
    attributes = [attribute for node in graph.node for attribute in node.attribute]
    plain = {"name", "type", "f", "i", "s", "t", "floats", "ints", "strings"}
    if (
        model.functions
        or model.training_info
        or graph.sparse_initializer
        or any(node.domain or node.op_type not in _OPERATORS for node in graph.node)
        or any(field.name not in plain for one in attributes for field, _ in one.ListFields())
    ):
        raise ValueError("its network has parts that no recipe makes")
    tensors = [*graph.initializer, *(one.t for one in attributes)]
    if any(tensor.data_location or tensor.external_data for tensor in tensors):
        raise ValueError("its network refers to other files")
    ends = (*graph.input, *graph.output)
    shapes = [tuple(axis.dim_value for axis in end.type.tensor_type.shape.dim[1:]) for end in ends]
    if shapes != [trained.training.design.window, (len(trained.training.examples),)]:
        raise ValueError("its network does not fit its recipe and signs")


class SignNetwork:
    """Windows to the probability of each sign that it learned."""

    def __init__(self, onnx: bytes) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(onnx, options, ["CPUExecutionProvider"])
        except Exception as error:  # The runtime's errors share no narrower class.
            raise _damaged() from error

    def logits(self, windows: Floats) -> Floats:
        try:
            logits: Floats = self._session.run(None, {"input": windows})[0]
        except Exception as error:
            raise _damaged() from error
        if not np.isfinite(logits).all():
            raise _damaged()
        return logits

    def __call__(self, windows: Floats) -> Floats:
        logits = self.logits(windows)
        return np.asarray(np.exp(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)))


def _damaged() -> InvalidInputError:
    return InvalidInputError("The pack's network is damaged. Train or import the pack again.")
