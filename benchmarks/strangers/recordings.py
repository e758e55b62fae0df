"""The test sets, their two halves, and the galleries that they may fairly be read with."""

import hashlib
import unicodedata
from collections import defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path

from benchmarks.recognition import Recordings
from sonqol.cli.sources import embed_samples
from sonqol.datasets.clip import Sample
from sonqol.evaluation.trials import cases_of
from sonqol.packs.example import Example, Origin
from sonqol.packs.importers.bundled import read_sign_table, split_cell
from sonqol.packs.lexicon import fold_word, fold_words
from sonqol.recognition.matching.gallery import Gallery
from sonqol.recognition.segmentation.segmenter import SignSegmenter

EVERYDAY = "video/russian-everyday"
KOREAN = ("video/korean-words", "video/korean-words-2")
SLOVO = ("video/russian-words", "video/russian-words-2")

_SAME_RECORDING_SIMILARITY = 0.985
_MIN_TAKE_SECONDS = 0.6


def is_held_out(gloss) -> bool:
    """Half of all words. Nothing is fitted on them, and their errors are not looked at."""
    word = unicodedata.normalize("NFC", gloss.words[0]).casefold()
    return hashlib.sha256(word.encode()).digest()[0] % 2 == 1


def shares_word(first, second) -> bool:
    return not fold_words(first).isdisjoint(fold_words(second))


def find_signs(gallery, gloss) -> list[int]:
    """The indexes of the signs that count as right for a clip labelled `gloss`."""
    index = _index_words(gallery)
    return sorted({sign for word in fold_words(gloss) for sign in index.get(word, ())})


@cache
def _index_words(gallery):
    index = {}
    for sign, (gloss, _) in enumerate(gallery.signs):
        for word in fold_words(gloss):
            index.setdefault(word, []).append(sign)
    return index


def filter_examples(gallery, is_kept) -> Gallery:
    """The same signs, with the examples for which `is_kept` is true."""
    signs = [(gloss, list(filter(is_kept, examples))) for gloss, examples in gallery.signs]
    return Gallery(signs, gallery.traits)


def exclude_recordings(gallery, cases) -> Gallery:
    """`gallery` without the examples that were made from the clips of `cases`."""

    def is_kept(example):
        similarities = ((example.embeddings * c.description.embeddings).sum(1) for c in cases)
        return all(values.mean() < _SAME_RECORDING_SIMILARITY for values in similarities)

    return filter_examples(gallery, is_kept)


def create_lesson(gallery, case):
    """What sending the sign of `case` stores: a personal example of the gallery's sign."""
    gloss = case.sample.clip.gloss
    signs = find_signs(gallery, gloss)
    gloss = gallery.signs[signs[0]][0] if signs else replace(gloss, sign_id=f"own {gloss}")
    return gloss, case.description._replace(origin=Origin.PERSONAL)


class Datasets(Recordings):
    def __init__(self, directory: Path, *, development_only: bool = False) -> None:
        super().__init__(directory)
        self._development_only = development_only
        self.recognizer.enable_embedding_cache()
        self.video_model = self.recognizer.video_models.load_model()
        if self.video_model is None:
            raise SystemExit("Set SONQOL_VIDEO_MODEL to a copy of ai-forever/easy_sign.")
        self.load_cases = cache(self._load_cases)

    def _load_cases(self, *names, video=True):
        samples = [sample for name in names for sample in self.clips(name)[0]]
        return cases_of(self.encoder, embed_samples(self.recognizer, samples) if video else samples)

    def is_tested(self, gloss) -> bool:
        return not (self._development_only and is_held_out(gloss))

    def load_test_clips(self, name):
        """The samples, and the clips in which no sign was found."""
        samples, unread = self.clips(name)
        tested = [sample for sample in samples if self.is_tested(sample.clip.gloss)]
        return tested, [clip for clip in unread if self.is_tested(clip.gloss)]

    def has_leaked_notation(self, gloss) -> bool:
        """Whether the `russian` pack has notation for this word of `EVERYDAY`.

        That notation was written from these clips, so they cannot measure it.
        """
        gallery = self.recognizer.gallery("russian")
        examples = (e for sign in find_signs(gallery, gloss) for e in gallery.signs[sign][1])
        return any(example.origin is Origin.NOTATION for example in examples)

    def list_slovo_trials(self):
        """A label's first two signers in turn, against a pack without their clips of that sign.

        Yields `(gallery, [(case, [index of its sign])])`.
        """
        pack, by_label = self.recognizer.gallery("russian"), defaultdict(list)
        for case in self.load_cases(*SLOVO, video=False):
            by_label[fold_word(str(case.sample.clip.gloss))].append(case)
        labels = {row["id"]: split_cell(row, "labels") for row in read_sign_table("russian")}
        for turn in (0, 1):
            signs, queries = [], []
            for index, (gloss, _) in enumerate(pack.signs):
                groups = [by_label[x] for x in dict.fromkeys(map(fold_word, labels[gloss.sign_id]))]
                shared = next((g for g in groups if len({case.signer for case in g}) > 1), [])
                asked = list({case.signer: case for case in shared}.values())[turn : turn + 1]
                excluded = {case.signer for case in asked}
                kept = (case for group in groups for case in group if case.signer not in excluded)
                signs.append((gloss, [case.description for case in kept]))
                queries += [(case, [index]) for case in asked]
            yield Gallery(signs, pack.traits), queries

    def list_other_takes(self, cases):
        """`(case, sample)` for each of `cases` whose clip repeats its sign."""
        return [(case, take) for case in cases if (take := self._find_other_take(case))]

    def list_same_sitting_takes(self):
        """For each Indian sign, `(case, sample)`: two takes that were recorded back to back."""
        groups = defaultdict(list)
        for sample in self.clips("landmarks/indian-words")[0]:
            groups[sample.clip.gloss, sample.clip.signer].append(sample)
        pairs = {gloss: takes[:2] for (gloss, _), takes in groups.items() if len(takes) > 1}
        return [(*cases_of(self.encoder, [first]), second) for first, second in pairs.values()]

    def _find_other_take(self, case):
        """The take beside that of `case`, as a sample, if its clip repeats the sign."""
        example = case.sample.example
        stretches = SignSegmenter(self.encoder, example.track).stretches
        takes = [
            (start, end)
            for start, end in stretches
            if end - start >= _MIN_TAKE_SECONDS and (end < example.start or start > example.end)
        ]
        if not takes:
            return None
        span = min(takes, key=lambda take: abs(take[0] - example.start))
        return Sample(case.sample.clip, Example(example.track, *span))
