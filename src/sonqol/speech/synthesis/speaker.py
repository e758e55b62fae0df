"""A sentence to a voice note, by the best voice at hand."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path

from sonqol.domain.errors import InvalidInputError, SonqolError
from sonqol.domain.sentence import Sentence
from sonqol.domain.server import ModelServer
from sonqol.speech.audio import encode_opus
from sonqol.speech.remote import ServerVoice
from sonqol.speech.synthesis.notes import Notes, note_key
from sonqol.speech.synthesis.rendering import Renderer
from sonqol.speech.synthesis.voices.base import Offer, Voice, VoiceError
from sonqol.speech.synthesis.voices.catalogue import Catalogue
from sonqol.speech.synthesis.voices.espeak import Espeak

_log = logging.getLogger(__name__)

MAX_CHARACTERS = 3000


class Speaker:
    """Makes voice notes, from any number of threads."""

    def __init__(
        self, cache: Path, voices: Path | None = None, server: ModelServer | None = None
    ) -> None:
        self._catalogue = Catalogue(cache, voices)
        self._server = ServerVoice(server) if server else None
        self._espeak = Espeak()
        self._renderer = Renderer()

    def speak(self, sentence: Sentence, notes: Notes | None = None) -> bytes:
        """The sentence as OGG/Opus, with its contour if it has one.

        A note in `notes` is used again until a better voice is at hand, and loads no voice.
        """
        # A digit takes about as long to say as five letters.
        if len(sentence.text) + 4 * sum(map(str.isdigit, sentence.text)) > MAX_CHARACTERS:
            raise InvalidInputError(
                f"A voice note holds at most {MAX_CHARACTERS:,} characters; a digit counts as five."
            )
        language = re.split("[-_]", sentence.language.lower())[0]
        if re.fullmatch("[a-z]{2,3}", language):
            for offer in self._offers(language):
                key = note_key(sentence, offer.identity)
                if notes is not None and (note := notes.get(key)):
                    return note
                if (voice := offer.load()) and (note := self._try(voice, sentence, language)):
                    if notes is not None:
                        notes.put(key, note)
                    return note
        raise VoiceError(f"There is no voice for the language {sentence.language!r}.")

    def _offers(self, language: str) -> Iterator[Offer]:
        yield from self._catalogue.offers(language)
        if server := self._server:
            yield Offer(server.identity, lambda: None if server.resting else server)
        yield Offer(self._espeak.name, lambda: self._espeak)

    def _try(self, voice: Voice, sentence: Sentence, language: str) -> bytes | None:
        try:
            return encode_opus(self._renderer.render(voice, sentence, language))
        except Exception as error:  # Whatever goes wrong in an engine, the next may manage.
            if voice is self._espeak:
                raise
            reason = error if isinstance(error, SonqolError) else type(error).__name__
            _log.warning("A plainer voice speaks in place of %s: %s", voice.name, reason)
            return None
