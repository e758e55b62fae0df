"""The espeak-ng library, as a short-lived program: a JSON request in, a JSON answer out.

The library has global state, and odd text can crash it. It must not take the caller with it.
Only the standard library is imported, so that the program starts in a few milliseconds.
"""

import ctypes
import json
import sys
from binascii import b2a_base64

_SYNCHRONOUS, _DO_NOT_EXIT = 2, 0x8000
_UTF8, _IPA = 1, 2
_RATE, _PITCH = 1, 3
_WORD_EVENT = 1


class _Event(ctypes.Structure):
    _fields_ = (
        ("type", ctypes.c_int),
        ("message", ctypes.c_uint),
        ("text_position", ctypes.c_int),
        ("length", ctypes.c_int),
        ("audio_position", ctypes.c_int),
        ("sample", ctypes.c_int),
        ("user_data", ctypes.c_void_p),
        ("id", ctypes.c_char * 8),
    )


class _Selector(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("languages", ctypes.c_char_p),
        ("identifier", ctypes.c_char_p),
        ("traits", ctypes.c_ubyte * 4),
        ("score", ctypes.c_int),
        ("spare", ctypes.c_void_p),
    )


_Callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.POINTER(_Event))


def _speak(library: ctypes.CDLL, text: str) -> dict[str, object]:
    sound = bytearray()
    words = []

    def receive(samples: int | None, count: int, events: ctypes._Pointer[_Event]) -> int:
        if samples:
            sound.extend(ctypes.string_at(samples, 2 * count))
        index = 0
        while (event := events[index]).type:
            if event.type == _WORD_EVENT:
                words.append((event.text_position - 1, event.audio_position / 1000))
            index += 1
        return 0

    callback = _Callback(receive)
    library.espeak_SetSynthCallback(callback)
    encoded = text.encode()
    # Without the SSML and phoneme flags, text is only text.
    library.espeak_Synth(encoded, ctypes.c_size_t(len(encoded) + 1), 0, 1, 0, _UTF8, None, None)
    return {"sound": b2a_base64(sound).decode(), "words": words}


def _transcribe(library: ctypes.CDLL, text: str) -> str:
    library.espeak_TextToPhonemes.restype = ctypes.c_char_p
    encoded = text.encode()
    rest = ctypes.c_char_p(encoded)
    clauses = []
    while rest:
        clause = library.espeak_TextToPhonemes(ctypes.byref(rest), _UTF8, _IPA)
        clauses.append((clause or b"").decode(errors="ignore"))
    return " ".join(clauses)


def main() -> None:
    request = json.load(sys.stdin)
    library = ctypes.CDLL(request["library"])
    # The data is in the working folder, since the library cuts a long path short.
    rate = library.espeak_Initialize(_SYNCHRONOUS, 500, b".", _DO_NOT_EXIT)
    selector = _Selector(languages=request["language"].encode())
    if library.espeak_SetVoiceByProperties(ctypes.byref(selector)):
        json.dump(None, sys.stdout)
        return
    # Slower than its default for clarity, and higher, so that a lowered word does not creak.
    library.espeak_SetParameter(_RATE, 150, 0)
    library.espeak_SetParameter(_PITCH, 75, 0)
    job = _speak if request["job"] == "speak" else _transcribe
    results = [job(library, text) for text in request["texts"]]
    sys.stdout.write(json.dumps({"rate": rate, "results": results}))


if __name__ == "__main__":
    main()
