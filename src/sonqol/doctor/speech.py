"""Synthesizes a voice note with each configured engine, and transcribes one."""

from sonqol.doctor.result import CheckResult, Health
from sonqol.domain.errors import SetupError
from sonqol.domain.sentence import Mood, Sentence, Writer
from sonqol.generation import SentenceWriter
from sonqol.generation.typed import parse_line
from sonqol.settings import Settings
from sonqol.speech import hub, remote
from sonqol.speech.audio import decode, encode_opus
from sonqol.speech.synthesis.rendering import Renderer
from sonqol.speech.synthesis.voices.base import Voice
from sonqol.speech.synthesis.voices.catalogue import Catalogue, hub_model
from sonqol.speech.synthesis.voices.espeak import Espeak
from sonqol.speech.transcription import whisper

_ENGLISH = Sentence("Hello, how are you today?", "en", Mood.QUESTION, Writer.WORDS)
_EXPECTED_WORDS = {"hello", "how", "you", "today"}
_GLOSSES = {"ko": "어제 친구 만나다", "kk": "мен хат жазу"}
_DOWNLOAD_TIMEOUT_S = 1800
_FETCH_REMEDY = "Run `sonqol doctor --fetch`, or wait for the download on first use."


def check_voices(settings: Settings, fetch: bool) -> CheckResult:
    writer, catalogue = SentenceWriter(), Catalogue(settings.cache, settings.voices)
    sentences = [writer.write(parse_line(line), language) for language, line in _GLOSSES.items()]
    voice_names, problems = [], []
    for sentence in [*sentences, _ENGLISH]:
        language, model = sentence.language, hub_model(sentence.language)
        voice: Voice | None = None
        assert model is not None
        if catalogue.in_directory(language) or not (
            problem := _get_model_problem(model, settings, fetch)
        ):
            voice = next(filter(None, (offer.load() for offer in catalogue.offers(language))), None)
            problem = f"The model {model.name} cannot be loaded."
        if voice is None:
            voice = Espeak()
            problems.append(f"{language}: {problem}")
        if not decode(_synthesize_note(voice, sentence)).any():
            raise SetupError(f"The note that {voice.name} spoke in {language} is silent.")
        voice_names.append(f"{language} by {voice.name}")
    message = f"Notes were spoken: {', '.join(voice_names)}."
    if problems:
        remedy = f"{_FETCH_REMEDY} SONQOL_VOICES can supply a voice instead."
        return CheckResult(Health.WARN, " ".join([message, *problems]), remedy)
    return CheckResult(Health.OK, message)


def check_speech_server(settings: Settings) -> CheckResult:
    if (server := settings.server(settings.tts_model)) is None:
        return CheckResult(Health.OFF, "No text is sent to a speech server.")
    _synthesize_note(remote.ServerVoice(server), _ENGLISH)
    return CheckResult(Health.OK, f"{server.model} spoke a note.")


def check_transcription(settings: Settings, fetch: bool) -> CheckResult:
    note = _synthesize_note(Espeak(), _ENGLISH)
    # Not through `Transcriber`, whose fallback to Whisper would hide a failing server.
    if server := settings.server(settings.stt_model):
        return _check_transcript(server.model, remote.transcribe(server, note, "en"))
    if not whisper.installed():
        remedy = "Install the extra `listen`, or set SONQOL_STT_MODEL."
        return CheckResult(Health.WARN, "Contacts' voice notes cannot be transcribed.", remedy)
    engine = whisper.Whisper(settings.cache, settings.whisper)
    source = engine.source()
    if isinstance(source, hub.HubModel) and (
        problem := _get_model_problem(source, settings, fetch)
    ):
        return CheckResult(Health.WARN, problem, _FETCH_REMEDY)
    transcript = engine.transcribe(decode(note, whisper.RATE), "en")
    return _check_transcript(f"Whisper {settings.whisper}", transcript)


def _synthesize_note(voice: Voice, sentence: Sentence) -> bytes:
    return encode_opus(Renderer().render(voice, sentence, sentence.language))


def _check_transcript(model_name: str, transcript: str) -> CheckResult:
    if any(word in transcript.lower() for word in _EXPECTED_WORDS):
        return CheckResult(Health.OK, f"{model_name} transcribed a note.")
    message = f"{model_name} transcribed {_ENGLISH.text!r} as {transcript[:80]!r}."
    return CheckResult(Health.WARN, message, "Use another model, unless this one lacks English.")


def _get_model_problem(model: hub.HubModel, settings: Settings, fetch: bool) -> str | None:
    """Why `model` is unavailable, or None. Only `fetch` starts a download."""
    if fetch:
        try:
            hub.fetch(model, settings.cache, _DOWNLOAD_TIMEOUT_S)
        except hub.NotFetchedError as error:
            return str(error)
    return hub.get_download_problem(model, settings.cache)
