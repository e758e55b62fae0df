"""Checks the models and packs, and runs a generated video through the whole pipeline."""

import tempfile
from pathlib import Path

import numpy as np

from sonqol.doctor.result import CheckResult, Health
from sonqol.domain.errors import SetupError
from sonqol.generation import SentenceWriter
from sonqol.recognition.video_model.clips import FRAME_COUNT, FRAME_SIZE
from sonqol.rendering.words import DEMO_SENTENCES, draw_words
from sonqol.service.engines import create_pack_repository, create_recognizer
from sonqol.service.translator import Translator
from sonqol.settings import Settings

_PACK_NAME = "korean"


def check_models(settings: Settings) -> CheckResult:
    create_recognizer(settings).warm()
    return CheckResult(Health.OK, "The tracker and the encoder load.")


def check_video_model(settings: Settings) -> CheckResult:
    """Retries a download that failed before. Without the model, landmarks still work."""
    provider = create_recognizer(settings).video_models
    if provider.is_off:
        return CheckResult(Health.OFF, "Signs are read from landmarks alone.")
    model = provider.fetch_model(force=True)
    if model is None:
        message = f"{provider.unavailable_reason} Signs are read from landmarks alone."
        remedy = "Allow raw.githubusercontent.com, or set SONQOL_VIDEO_MODEL to a local copy."
        return CheckResult(Health.WARN, message, remedy)
    clip = np.full((FRAME_COUNT, FRAME_SIZE, FRAME_SIZE, 3), 128, np.uint8)
    if not np.isfinite(model.classify_embedding(model.embed_clip(clip).mean(axis=0)).logits).all():
        raise SetupError(f"The output of {model.network_path} is not finite.")
    return CheckResult(Health.OK, f"The video model runs, with {len(model.labels):,} labels.")


def check_video(settings: Settings) -> CheckResult:
    expected = DEMO_SENTENCES[_PACK_NAME]
    with tempfile.TemporaryDirectory() as directory:
        # The operator may have replaced the pack, and a YOLO model is not trained on drawings.
        overrides = {"home": Path(directory), "storage_url": None, "tracker": "mediapipe"}
        recognizer = create_recognizer(settings.model_copy(update=overrides))
        video = Path(directory, "check.mp4")
        draw_words(recognizer.packs.load(_PACK_NAME), expected, video)
        translator = Translator(_PACK_NAME, recognizer=recognizer, writer=SentenceWriter())
        result = translator.translate(video)
    actual = tuple(sign.gloss.words[0] for sign in result.reading.signs)
    if actual != expected:
        raise SetupError(f"A video of {' '.join(expected)} was read as {' '.join(actual)!r}.")
    return CheckResult(Health.OK, f"A video was drawn, decoded and read: {result.sentence.text}")


def check_packs(settings: Settings) -> CheckResult:
    packs = create_pack_repository(settings)
    names = [packs.load(name).name for name in packs.names()]
    if settings.storage_url and any(settings.home.glob("packs/**/*.sonqol")):
        remedy = "Import them with `sonqol pack import`, and then move that directory away."
        message = f"The packs in {settings.home / 'packs'} are not used."
        return CheckResult(Health.WARN, message, remedy)
    return CheckResult(Health.OK, ", ".join(names))
