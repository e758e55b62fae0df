"""Every sign recipe beside the default matcher, on the same splits by signer, as one table.

    .venv-train/bin/python -m benchmarks.recipes MANIFEST OTHER_SIGNS [--folds 2] [--epochs 40]

OTHER_SIGNS are clips of signs that MANIFEST lacks, which should be called unknown. Runs are
checkpointed in the cache, so a second call trains nothing again.
"""

import argparse
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import numpy as np

from sonqol.cli.console import print_stderr
from sonqol.cli.sources import load_samples
from sonqol.datasets.clip import Sample
from sonqol.packs.lexicon import Lexicon
from sonqol.packs.pack import Pack
from sonqol.recognition.classifiers.config import ClassifierConfig, Recipe
from sonqol.recognition.recognizer import Recognizer
from sonqol.service.engines import create_recognizer
from sonqol.settings import Settings
from sonqol.training.report import Outcome, accuracy
from sonqol.training.signs import run
from sonqol.training.splits import Split, folds

_flow = partial(ClassifierConfig, recipe=Recipe.BILSTM_FLOW)
ROWS: dict[str, tuple[ClassifierConfig, bool] | None] = {
    "`lstm-augmented`": (ClassifierConfig(recipe=Recipe.LSTM_AUGMENTED), True),
    "`lstm-augmented --no-augment`": (ClassifierConfig(recipe=Recipe.LSTM_AUGMENTED), False),
    "`lstm-1024`": (ClassifierConfig(recipe=Recipe.LSTM_1024), True),
    **{f"`bilstm-flow --flow {size}`": (_flow(flow=size), True) for size in (0, 10, 20, 30)},
    "`crnn`": (ClassifierConfig(recipe=Recipe.CRNN), True),
    "`crnn --keep-background`": (
        ClassifierConfig(recipe=Recipe.CRNN, subtract_background=False),
        True,
    ),
    "Default matcher": None,
}
HEADER = (
    "| Recogniser | One example: accuracy | Training, s | All examples: accuracy | Training, s"
    " | Per sign, ms | Written words right | Other signs unknown |"
)


@dataclass
class Tally:
    outcomes: list[Outcome] = field(default_factory=list)
    training_seconds: list[float] = field(default_factory=list)
    reading_seconds: list[float] = field(default_factory=list)
    written_right: list[bool] = field(default_factory=list)
    called_unknown: list[bool] = field(default_factory=list)

    def learning_cells(self) -> list[str]:
        rate = accuracy(self.outcomes)
        interval = f"{rate.value:.2f} ({rate.low:.2f}-{rate.high:.2f})"
        return [interval, f"{fmean(self.training_seconds):.1f}"]


class Comparison:
    def __init__(self, recognizer: Recognizer, epochs: int, others: Sequence[Sample]) -> None:
        self.recognizer, self.epochs, self.others = recognizer, epochs, others

    def row(self, name: str, splits: Sequence[Split]) -> str:
        one, every = Tally(), Tally()
        for number, split in enumerate(splits):
            self.learn(name, one_of_each(split, number), one, f"one-{number}")
            self.learn(name, split, every, f"all-{number}")
            self.read(split.held_out, every)
        cells = [name, *one.learning_cells(), *every.learning_cells()]
        cells.append(f"{1000 * fmean(every.reading_seconds):.0f}")
        cells.append(f"{sum(every.written_right)} of {len(every.written_right)}")
        cells.append(f"{fmean(every.called_unknown):.2f}")
        return f"| {' | '.join(cells)} |"

    def learn(self, name: str, split: Split, tally: Tally, label: str) -> None:
        """Put a pack of the split's learned clips on the shelf."""
        recognizer, pack = (
            self.recognizer,
            run.with_samples(Pack("compared", Lexicon("en")), split.learned),
        )
        if settings := ROWS[name]:
            plan = run.Plan(settings[0], self.epochs, augment=settings[1])
            checkpoint = recognizer.settings.cache / "comparison" / name.strip("`") / f"{label}.pt"
            result = run.train(plan, pack, split, checkpoint=checkpoint)
            tally.outcomes += result.outcomes
            tally.training_seconds.append(sum(epoch["seconds"] for epoch in result.history))
            # With no outcomes, so that the confidence owes nothing to the clips that judge it.
            pack = run.trained_pack(pack, plan.design, result.onnx, [])
        else:
            tally.outcomes += run.default_outcomes(recognizer.encoder, split)
        recognizer.packs.add(pack, replacing=True)
        began = time.process_time()
        recognizer.gallery(pack.name)
        if not settings:
            tally.training_seconds.append(time.process_time() - began)
        recognizer.read([split.learned[0].example.track], pack.name)

    def read(self, held_out: Sequence[Sample], tally: Tally) -> None:
        """Whole clips, as `translate` reads them once they are tracked."""
        for place, sample in enumerate(held_out):
            track, began = sample.example.track, time.process_time()
            if is_timed := place % 4 == 0:
                track = self.recognizer.watch(sample.clip.source, track, "compared")
            signs = self.recognizer.read([track], "compared").signs
            tally.reading_seconds += [time.process_time() - began] * is_timed
            tally.written_right += [s.words == sample.clip.gloss.words for s in signs if s.known]
        for sample in self.others:
            signs = self.recognizer.read([sample.example.track], "compared").signs
            tally.called_unknown += [not sign.known for sign in signs]


def one_of_each(split: Split, seed: int) -> Split:
    order = np.random.default_rng(seed).permutation(len(split.learned))
    chosen = {split.learned[place].clip.gloss: split.learned[place] for place in order}
    return split._replace(learned=list(chosen.values()))


def with_pictures(source: Path, recognizer: Recognizer, names: Iterable[str]) -> list[Sample]:
    cues = {row[0].cue for name in names if (row := ROWS[name])} - {None}
    return list(run.watched(load_samples(source, recognizer.remembered_track), cues))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("manifest", type=Path)
    parser.add_argument("other_signs", type=Path)
    parser.add_argument("--folds", type=int, default=2)
    parser.add_argument("--epochs", type=int, default=40)
    parser.add_argument("--only", default="", help="Only the rows whose name holds this.")
    options = parser.parse_args()
    names = [name for name in ROWS if options.only in name]
    with TemporaryDirectory() as home:
        recognizer = create_recognizer(Settings(home=home))
        samples = with_pictures(options.manifest, recognizer, names)
        others = with_pictures(options.other_signs, recognizer, names)
        splits = folds(samples, options.folds, seed=0)
        for split in splits:
            signs = {sample.clip.gloss for sample in split.learned}
            if any(sample.clip.gloss not in signs for sample in split.held_out):
                raise SystemExit("A sign has all of its clips in one fold.")
            print_stderr(f"A fold learns from {len(split.learned)} clips of {len(signs)} signs.")
        print(HEADER, "| --- " * (HEADER.count("|") - 1) + "|", sep="\n")
        comparison = Comparison(recognizer, options.epochs, others)
        for name in names:
            print(comparison.row(name, splits), flush=True)


if __name__ == "__main__":
    main()
