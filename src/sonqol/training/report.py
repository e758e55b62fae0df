"""What every run leaves in its folder: curves, a confusion matrix, precision, recall and F1."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from sonqol.evaluation.confusion import confusion_picture
from sonqol.evaluation.rate import Rate

if TYPE_CHECKING:
    from sonqol.training.loop import History

Outcome = tuple[str, str]
"""What was there, and what it was read as."""


@dataclass(frozen=True)
class Score:
    precision: float
    recall: float
    f1: float
    count: int


def accuracy(outcomes: Sequence[Outcome]) -> Rate:
    return Rate.of(fmean(truth == read for truth, read in outcomes), len(outcomes))


def scores(outcomes: Sequence[Outcome]) -> dict[str, Score]:
    """For each label that was really there."""
    there = Counter(truth for truth, _ in outcomes)
    claimed = Counter(read for _, read in outcomes)
    right = Counter(truth for truth, read in outcomes if truth == read)
    return {
        label: Score(
            precision=right[label] / max(claimed[label], 1),
            recall=right[label] / count,
            f1=2 * right[label] / (claimed[label] + count),
            count=count,
        )
        for label, count in sorted(there.items())
    }


def mean_score(outcomes: Sequence[Outcome]) -> Score:
    """Every label counts the same, however common it is."""
    rows = [(one.precision, one.recall, one.f1) for one in scores(outcomes).values()]
    precision, recall, f1 = map(fmean, zip(*rows, strict=True))
    return Score(precision, recall, f1, len(outcomes))


def write_report(
    directory: Path, history: History, outcomes: Sequence[Outcome], facts: Mapping[str, object]
) -> None:
    """With nothing held out there are no `outcomes`, and only the curves are drawn."""
    directory.mkdir(parents=True, exist_ok=True)
    _draw_curves(history, directory / "curves.png")
    report = {**facts, "training_seconds": sum(epoch["seconds"] for epoch in history)}
    confusion = directory / "confusion.svg"
    confusion.unlink(missing_ok=True)
    if outcomes:
        confusion.write_text(confusion_picture(outcomes), encoding="utf-8")
        report |= {"accuracy": accuracy(outcomes), "mean": mean_score(outcomes)}
        report["labels"] = scores(outcomes)
    text = json.dumps(report | {"history": history}, default=asdict, ensure_ascii=False, indent=1)
    (directory / "report.json").write_text(text + "\n", encoding="utf-8")


def _draw_curves(history: History, out: Path) -> None:
    from matplotlib.figure import Figure

    curves = [name for name in history[0] if name != "seconds"]
    # "held-out loss" shares its panel with "loss".
    panels = list(dict.fromkeys(name.split()[-1] for name in curves))
    figure = Figure((5 * len(panels), 3.5), layout="constrained")
    for place, panel in enumerate(panels):
        axes = figure.add_subplot(1, len(panels), place + 1, xlabel="epoch", ylabel=panel)
        for name in (name for name in curves if name.endswith(panel)):
            values = [epoch[name] for epoch in history]
            axes.plot(range(1, len(values) + 1), values, marker=".", label=name)
        axes.legend()
    figure.savefig(out)
