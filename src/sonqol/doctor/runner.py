"""Runs every check, and turns an exception into a failed result that contains no secret."""

from collections.abc import Callable, Iterator
from functools import partial

from sonqol.doctor.infrastructure import check_broker, check_database, check_storage
from sonqol.doctor.llm import check_llm
from sonqol.doctor.recognition import check_models, check_packs, check_video, check_video_model
from sonqol.doctor.result import CheckResult, Health
from sonqol.doctor.speech import check_speech_server, check_transcription, check_voices
from sonqol.doctor.telegram import check_telegram
from sonqol.domain.errors import SonqolError
from sonqol.service.operations.logs import RedactingFormatter
from sonqol.settings import Settings, unknown_settings

_REINSTALL = "Install Sonqol again with the tested versions: pip install -c constraints.txt ."


def run_checks(settings: Settings, *, fetch: bool = False) -> Iterator[tuple[str, CheckResult]]:
    """Yields each check's name and result. With `fetch`, missing speech models are downloaded."""
    checks: dict[str, tuple[Callable[[Settings], CheckResult], str]] = {
        "settings": (check_settings, "Make .env readable."),
        "models": (
            check_models,
            "The first start needs the package index, or SONQOL_MODELS. SONQOL_CACHE must be"
            " writable.",
        ),
        "S3D": (
            check_video_model,
            "Correct SONQOL_VIDEO_MODEL, or unset it to download the model.",
        ),
        "video": (check_video, f"Fix `models` first, if it failed. {_REINSTALL}"),
        "database": (
            check_database,
            "Check SONQOL_DATABASE_URL and that its server runs or, without it, that SONQOL_HOME"
            " is writable. A damaged file needs `sonqol restore --replace`.",
        ),
        "broker": (
            check_broker,
            "Start Redis, and check the host and password in SONQOL_BROKER_URL.",
        ),
        "storage": (
            check_storage,
            "Make the bucket, and check SONQOL_STORAGE_URL, _ENDPOINT, _KEY and _SECRET. Without"
            " them, SONQOL_HOME must be writable and have room.",
        ),
        "packs": (check_packs, "Import a damaged pack again with --replace, or remove it."),
        "LLM": (check_llm, "Check SONQOL_LLM_MODEL, SONQOL_LLM_API_KEY and SONQOL_LLM_BASE_URL."),
        "voices": (partial(check_voices, fetch=fetch), _REINSTALL),
        "TTS": (
            check_speech_server,
            "Check SONQOL_TTS_MODEL and SONQOL_LLM_API_KEY. On OpenAI, use gpt-realtime-2.1-mini:"
            " its Speech API models ended on 2027-01-06.",
        ),
        "listening": (
            partial(check_transcription, fetch=fetch),
            "Check SONQOL_STT_MODEL (on OpenAI, gpt-transcribe) or, without it, SONQOL_WHISPER.",
        ),
        "token": (
            check_telegram,
            "Copy SONQOL_TELEGRAM_TOKEN again from @BotFather, and check that this machine reaches"
            " SONQOL_TELEGRAM_API.",
        ),
    }
    redact = RedactingFormatter(settings.secrets()).hide
    for name, (check, remedy) in checks.items():
        try:
            result = check(settings)
        except (SonqolError, OSError) as error:
            result = CheckResult(Health.FAIL, redact(" ".join(str(error).split())), remedy)
        except Exception as error:  # A library's message may quote a key, so it is not shown.
            status = getattr(error, "status_code", None)
            cause = type(error).__name__ + (f" (HTTP {status})" if status else "")
            result = CheckResult(Health.FAIL, f"It failed with {cause}.", remedy)
        yield name, result


def check_settings(settings: Settings) -> CheckResult:
    if warnings := unknown_settings():
        return CheckResult(Health.WARN, " ".join(warnings), "Correct the name, or remove it.")
    return CheckResult(Health.OK, f"Data is in {settings.home}, and models in {settings.cache}.")
