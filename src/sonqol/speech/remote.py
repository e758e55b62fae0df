"""The speech and transcription endpoints of an OpenAI-compatible server."""

import json
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sonqol.domain.errors import SetupError
from sonqol.domain.server import ModelServer
from sonqol.speech.audio import MAX_BYTES, Samples, decode
from sonqol.speech.synthesis.voices.base import Speech, VoiceError, Words

_CONNECT_S = 5
SPEECH_TIMEOUT_S = 20
TRANSCRIPTION_TIMEOUT_S = 120
_REST_S = 60


class ServerVoice:
    """The model may be written `model@voice`, for a server whose voices are not OpenAI's."""

    name = "the speech server"
    longest = 300
    local = False

    def __init__(self, server: ModelServer) -> None:
        self._server = server
        self._rests_until = 0.0
        self.identity = f"{server.model} at {server.base_url}"

    @property
    def resting(self) -> bool:
        """After a failure it is left alone a while, so that notes do not each wait for it."""
        return time.monotonic() < self._rests_until

    def say(self, passages: Sequence[Words], language: str) -> list[Speech]:
        deadline = time.monotonic() + SPEECH_TIMEOUT_S
        try:
            return [
                Speech(self._synthesize(" ".join(words), language, deadline)) for words in passages
            ]
        except SetupError as error:
            self._rests_until = time.monotonic() + _REST_S
            raise VoiceError(str(error)) from error

    def _synthesize(self, text: str, language: str, deadline: float) -> Samples:
        model, _, voice = self._server.model.partition("@")
        voice = voice or "alloy"
        if "gpt-realtime" in model:
            from sonqol.speech.realtime import synthesize_speech

            server = replace(self._server, model=model)
            return synthesize_speech(server, voice, text, language, deadline)
        request = {"model": model, "voice": voice, "response_format": "wav", "input": text}
        return decode(_post(self._server, "speech", deadline, json=request))


def transcribe(server: ModelServer, note: bytes, language: str | None) -> str:
    fields = {"model": server.model, "response_format": "json"}
    # `languages` is a hint. The field `language` of other models would force the language.
    if language and "gpt-transcribe" in server.model:
        fields["languages[]"] = language
    answer = _post(
        server,
        "transcriptions",
        time.monotonic() + TRANSCRIPTION_TIMEOUT_S,
        data=fields,
        files={"file": ("voice.ogg", note, "audio/ogg")},
    )
    try:
        return " ".join(json.loads(answer)["text"].split())
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise SetupError("The speech server's answer holds no text.") from error


def _post(server: ModelServer, endpoint: str, deadline: float, **body: Any) -> bytes:
    import httpx

    # Errors name no address and quote no answer: either may hold a key or the user's words.
    try:
        with httpx.stream(
            "POST",
            f"{server.url}/audio/{endpoint}",
            headers={"Authorization": f"Bearer {server.api_key}"} if server.api_key else {},
            timeout=httpx.Timeout(max(deadline - time.monotonic(), 0.01), connect=_CONNECT_S),
            **body,
        ) as response:
            if not response.is_success:
                raise SetupError(f"The speech server answered HTTP {response.status_code}.")
            answer = bytearray()
            for piece in response.iter_bytes():
                answer += piece
                if len(answer) > MAX_BYTES or time.monotonic() > deadline:
                    raise SetupError("The speech server's answer did not end.")
            return bytes(answer)
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise SetupError(f"The speech server did not answer ({type(error).__name__}).") from None
