import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sonqol.inference.quantization import round_kernels
from sonqol.inference.runtime import (
    load_backbone,
    load_network,
    measure_activation_peaks,
    read_linear_head,
)
from tests.support.video_model import save_video_model


@given(st.integers(0, 1000))
def test_rounding_keeps_each_weight_and_each_kernel_sum_close(seed):
    weights = np.random.default_rng(seed).uniform(-126, 126, (3, 2, 1, 3, 3)).astype(np.float32)
    errors = round_kernels(weights) - weights
    assert np.abs(errors).max() < 1
    assert np.abs(errors.sum(axis=(2, 3, 4))).max() <= 0.501


def test_a_quantized_backbone_and_its_head_give_the_logits_of_the_whole_network(tmp_path):
    path = save_video_model(tmp_path, preferred="no") / "S3D.onnx"
    frames = np.random.default_rng(0).random((1, 3, 32, 224, 224), np.float32)
    ranges = {name: 2 * peak for name, peak in measure_activation_peaks(path, [frames]).items()}
    (embedding,), head = load_backbone(path, ranges, thread_count=2)(frames), read_linear_head(path)

    (expected,) = load_network(path, tmp_path, exact=True)(frames)
    assert len(np.unique(embedding)) <= 256
    assert np.allclose(head.weights @ embedding.ravel() + head.biases, expected[0], atol=0.02)
