"""Video to sentence in this process, with no database or queue: the library's way in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sonqol.domain.errors import InvalidInputError
from sonqol.domain.sentence import Grammar, Sentence
from sonqol.generation import SentenceWriter, language_code
from sonqol.inference.parallel import map_in_parallel
from sonqol.packs.repository import AUTO
from sonqol.recognition.recognizer import Reading, Recognizer
from sonqol.recognition.track import Track
from sonqol.service.drafts.builder import DraftBuilder
from sonqol.service.drafts.draft import Draft
from sonqol.service.engines import create_recognizer, create_sentence_writer
from sonqol.service.pipeline import write_draft
from sonqol.settings import Settings


@dataclass(frozen=True)
class Translated:
    reading: Reading
    draft: Draft

    @property
    def sentence(self) -> Sentence:
        return self.draft.sentence


class Translator:
    """Keep one for many videos, since the first loads the networks. One thread at a time.

    `pack` is a name or `auto`; by default, the only pack with words in `to`, or else `auto`.
    `to` is an ISO 639-1 code; by default, the language of the pack's words.
    """

    def __init__(
        self,
        pack: str | None = None,
        to: str | None = None,
        *,
        grammar: Grammar | None = None,
        recognizer: Recognizer | None = None,
        writer: SentenceWriter | None = None,
    ) -> None:
        self.recognizer = recognizer or create_recognizer(Settings())
        self.to = language_code(to) if to else None
        self.pack = pack or self.recognizer.default_pack(self.to)
        if self.pack != AUTO:
            self.recognizer.packs.load(self.pack)
        writer = writer or create_sentence_writer(self.recognizer.settings)
        self._builder = DraftBuilder(writer, lambda: self.recognizer.packs)
        self._grammar = grammar or Grammar()

    def translate(self, video: Path | str) -> Translated:
        """Raises a `VideoError` that names the problem if no signs can be read."""
        return self._translate_track(Path(video), self.recognizer.track(Path(video)))

    def translate_all(
        self, videos: Sequence[Path | str]
    ) -> Iterator[Translated | InvalidInputError]:
        """For each video in order, its translation or why it has none. Uses several cores."""
        paths = [Path(video) for video in videos]
        for video, track in zip(paths, map_in_parallel(self.recognizer.track, paths), strict=True):
            try:
                yield self._translate_track(video, track) if isinstance(track, Track) else track
            except InvalidInputError as error:
                yield error

    def _translate_track(self, video: Path, track: Track) -> Translated:
        track = self.recognizer.embed_doubtful_signs(video, track, self.pack, language=self.to)
        track = self.recognizer.watch(video, track, self.pack)
        reading = self.recognizer.read([track], self.pack, language=self.to)
        return Translated(
            reading, write_draft(self._builder, reading, [track], self._grammar, self.to)
        )
