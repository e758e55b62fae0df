"""Tracks each recording of the corpus once, and extends the inventory with the prototypes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from sonqol.datasets.clip import Skipped
from sonqol.domain.errors import InvalidInputError, VideoError
from sonqol.domain.signs import Gloss
from sonqol.inference.parallel import map_in_parallel
from sonqol.packs.example import Example, Origin
from sonqol.packs.importers.averaging import averaged_variants
from sonqol.packs.importers.bundled import SOURCES, read_sign_table, split_cell
from sonqol.packs.importers.journal import ImportResult, Journal, OnProgress
from sonqol.packs.importers.slovo.corpus import Corpus, Recording, open_corpus
from sonqol.packs.importers.variants import number_variants
from sonqol.packs.lexicon import Lexicon, fold_word
from sonqol.packs.pack import Pack, PackEntry
from sonqol.recognition.recognizer import Recognizer
from sonqol.recognition.video.container import open_video

PACK_NAME = "russian"
_SOURCE = "slovo"
_MAX_EXAMPLES_PER_LABEL = 4
"""A label with more clips is averaged, so that load time does not grow with 20,000 clips."""


class SlovoImporter:
    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer = recognizer
        directory = recognizer.get_training_directory(PACK_NAME) / _SOURCE
        self.journal = Journal(directory, recognizer.settings.tracker)

    def run(
        self, path: Path, on_progress: OnProgress = lambda *_: None, *, afresh: bool = False
    ) -> ImportResult:
        with open_corpus(path) as corpus, self.journal.lock(afresh=afresh):
            rows = corpus.list_recordings()
            recordings = [row for row in rows if isinstance(row, Recording)]
            self._track_all(corpus, recordings, on_progress)

            skipped = [row for row in rows if isinstance(row, Skipped)]
            examples = defaultdict(list)
            for recording in recordings:
                outcome = self.journal.read_outcome(recording.key)
                if isinstance(outcome, str):
                    skipped.append(Skipped(recording.member, outcome))
                else:
                    examples[recording.label].append(outcome)
            self.journal.write_skipped(skipped)
            if not examples:
                raise InvalidInputError(
                    f"The {len(rows)} rows of {path.name} gave no sign, so no pack was changed."
                    f" The skipped rows are in {self.journal.skipped_file}"
                )
            extension = Pack(PACK_NAME, Lexicon("ru"), SOURCES[PACK_NAME].inventory)
            extension = extension.with_entries(self._build_entries(examples))
            self._recognizer.packs.extend(PACK_NAME, _SOURCE, extension)
            retry_count = sum(not self.journal.is_settled(one.key) for one in recordings)
            return ImportResult(extension, skipped, retry_count)

    def _track_all(
        self, corpus: Corpus, recordings: Sequence[Recording], on_progress: OnProgress
    ) -> None:
        by_key = {recording.key: recording for recording in recordings}
        pending = [one for key, one in by_key.items() if not self.journal.is_settled(key)]
        settled_count = len(by_key) - len(pending)
        on_progress(settled_count, len(by_key))
        with closing(map_in_parallel(partial(self._track, corpus), pending)) as results:
            for count, (recording, result) in enumerate(zip(pending, results, strict=True), 1):
                if isinstance(result, Example):
                    self.journal.record_sign(recording.key, result)
                elif isinstance(result, VideoError):
                    self.journal.record_no_sign(recording.key, str(result))
                else:
                    self.journal.record_failure(recording.key, str(result))
                on_progress(settled_count + count, len(by_key))

    def _track(self, corpus: Corpus, recording: Recording) -> Example:
        with self.journal.store_video(recording.key, corpus.read_member(recording.member)) as video:
            track = self._recognizer.track(video)
            if recording.frame_range:
                with open_video(video, decoding=False) as (_, stream):
                    frame_rate = float(stream.guessed_rate or 30)
                start, end = (frame / frame_rate for frame in recording.frame_range)
                track = Example.cut_from(track, start, end).track
        return Example.found_in(track).as_prototype()

    def _build_entries(self, examples: dict[str, list[Example]]) -> Iterator[PackEntry]:
        """Variants are numbered after those that the sign has already."""
        base, encoder = self._recognizer.packs.load_base(PACK_NAME), self._recognizer.encoder
        rows = {
            fold_word(label): row
            for column in ("model_labels", "labels")
            for row in read_sign_table(PACK_NAME)
            for label in split_cell(row, column)
        }
        prototypes: dict[Gloss, list[Example]] = defaultdict(list)
        for label, clips in examples.items():
            row = rows.get(fold_word(label), {})
            words = Gloss.taught(row.get("ru") or label.lower().replace(";", "/"))
            gloss = base.lexicon.glosses.get(row.get("id", "")) or base.resolve(words)
            if len(clips) > _MAX_EXAMPLES_PER_LABEL:
                averages = averaged_variants(encoder, clips, _MAX_EXAMPLES_PER_LABEL)
                prototypes[gloss] += (replace(one, origin=Origin.AVERAGED) for one in averages)
            else:
                prototypes[gloss] += clips
        for gloss, added in prototypes.items():
            known = base.inventory.signs.get(gloss.sign_id or "")
            yield PackEntry(gloss, number_variants(encoder, added, known.examples if known else ()))
