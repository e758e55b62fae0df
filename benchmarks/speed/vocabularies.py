"""Packs and personal signs of a given size, made once from public landmarks."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from benchmarks.speed.videos import LETTER_PACK, SENTENCE_PACK
from sonqol.datasets.clip import Clip, Sample
from sonqol.datasets.landmarks import Filming
from sonqol.datasets.samples import find_samples, list_clips
from sonqol.domain.signs import Gloss
from sonqol.packs.format import SUFFIX, read_pack, write_pack
from sonqol.packs.lexicon import Lexicon
from sonqol.packs.pack import Pack, PackEntry
from sonqol.recognition.tracking import TRACKER_VERSION
from sonqol.service.engines import create_recognizer
from sonqol.settings import Settings

MOST_SIGNS = 4000
_SYNONYMS = {"책": "책/도서/서적"}
_CORPORA = {"german-dictionary": Filming(25, 4 / 3), "american-hands": Filming(13, 1.55)}


class Vocabularies:
    def __init__(self, data: Path, directory: Path) -> None:
        self._data = data
        self._directory = directory

    @cached_property
    def sentences(self) -> Pack:
        signs = partial(self._filmed_signs, "korean-sentences/words.tsv", 1)
        return self._kept(SENTENCE_PACK, "ko", signs)

    @cached_property
    def with_synonyms(self) -> Pack:
        """As the national dictionary has them. Choosing among them loads a language model."""
        entries = [
            PackEntry(
                Gloss.parse(_SYNONYMS.get(str(entry.gloss), str(entry.gloss))), entry.examples
            )
            for entry in self.sentences.entries
        ]
        return replace(self.sentences, name="synonyms").with_only(entries)

    @cached_property
    def letters(self) -> Pack:
        return self._kept(LETTER_PACK, "ar", partial(self._filmed_signs, "arabic-words", 2))

    @cached_property
    def strangers(self) -> Sequence[PackEntry]:
        """Real signs of other languages, under words that no pack has."""
        return self._kept("strangers", "ko", self._other_signs).entries

    def sized(self, count: int) -> Pack:
        """The words of the sentences, filled up with strangers."""
        entries = (*self.sentences.entries, *self.strangers)[:count]
        return replace(self.sentences, name=f"of-{count}").with_only(entries)

    def _kept(self, name: str, language: str, signs: Callable[[], list[PackEntry]]) -> Pack:
        path = self._directory / f"{name}-{TRACKER_VERSION}{SUFFIX}"
        if not path.exists():
            write_pack(Pack(name, Lexicon(language)).with_entries(signs()), path)
        return read_pack(path)

    def _filmed_signs(self, source: str, every: int) -> list[PackEntry]:
        clips = list_clips(self._data / "video" / source, Filming(30, 1))[::every]
        found = find_samples(clips, create_recognizer(Settings()).track)
        return [
            PackEntry(one.clip.gloss, (one.example,)) for one in found if isinstance(one, Sample)
        ]

    def _other_signs(self) -> list[PackEntry]:
        clips = {
            (name, str(clip.gloss)): clip
            for name, filming in _CORPORA.items()
            for clip in list_clips(self._data / "landmarks" / name, filming)
            if isinstance(clip, Clip)
        }
        found = find_samples(clips.values(), create_recognizer(Settings()).track)
        samples = islice((each for each in found if isinstance(each, Sample)), MOST_SIGNS)
        return [
            PackEntry(Gloss.parse(f"수어{number:04}"), (sample.example,))
            for number, sample in enumerate(samples)
        ]
