"""Speech models for tests: stand-ins that buzz, a model hub on loopback, and a real Whisper."""

import hashlib
import json
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import onnx
import pytest
from filelock import FileLock

from sonqol.settings import Settings

_TRAINING_PYTHON = Path(__file__).parents[2] / ".venv-train" / "bin" / "python"
_PHONEMES = "_^$ .,?!" + "".join(map(chr, [*range(0x61, 0x7B), *range(0xE6, 0x2E5)]))
# A sawtooth wave, `length` samples long, that repeats every `period`.
_BUZZ = """
    zero = Constant<value = float {0}>()
    one = Constant<value = float {1}>()
    half = Constant<value = float {0.5}>()
    rows = Constant<value = int64[2] {1, -1}>()
    clock = Range(zero, length, one)
    cycles = Div(clock, period)
    phase = Mod<fmod = 1>(cycles, one)
    wave = Sub(phase, half)
    sound = Reshape(wave, rows)
"""


def _save(path, graph):
    model = onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["": 15]> network {graph}')
    for index, node in enumerate(model.graph.node):
        node.name = f"{node.op_type}_{index}"
    path.parent.mkdir(parents=True, exist_ok=True)
    onnx.save(model, path)


def stand_in_piper(network, language="kk"):
    """With the inputs and files of a six-speaker Piper voice. Speaker n buzzes at 150 + 30n Hz."""
    _save(
        network,
        """(int64[1, N] input, int64[1] input_lengths, float[3] scales, int64[1] sid)
        => (float[1, M] sound) {
            ids = Cast<to = 1>(input)
            frames = Constant<value = float {2.5}>()
            nothing = Sub(ids, ids)
            widths = Add(nothing, frames)
            durations = Ceil(widths)
            total = ReduceSum<keepdims = 0>(durations)
            hop = Constant<value = float {256}>()
            length = Mul(total, hop)
            speaker = Cast<to = 1>(sid)
            lowest = Constant<value = float {150}>()
            step = Constant<value = float {30}>()
            rise = Mul(speaker, step)
            hertz = Add(lowest, rise)
            rate = Constant<value = float {22050}>()
            period = Div(rate, hertz)"""
        + _BUZZ
        + "}",
    )
    config = {
        "audio": {"sample_rate": 22050},
        "espeak": {"voice": language},
        "num_speakers": 6,
        "phoneme_id_map": {phoneme: [index] for index, phoneme in enumerate(_PHONEMES)},
    }
    Path(f"{network}.json").write_text(json.dumps(config))


def stand_in_supertonic(directory):
    """With the inputs and files of Supertonic. It buzzes at 210 Hz, and lacks Chinese letters."""
    text = "int64[1, N] text_ids, float[1, 1, N] text_mask"
    networks = {
        "duration_predictor": f"""({text}, float[1, 1, 1] style_dp) => (float[1] duration) {{
            axes = Constant<value = int64[2] {{1, 2}}>()
            letters = ReduceSum<keepdims = 0>(text_mask, axes)
            each = Constant<value = float {{0.05}}>()
            duration = Mul(letters, each) }}""",
        "text_encoder": f"""({text}, float[1, 1, 1] style_ttl) => (float[1, 1, N] text_emb) {{
            text_emb = Identity(text_mask) }}""",
        "vector_estimator": """(float[1, 6, L] noisy_latent, float[1, 1, N] text_emb,
            float[1, 1, 1] style_ttl, float[1, 1, N] text_mask, float[1, 1, L] latent_mask,
            float[1] current_step, float[1] total_step) => (float[1, 6, L] latent) {
            latent = Identity(noisy_latent) }""",
        "vocoder": """(float[1, 6, L] latent) => (float[1, M] sound) {
            size = Size(latent)
            chunks = Cast<to = 1>(size)
            chunk = Constant<value = float {512}>()
            length = Mul(chunks, chunk)
            period = Constant<value = float {210}>()"""
        + _BUZZ
        + "}",
    }
    for name, graph in networks.items():
        _save(directory / "onnx" / f"{name}.onnx", graph)
    style = {"dims": [1, 1, 1], "data": [[[0.0]]]}
    files = {
        "onnx/tts.json": {
            "ae": {"sample_rate": 44100, "base_chunk_size": 512},
            "ttl": {"chunk_compress_factor": 6, "latent_dim": 1},
        },
        "onnx/unicode_indexer.json": [1] * 0x1200 + [-1] * (0x10000 - 0x1200),
        "voice_styles/F1.json": {"style_ttl": style, "style_dp": style},
    }
    (directory / "voice_styles").mkdir()
    for name, content in files.items():
        (directory / name).write_text(json.dumps(content))


@contextmanager
def serving_hub(directory, monkeypatch):
    """Serves `folder/OWNER/REPOSITORY/FILE` as the hub. It stalls while `.open` is cleared."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            hub.requests.append(self.headers)
            hub.open.wait()
            owner, repository, _, _, *parts = self.path.strip("/").split("/") + [""] * 3
            file = directory.joinpath(owner, repository, *parts)
            body = file.read_bytes() if file.is_file() else b""
            self.send_response(200 if body else 404)
            self.send_header("X-Error-Code", "" if body else "EntryNotFound")
            self.send_header("X-Repo-Commit", "0" * 40)
            self.send_header("ETag", hashlib.sha256(body).hexdigest())
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body if self.command == "GET" else b"")

        do_HEAD = do_GET  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as hub:
        hub.folder, hub.requests, hub.open = directory, [], threading.Event()
        hub.open.set()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.open.set()
            hub.shutdown()


def tiny_whisper():
    """The folder of openai/whisper-tiny for faster-whisper, converted once. For slow tests."""
    directory = Settings().cache / "tests" / "whisper-tiny"
    directory.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{directory}.lock"):
        if not directory.exists():
            if not _TRAINING_PYTHON.exists():
                pytest.skip("needs .venv-train, with transformers and ctranslate2")
            draft = directory.with_suffix(".partial")
            converter = [_TRAINING_PYTHON, "-m", "ctranslate2.converters.transformers", "--force"]
            options = ["--quantization", "int8", "--copy_files", "tokenizer.json"]
            subprocess.run(
                [*converter, *options, "--model", "openai/whisper-tiny", "--output_dir", draft],
                check=True,
            )
            draft.rename(directory)
    return directory
