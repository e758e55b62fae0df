"""A real llama.cpp server with a small real model, on the loopback interface.

The server is `llama-server` from the PATH, or else conda-forge's build, installed with
micromamba. It and the converted model are kept in the user's cache folder.
"""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import numpy as np
import pytest
from filelock import FileLock
from platformdirs import user_cache_path

from sonqol.domain.server import ModelServer

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
CACHE = user_cache_path("sonqol-tests")
START_TIMEOUT_S = 120


@contextmanager
def llama_server(max_tokens=48):
    """Yields the `ModelServer` of a running server."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "llama.lock"):
        program, model = _program(), _model()
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = {"--host": "127.0.0.1", "--port": port, "--threads": 1, "--parallel": 1}
    options |= {"--ctx-size": 4096, "--n-predict": max_tokens, "--model": model, "--temp": 0}
    command = [program, *(str(part) for option in options.items() for part in option)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            _wait_until_ready(process, f"http://127.0.0.1:{port}/health")
            yield ModelServer("smollm2", None, f"http://127.0.0.1:{port}/v1")
        finally:
            process.kill()


def _wait_until_ready(process, url):
    deadline = time.monotonic() + START_TIMEOUT_S
    while time.monotonic() < deadline and process.poll() is None:
        try:
            if httpx.get(url, trust_env=False).is_success:
                return
        except httpx.TransportError:
            pass
        time.sleep(0.2)
    pytest.fail(f"llama-server did not start (exit status {process.poll()})")


def _program():
    installed = CACHE / "llama.cpp" / "bin" / "llama-server"
    if found := shutil.which("llama-server") or shutil.which(installed):
        return found
    if not shutil.which("micromamba"):
        pytest.skip("needs llama-server or micromamba on the PATH")
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", installed.parents[1]]
    subprocess.run([*create, "--channel", "conda-forge", "llama.cpp=*=cpu*"], check=True)
    return installed


def _model():
    path = CACHE / "smollm2-135m-instruct-q8.gguf"
    if not path.exists():
        from huggingface_hub import constants, hf_hub_download

        # The library's pytest plugin may read the variable before `conftest` sets it.
        constants.HF_HUB_ETAG_TIMEOUT = int(os.environ["HF_HUB_ETAG_TIMEOUT"])

        unfinished = path.with_suffix(".part")
        _convert(lambda name: Path(hf_hub_download(MODEL, name)), unfinished)
        unfinished.rename(path)
    return path


def _convert(download, path):
    """The hub's safetensors as GGUF. conda-forge's build does not ship llama.cpp's converter."""
    import gguf
    from safetensors import deserialize

    def read(name):
        return json.loads(download(name).read_text(encoding="utf-8"))

    config = read("config.json")
    writer = gguf.GGUFWriter(path, "llama")
    _describe_network(writer, config)
    _describe_tokenizer(writer, config, read("tokenizer.json"), read("tokenizer_config.json"))
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, tensor in deserialize(download("model.safetensors").read_bytes()):
        assert tensor["dtype"] == "BF16"
        bits = np.frombuffer(tensor["data"], np.uint16).astype(np.uint32) << 16
        weights = bits.view(np.float32).reshape(tensor["shape"])
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring pairs, where transformers rotates two halves.
            halves = weights.reshape(count, 2, -1, weights.shape[1])
            weights = halves.swapaxes(1, 2).reshape(weights.shape)
        kind = gguf.GGMLQuantizationType["Q8_0" if weights.ndim == 2 else "F32"]
        new_name = names.get_name(name, try_suffixes=(".weight",))
        writer.add_tensor(new_name, gguf.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _describe_network(writer, config):
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def _describe_tokenizer(writer, config, tokenizer, chat):
    from gguf import TokenType

    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [TokenType.CONTROL if t in special else TokenType.NORMAL for t in tokens]
    )
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_chat_template(chat["chat_template"])
