import numpy as np
import pytest
from onnx import TensorProto, helper, numpy_helper

from sonqol.packs.inventory import SignInventory
from sonqol.packs.lexicon import Lexicon
from sonqol.packs.pack import Pack
from sonqol.recognition.classifiers.config import ClassifierConfig, Trained, Training
from sonqol.recognition.classifiers.features import sequence
from sonqol.recognition.classifiers.moments import Signing
from sonqol.recognition.track import Track
from tests.support.tracks import list_recorded_entries

WORDS = 6


def linear_network(window, weights, bias):
    """ONNX for `mean over time @ weights + bias`."""
    arrays = {"weights": weights, "bias": bias}
    graph = helper.make_graph(
        [
            helper.make_node("ReduceMean", ["input"], ["mean"], axes=[1], keepdims=0),
            helper.make_node("Gemm", ["mean", "weights", "bias"], ["output"]),
        ],
        "linear",
        [helper.make_tensor_value_info("input", TensorProto.FLOAT, ["batch", *window])],
        [helper.make_tensor_value_info("output", TensorProto.FLOAT, ["batch", len(bias)])],
        [numpy_helper.from_array(np.float32(array), name) for name, array in arrays.items()],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    return model.SerializeToString()


@pytest.fixture(scope="session")
def trained_pack():
    """Makes a pack of the first Korean signs, whose network finds the nearest mean frame.

    Given `always`, the network names that sign whatever it sees.
    """

    def make(recipe="lstm-augmented", always=None, **options):
        design = ClassifierConfig(recipe=recipe, **options)
        entries = list_recorded_entries()[:WORDS]
        if always is None:
            means = np.array([mean_frame(entry.examples[0], design) for entry in entries])
            weights, bias = means.T, -(means**2).sum(axis=1) / 2
        else:
            weights, bias = np.zeros((design.window[1], WORDS)), 20 * np.eye(WORDS)[always]
        counts = [len(entry.examples) for entry in entries]
        training = Training(design=design, examples=counts, trust=0.7, sign_seconds=2)
        trained = Trained(training, linear_network(design.window, weights, bias))
        return Pack("mine", Lexicon("ko"), SignInventory(trained=trained)).with_entries(entries)

    def mean_frame(example, design):
        signing = Signing(example.track, design)
        return sequence(signing, (example.start, example.end)).mean(axis=0)

    return make


@pytest.fixture(scope="session")
def signed():
    """Makes a track of entries' first examples, with the hands gone for `pause` between them."""

    def make(*entries, pause=1.0):
        rows = []
        for entry in entries:
            points = entry.examples[0].track.points
            gone = np.repeat(points[-1:], round(pause * 10), axis=0)
            gone[:, 33:] = np.nan
            rows += [points, gone]
        points = np.concatenate(rows)
        return Track(np.arange(len(points), dtype=np.float32) / 10, points)

    return make
