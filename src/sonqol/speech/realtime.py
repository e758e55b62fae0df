"""Speech from OpenAI's Realtime API, which replaces its Speech API."""

import base64
import json
import re
import time
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

import numpy as np
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from sonqol.domain.errors import SetupError
from sonqol.domain.server import ModelServer
from sonqol.prompts import prompt
from sonqol.speech.audio import MAX_BYTES, Samples, resample
from sonqol.speech.synthesis.voices.base import VoiceError

_PCM_RATE = 24_000
_CONNECT_TIMEOUT_S = 5


def synthesize_speech(
    server: ModelServer, voice: str, text: str, language: str, deadline: float
) -> Samples:
    """Raises `VoiceError` if the transcript differs from `text`: the model may reply to it."""
    url = f"{re.sub('^http', 'ws', server.url)}/realtime?{urlencode({'model': server.model})}"
    headers = {"Authorization": f"Bearer {server.api_key}"} if server.api_key else {}
    audio, transcript = bytearray(), ""
    # Errors quote no URL and no response: either may contain the key or the user's text.
    try:
        with connect(url, additional_headers=headers, open_timeout=_CONNECT_TIMEOUT_S) as socket:
            socket.send(json.dumps(_build_request(voice, text, language)))
            for event in _receive_events(socket, deadline):
                if event["type"] == "response.output_audio.delta":
                    audio += base64.b64decode(event["delta"])
                elif event["type"] == "response.output_audio_transcript.done":
                    transcript += event["transcript"]
                if len(audio) > MAX_BYTES:
                    raise SetupError(f"The speech server sent over {MAX_BYTES >> 20} MB of audio.")
        samples = np.frombuffer(audio, "<i2").astype(np.float32) / np.float32(2**15)
    except InvalidStatus as error:
        raise SetupError(f"The speech server answered HTTP {error.response.status_code}.") from None
    except (WebSocketException, OSError, ValueError, LookupError, TypeError) as error:
        raise SetupError(f"The Realtime session failed ({type(error).__name__}).") from None
    if _normalize_text(transcript) != _normalize_text(text):
        raise VoiceError("The transcript of its audio differs from the text.")
    return resample(samples, _PCM_RATE)


def _build_request(voice: str, text: str, language: str) -> dict[str, object]:
    data = json.dumps({"language": language, "text": text}, ensure_ascii=False)
    message = {"type": "message", "role": "user", "content": [{"type": "input_text", "text": data}]}
    output = {"voice": voice, "format": {"type": "audio/pcm", "rate": _PCM_RATE}}
    return {
        "type": "response.create",
        "response": {
            "conversation": "none",
            "instructions": prompt("read_aloud"),
            "input": [message],
            "output_modalities": ["audio"],
            "audio": {"output": output},
        },
    }


def _receive_events(socket: ClientConnection, deadline: float) -> Iterator[dict[str, Any]]:
    """Yields server events until the response completes."""
    while (remaining_s := deadline - time.monotonic()) > 0:
        event = json.loads(socket.recv(remaining_s))
        if event["type"] == "error":
            raise SetupError("The speech server rejected the Realtime request.")
        if event["type"] == "response.done":
            if event["response"]["status"] != "completed":
                raise SetupError("The speech server did not complete the Realtime response.")
            return
        yield event
    raise TimeoutError


def _normalize_text(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
