"""A torch network as an ONNX file that serves without torch."""

import io
import warnings

import torch
from torch import nn

from sonqol.domain.errors import SetupError
from sonqol.recognition.classifiers.network import SignNetwork

_TOLERANCE = 1e-3


def to_onnx(network: nn.Module, example: torch.Tensor) -> bytes:
    """The first axis of the input and of the output is the batch, of any size."""
    stream = io.BytesIO()
    with warnings.catch_warnings():
        # The newer exporter writes the paths of our source files into the model.
        warnings.simplefilter("ignore", DeprecationWarning)
        # It also doubts that every batch size will work, which `checked_onnx` tests.
        warnings.filterwarnings("ignore", ".*the trace")
        warnings.filterwarnings("ignore", ".*batch_size other than 1")
        torch.onnx.export(
            network.eval(),
            (example,),
            stream,  # type: ignore[arg-type]
            input_names=["input"],
            output_names=["output"],
            dynamic_axes={"input": {0: "batch"}, "output": {0: "batch"}},
            dynamo=False,
        )
    return stream.getvalue()


def checked_onnx(network: nn.Module, examples: torch.Tensor) -> tuple[bytes, float]:
    """Also how far its outputs are from torch's, as a share of the largest.

    It is traced on one example and checked on all, which shows that any batch size works.
    """
    onnx = to_onnx(network, examples[:1])
    with torch.no_grad():
        expected = network(examples).numpy()
    served = SignNetwork(onnx).logits(examples.numpy())
    difference = float(abs(served - expected).max() / abs(expected).max())
    if not difference < _TOLERANCE:
        raise SetupError(f"The ONNX export differs from torch by {difference:.1%}.")
    return onnx, difference
