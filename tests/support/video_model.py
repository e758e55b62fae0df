"""A small network with the video model's input and output shapes, and random weights."""

import numpy as np
import onnx
from onnx import helper, numpy_helper


def save_video_model(directory, labels=("no", "нет", "врач"), preferred=None):
    """With `preferred`, the classifier is certain of that label whatever it is shown."""
    random = np.random.default_rng(0)
    shapes = {
        "stem": (4, 3, 8, 32, 32),
        "body": (1024, 4, 4, 7, 7),
        "head": (len(labels), 1024, 1, 1, 1),
    }
    arrays = {
        name: random.normal(0, np.prod(shape[1:]) ** -0.5, shape) for name, shape in shapes.items()
    }
    arrays["bias"] = np.array([15.0 * (label == preferred) for label in labels])
    nodes = [
        helper.make_node("Conv", ["frames", "stem"], ["a"], strides=[8, 32, 32]),
        helper.make_node("Relu", ["a"], ["b"]),
        helper.make_node("Conv", ["b", "body"], ["c"]),
        helper.make_node("Relu", ["c"], ["embedding"]),
        helper.make_node("Conv", ["embedding", "head", "bias"], ["d"]),
        helper.make_node("ReduceMean", ["d"], ["logits"], axes=[2, 3, 4], keepdims=0),
    ]
    graph = helper.make_graph(
        nodes,
        "stand-in",
        [helper.make_tensor_value_info("frames", onnx.TensorProto.FLOAT, [1, 3, 32, 224, 224])],
        [helper.make_tensor_value_info("logits", onnx.TensorProto.FLOAT, [1, len(labels)])],
        [
            numpy_helper.from_array(values.astype(np.float32), name)
            for name, values in arrays.items()
        ],
    )
    directory.mkdir(parents=True, exist_ok=True)
    onnx.save(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 14)]),
        directory / "S3D.onnx",
    )
    lines = (f"{index}\t{label}\n" for index, label in enumerate(labels))
    (directory / "RSL_class_list.txt").write_text("".join(lines), encoding="utf-8")
    return directory
