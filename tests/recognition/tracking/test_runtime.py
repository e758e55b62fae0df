import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper

from sonqol.inference import runtime
from sonqol.inference.pruning import drop_dead_channels
from sonqol.inference.runtime import load_network
from sonqol.recognition.tracking import ensure_networks
from sonqol.settings import Settings

WEIGHTS = np.random.default_rng(0).normal(size=(16, 4)).astype(np.float32)


def saved(path, weights):
    def rows(name, width):
        return helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", width])

    graph = helper.make_graph(
        [helper.make_node("MatMul", ["x", "w"], ["y"]), helper.make_node("Neg", ["x"], ["minus"])],
        "test",
        [rows("x", 16)],
        [rows("y", 4), rows("minus", 16)],
        [numpy_helper.from_array(weights, "w")],
    )
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)]), path)
    return path


def test_any_batch_size_gives_exact_results_that_later_calls_leave_alone(tmp_path):
    network = load_network(saved(tmp_path / "net.onnx", WEIGHTS), tmp_path, exact=True)
    batches = [np.random.default_rng(size).normal(size=(size, 16)) for size in (3, 1, 40, 3)]
    for batch, (product, minus) in zip(batches, [*map(network, batches)], strict=True):
        assert product == pytest.approx(batch @ WEIGHTS, abs=1e-4)
        assert minus == pytest.approx(-batch)


def test_only_the_named_outputs_are_given(tmp_path):
    network = load_network(saved(tmp_path / "net.onnx", WEIGHTS), tmp_path, outputs=["minus"])
    (minus,) = network(np.full((1, 16), 255, np.uint8), 1 / 255)
    assert minus == pytest.approx(-1)


def test_a_replaced_file_is_not_answered_from_the_compiled_cache(tmp_path):
    ones = np.ones((1, 16))
    for weights in (WEIGHTS, -WEIGHTS):
        network = load_network(saved(tmp_path / "net.onnx", weights), tmp_path, exact=True)
        assert network(ones)[0] == pytest.approx(ones @ weights, abs=1e-4)


def test_the_hand_network_says_the_same_without_its_dead_channels(tmp_path):
    path = ensure_networks(Settings().cache, Settings().models) / "hand_landmark_full.tflite"
    picture = np.random.default_rng(0).random((1, 224, 224, 3))
    whole, pruned = (load_network(path, tmp_path, exact=True, prune=way) for way in (False, True))
    assert np.hstack(pruned(picture)) == pytest.approx(np.hstack(whole(picture)), abs=0.02)

    model = runtime._core().read_model(path)
    drop_dead_channels(model, runtime._openvino().opset13)
    filters = [op for op in model.get_ordered_ops() if op.get_type_name() == "GroupConvolution"]
    assert [op.shape[1] for op in filters[-4:]] == [608, 512, 416, 1152]
