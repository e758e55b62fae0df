"""Realtime speech, against a loopback WebSocket server."""

import base64
import json
import threading

import numpy as np
import pytest
from openai.types.realtime import ResponseCreateEvent
from websockets.sync.server import serve

from sonqol.domain.server import ModelServer
from sonqol.speech.remote import ServerVoice
from sonqol.speech.synthesis.voices.base import VoiceError

TONE = np.sin(np.arange(24_000) / 20) / 2
PCM = base64.b64encode((TONE * 2**15).astype("<i2").tobytes()).decode()


def build_events(transcript="Come at five.", status="completed"):
    return [
        {"type": "session.created"},
        {"type": "response.output_audio.delta", "delta": PCM},
        {"type": "response.output_audio_transcript.done", "transcript": transcript},
        {"type": "response.done", "response": {"status": status}},
    ]


def synthesize_with(events):
    """Returns the speech, the handshake request and the client's event."""
    received = []

    def handle_connection(socket):
        received.extend([socket.request, json.loads(socket.recv())])
        for event in events:
            socket.send(json.dumps(event))

    with serve(handle_connection, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.socket.getsockname()[1]}/v1"
        voice = ServerVoice(ModelServer("gpt-realtime-2.1-mini@marin", "key", url))
        return *voice.say([["come", "at", "five"]], "en"), *received


def test_the_request_follows_the_sdk_and_the_audio_is_decoded():
    speech, handshake, event = synthesize_with(build_events())
    assert speech.samples == pytest.approx(TONE, abs=1e-3)
    assert handshake.path == "/v1/realtime?model=gpt-realtime-2.1-mini"
    assert handshake.headers["authorization"] == "Bearer key"
    response = ResponseCreateEvent.model_validate(event).response
    assert not response.model_extra
    assert response.audio.output.voice == "marin"
    assert json.loads(response.input[0].content[0].text)["text"] == "come at five"


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        (build_events(transcript="Sure, I will come at five."), "differs from the text"),
        (build_events(status="incomplete"), "did not complete"),
        ([{"type": "error"}], "rejected"),
        (build_events()[:2], "ConnectionClosed"),
    ],
)
def test_audio_that_may_not_be_the_text_is_rejected(events, expected):
    with pytest.raises(VoiceError, match=expected):
        synthesize_with(events)
