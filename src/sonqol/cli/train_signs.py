"""`sonqol train RECIPE`: the papers' sign recognisers, each trained into a pack."""

from typing import TYPE_CHECKING, Annotated

import typer

from sonqol.cli.console import TrackerName, open_recognizer, print_stderr, with_progress
from sonqol.cli.pack import Replace
from sonqol.cli.sources import ASPECT, FPS, Aspect, Fps, load_samples
from sonqol.cli.train_shared import (
    HoldOut,
    PackName,
    Seed,
    Source,
    Words,
    epoch_progress,
    new_pack,
    require_videos,
)
from sonqol.domain.errors import InvalidInputError

if TYPE_CHECKING:
    from sonqol.datasets.clip import Sample
    from sonqol.training.report import Outcome
    from sonqol.training.splits import Split

PAPERS_FLOW = 10
_SERVED = "checkpoint"
SIGN_RECIPES = {
    "lstm-augmented": "Two LSTM layers of 256, with four augmentations.",
    "lstm-1024": "An LSTM of 1024 on landmarks, read with a sliding window.",
    "bilstm-flow": "A BiLSTM of 128 on hand keypoints, boxes and optical flow.",
    "crnn": "Convolutions over frames, then three LSTM layers.",
}


def sign_recipe(
    context: typer.Context,
    source: Source,
    name: PackName,
    words: Words,
    epochs: Annotated[int | None, typer.Option(min=1, help="By default, the recipe's own.")] = None,
    seed: Seed = 0,
    hold_out: HoldOut = 0.2,
    folds: Annotated[
        int | None, typer.Option(min=2, help="Cross-validate, then learn from every clip.")
    ] = None,
    augment: Annotated[bool, typer.Option(help="For lstm-augmented.")] = True,
    flow: Annotated[
        int, typer.Option(min=0, max=100, help="For bilstm-flow: percent of the height; 0 is off.")
    ] = PAPERS_FLOW,
    subtract: Annotated[
        bool, typer.Option("--subtract-background/--keep-background", help="For crnn.")
    ] = True,
    tracker: TrackerName = None,
    replacing: Replace = False,
    fps: Fps = FPS,
    aspect: Aspect = ASPECT,
) -> None:
    from sonqol.recognition.classifiers.config import ClassifierConfig, Recipe

    recipe = Recipe(str(context.info_name))
    _refuse_options_of_others(recipe, augment, flow, subtract)
    recognizer = open_recognizer(tracker)
    pack = new_pack(recognizer, name, words, replacing)
    design = ClassifierConfig(recipe=recipe, flow=flow, subtract_background=subtract)
    samples = load_samples(source, recognizer.remembered_track, fps, aspect)
    if design.cue is not None:
        require_videos(samples, recipe)

    from sonqol.training.report import accuracy, write_report
    from sonqol.training.signs import run
    from sonqol.training.signs.learning import METHODS

    if design.cue is not None:
        samples = list(with_progress(run.watched(samples, [design.cue]), "Watching", len(samples)))
    plan = run.Plan(design, epochs or METHODS[recipe].epochs, seed, augment)
    kept = [sample for sample in samples if sample.clip.split != "test"]
    pack, folder = run.with_samples(pack, kept), recognizer.get_training_directory(name)
    runs = _runs(samples, kept, folds, hold_out, seed)

    outcomes, default = [], []
    for label, split in runs.items():
        with epoch_progress("Training" if label == _SERVED else label, plan.epochs) as on_step:
            result = run.train(plan, pack, split, on_step, folder / f"{label}.pt")
        outcomes += result.outcomes
        default += run.default_outcomes(recognizer.encoder, split)
    pack = run.trained_pack(pack, design, result.onnx, outcomes)
    recognizer.gallery(recognizer.packs.add(pack, replacing=replacing).name)

    facts = design.model_dump() | {"augment": augment, "seed": seed, "folds": folds}
    facts |= {"split_by": split.by, "onnx_difference": result.onnx_difference}
    facts["held_out"] = [sample.clip.name for one in runs.values() for sample in one.held_out]
    facts["default_accuracy"] = accuracy(default) if default else None
    write_report(folder, result.history, outcomes, facts)
    print(f"Trained {pack.name} with {recipe}: {len(pack.entries)} signs.")
    _print_comparison({recipe: outcomes, "default matcher": default}, split.by)
    print(f"Report: {folder}")


def _refuse_options_of_others(recipe: str, augment: bool, flow: int, subtract: bool) -> None:
    for option, is_given, owner in (
        ("--no-augment", not augment, "lstm-augmented"),
        ("--flow", flow != PAPERS_FLOW, "bilstm-flow"),
        ("--keep-background", not subtract, "crnn"),
    ):
        if is_given and owner != recipe:
            raise InvalidInputError(f"{option} is for {owner}, not {recipe}.")


def _runs(
    samples: list[Sample], kept: list[Sample], folds: int | None, hold_out: float, seed: int
) -> dict[str, Split]:
    """Each network to train, by the name of its checkpoint. The last is the one served."""
    from sonqol.training import splits

    if folds:
        measured = splits.folds(kept, folds, seed)
        runs = {f"fold-{number}": split for number, split in enumerate(measured, 1)}
        return runs | {_SERVED: splits.Split(kept, [], measured[0].by)}
    learnable = {sample.clip.gloss.words for sample in kept}
    usable = [sample for sample in samples if sample.clip.gloss.words in learnable]
    if left_out := len(samples) - len(usable):
        print_stderr(f"Left out {left_out} test clips of signs that no other clip shows.")
    return {_SERVED: splits.hold_out(usable, hold_out, seed)}


def _print_comparison(readers: dict[str, list[Outcome]], split_by: str) -> None:
    from sonqol.training.report import accuracy, mean_score

    if not all(readers.values()):
        print("No clip was held out, so nothing was measured.")
        return
    print(f"On clips held out by {split_by}, with 95% intervals:")
    for reader, outcomes in readers.items():
        mean = mean_score(outcomes)
        print(
            f"  {reader:<17}accuracy {accuracy(outcomes)}, precision {mean.precision:.2f},"
            f" recall {mean.recall:.2f}, F1 {mean.f1:.2f}"
        )
