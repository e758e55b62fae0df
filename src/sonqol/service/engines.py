"""Creates the engines that the settings configure. Keep one of each in a process."""

from typing import TYPE_CHECKING

from sonqol.generation import SentenceWriter

if TYPE_CHECKING:
    from sonqol.packs.repository import PackRepository
    from sonqol.recognition.recognizer import Recognizer
    from sonqol.settings import Settings
    from sonqol.speech import Speaker, Transcriber

# Each engine is imported on first use, so that a command loads only those that it runs.


def create_pack_repository(settings: Settings) -> PackRepository:
    from sonqol.packs.repository import PackRepository

    if settings.storage_url is None:
        return PackRepository(settings.home / "packs")
    from sonqol.service.store.bucket_packs import BucketPackRepository

    return BucketPackRepository(settings)


def create_recognizer(settings: Settings) -> Recognizer:
    from sonqol.recognition.recognizer import Recognizer

    return Recognizer(settings, create_pack_repository(settings))


def create_speaker(settings: Settings) -> Speaker:
    from sonqol.speech import Speaker

    return Speaker(settings.cache, settings.voices, settings.server(settings.tts_model))


def create_transcriber(settings: Settings) -> Transcriber:
    from sonqol.speech import Transcriber

    return Transcriber(settings.cache, settings.whisper, settings.server(settings.stt_model))


def create_sentence_writer(settings: Settings) -> SentenceWriter:
    """Writes by rule, and with an LLM only when `SONQOL_LLM_MODEL` names one."""
    return SentenceWriter(settings.server(settings.llm_model))
