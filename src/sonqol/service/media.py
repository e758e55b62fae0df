"""Synthesizes voice notes and renders signs on request, and caches both."""

import tempfile
import threading
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from cachetools import LRUCache, cached

from sonqol.domain.errors import InvalidInputError, NotFoundError
from sonqol.domain.sentence import Sentence
from sonqol.packs.example import Example
from sonqol.packs.pack import Pack
from sonqol.rendering.words import DEMO_SENTENCES, draw_words
from sonqol.service.drafts.voice_notes import MessageNotes
from sonqol.service.engines import create_speaker, create_transcriber
from sonqol.service.lessons.lessons import Lessons
from sonqol.service.lessons.packs import Packs
from sonqol.service.limits import Limits
from sonqol.service.messaging.messages import Message
from sonqol.service.store.database import Database
from sonqol.settings import Settings

if TYPE_CHECKING:
    from sonqol.speech import Speaker, Transcriber

Format = Literal["mp4", "webm", "gif", "png"]

MAX_DRAWN_SIGNS = 30
_PICTURE_SIZE = 240
_DRAWING_CACHE_BYTES = 64 << 20
# Rendering runs in the server process, and must leave it CPU time for other requests.
_render_slots = threading.Semaphore(2)


class Media:
    def __init__(
        self, settings: Settings, db: Database, limits: Limits, packs: Packs, lessons: Lessons
    ) -> None:
        self._settings = settings
        self._db = db
        self._limits = limits
        self._packs = packs
        self._lessons = lessons
        # A lesson never changes, and its drawing is reached only through a row that still exists.
        drawings = LRUCache[object, bytes](_DRAWING_CACHE_BYTES, getsizeof=len)
        self._drawing = cached(drawings, condition=threading.Condition())(self._render_uncached)

    @cached_property
    def speaker(self) -> Speaker:
        return create_speaker(self._settings)

    @cached_property
    def transcriber(self) -> Transcriber:
        return create_transcriber(self._settings)

    def synthesize_voice(
        self, user_id: str, sentence: Sentence, job_id: str | None = None
    ) -> bytes:
        """OGG/Opus. It is kept with the user's message `job_id`, if the sentence is from one."""
        self._limits.consume(user_id, self._limits.media)
        return self._synthesize(sentence, job_id)

    def synthesize_relayed_voice(self, message: Message) -> bytes:
        """For its recipient, so it counts toward no limit."""
        return self._synthesize(message.sentence, message.job_id)

    def render_signs(
        self, user_id: str, pack: str, words: Sequence[str], kind: Format = "mp4"
    ) -> bytes:
        """An animation of the signs for `words`, in order. A `png` shows only the first."""
        if not 0 < len(words) <= MAX_DRAWN_SIGNS:
            raise InvalidInputError(f"One drawing shows 1 to {MAX_DRAWN_SIGNS} signs.")
        return self._render_limited(
            user_id, self._lessons.first_examples(user_id, pack, words), kind
        )

    def render_lesson(self, user_id: str, lesson_id: str, kind: Format = "mp4") -> bytes:
        return self._render_limited(user_id, (self._lessons.get(user_id, lesson_id).id,), kind)

    def render_example(self, pack: str, kind: Literal["mp4", "webm"] = "mp4") -> bytes:
        """A drawn sentence that can be sent for translation, for a user with no camera."""
        return _render_example_video(self._packs.load(pack), kind)

    def _synthesize(self, sentence: Sentence, job_id: str | None) -> bytes:
        return self.speaker.speak(sentence, MessageNotes(self._db, job_id) if job_id else None)

    def _render_limited(
        self, user_id: str, signs: tuple[Example | str, ...], kind: Format
    ) -> bytes:
        if kind == "png":
            return self._drawing(signs[:1], kind)
        self._limits.consume(user_id, self._limits.media, len(signs))
        return self._drawing(signs, kind)

    def _render_uncached(self, signs: tuple[Example | str, ...], kind: Format) -> bytes:
        import cv2

        from sonqol.rendering import draw_picture, draw_video

        examples = [self._lessons.example(one) if isinstance(one, str) else one for one in signs]
        tracks = [example.sign() for example in examples]
        if kind == "png":
            picture = draw_picture(tracks[0], float(tracks[0].times.mean()), _PICTURE_SIZE)
            return cv2.imencode(".png", cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))[1].tobytes()
        assumed_body = any(example.assumed_body for example in examples)
        return _render_to_bytes(partial(draw_video, tracks, assumed_body=assumed_body), kind)


@lru_cache(16)
def _render_example_video(pack: Pack, kind: str) -> bytes:
    if pack.name not in DEMO_SENTENCES:
        raise NotFoundError(f"Only these packs have an example: {', '.join(DEMO_SENTENCES)}.")
    return _render_to_bytes(lambda out: draw_words(pack, DEMO_SENTENCES[pack.name], out), kind)


def _render_to_bytes(render: Callable[[Path], object], kind: str) -> bytes:
    with _render_slots, tempfile.TemporaryDirectory() as directory:
        render(out := Path(directory, f"drawing.{kind}"))
        return out.read_bytes()
