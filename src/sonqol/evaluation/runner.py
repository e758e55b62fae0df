"""The ways to measure recognition on labelled recordings."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sonqol.datasets.clip import Clip, Sample, Skipped
from sonqol.datasets.manifest import read_manifest
from sonqol.domain.errors import InvalidInputError
from sonqol.evaluation.confusion import confusion_picture
from sonqol.evaluation.rate import Rate
from sonqol.evaluation.sentences import word_error_rate
from sonqol.evaluation.trials import (
    Case,
    Trial,
    cases_of,
    official_trial,
    other_signer_trials,
    pack_trial,
    trial_of,
)
from sonqol.evaluation.words import Answer, answers_to, unsplit_rate, word_rates
from sonqol.inference.parallel import map_in_parallel
from sonqol.recognition.recognizer import Recognizer

_WHOLE_READINGS = 300


@dataclass(frozen=True)
class Report:
    signs: int
    rates: dict[str, Rate]
    answers: Sequence[Answer] = ()

    def picture(self) -> str:
        asked = (answer for answer in self.answers if answer.in_gallery)
        return confusion_picture((str(a.clip.gloss), a.guess) for a in asked)


class Evaluation:
    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer = recognizer
        self.cases: list[Case] = []
        self._unread: list[Clip] = []

    def add(self, samples: Sequence[Sample], unread: Sequence[Clip] = ()) -> None:
        """Add one source. A sign that only one signer made serves as a distractor."""
        self.cases += cases_of(self._recognizer.encoder, samples, source=str(len(self.cases)))
        self._unread += unread

    def with_other_signers(self, examples: int = 1, draws: int = 10) -> Report:
        trials = other_signer_trials(self.cases, draws=draws, examples=examples)
        why_none = "Some sign needs a clip by a signer who gave none of its examples."
        return self._report(list(trials), why_none)

    def on_official_split(self) -> Report:
        splits = {case.sample.clip.split == "test" for case in self.cases}
        trials = [official_trial(self.cases)] if len(splits) == 2 else []
        why_none = "The `split` column must say `test` for some clips, not all."
        return self._report(trials, why_none, split="test")

    def with_pack(self, name: str) -> Report:
        trial = pack_trial(self._recognizer.gallery(name), self.cases)
        if self._recognizer.packs.load(name).trained:
            answers = [self._as_translated(name, trial, *query) for query in trial.queries]
            answers += map(Answer.unread, self._unread)
            return Report(len(trial.gallery.signs), word_rates(answers), answers)
        return self._report([trial], "There are no clips.")

    def on_sentences(self, manifest: Path) -> Report:
        """Each gloss cell is a sentence's words. Videos that gave examples are left out."""
        sources = (case.sample.clip.source for case in self.cases)
        seen = {source.resolve() for source in sources if isinstance(source, Path)}
        rows = []
        for clip in read_manifest(manifest):
            if isinstance(clip, Skipped):
                raise InvalidInputError(f"{clip.name}: {clip.reason}")
            if isinstance(clip.source, Path) and clip.source.resolve() not in seen:
                rows.append((clip, clip.source))
        sentences, videos = [], [video for _, video in rows]
        for (clip, _), track in zip(
            rows, map_in_parallel(self._recognizer.remembered_track, videos), strict=True
        ):
            if isinstance(track, InvalidInputError):
                raise InvalidInputError(f"{clip.name}: {track}")
            sentences.append((str(clip.gloss).split(), track))
        gallery = trial_of(self.cases, []).gallery
        rate = word_error_rate(self._recognizer.encoder, gallery, sentences)
        if rate is None:
            raise InvalidInputError(f"Every video of {manifest.name} also gave examples.")
        return Report(len(gallery.signs), {"word error rate": rate})

    def _as_translated(self, pack: str, trial: Trial, case: Case, right: int | None) -> Answer:
        """The longest sign that a trained pack's network reads in the clip."""
        clip, track = case.sample.clip, case.sample.example.track
        if isinstance(clip.source, Path):
            track = self._recognizer.watch(clip.source, track, pack)
        sign = max(self._recognizer.read([track], pack).signs, key=lambda s: s.end - s.start)
        ranked = [sign.words, *(other.words for other in sign.alternatives)]
        words = None if right is None else trial.gallery.signs[right][0].words
        rank = ranked.index(words) + 1 if words in ranked else float("inf")
        return Answer(clip, "/".join(sign.words), sign.confidence, right is not None, rank)

    def _report(self, trials: Sequence[Trial], why_none: str, split: str | None = None) -> Report:
        video_model = self._recognizer.video_models.load_model()
        answers = answers_to(self._recognizer.encoder, trials, video_model)
        if not answers:
            raise InvalidInputError(f"There is nothing to measure. {why_none}")
        asked = {answer.clip.gloss for answer in answers if answer.in_gallery}
        unread = (c for c in self._unread if c.gloss in asked and split in (None, c.split))
        answers += map(Answer.unread, unread)
        rates = word_rates(answers)
        gallery, queries = trials[0].gallery, trials[0].queries
        some = Trial(gallery, queries[:: len(queries) // _WHOLE_READINGS + 1])
        if unsplit := unsplit_rate(self._recognizer.encoder, some):
            rates["read as one sign"] = unsplit
        return Report(len(gallery.signs), rates, answers)
