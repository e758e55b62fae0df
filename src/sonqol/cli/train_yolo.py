"""`sonqol train yolo-hands`: the second tracker."""

from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer

from sonqol.cli.console import open_recognizer
from sonqol.cli.pack import Replace
from sonqol.cli.sources import load_samples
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


def yolo_hands(
    source: Source,
    name: PackName,
    words: Words,
    epochs: Annotated[int, typer.Option(min=1)] = 100,
    size: Annotated[
        int, typer.Option(min=64, max=1280, help="The input's side in pixels: a multiple of 32.")
    ] = 160,
    start: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="A YOLOv8n .pt checkpoint to start from."),
    ] = None,
    seed: Seed = 0,
    hold_out: HoldOut = 0.2,
    replacing: Replace = False,
) -> None:
    """A hand model for --tracker yolo, and a pack of the clips."""
    if size % 32:
        raise InvalidInputError(f"The size, {size}, is not a multiple of 32.")
    recognizer = open_recognizer("mediapipe")
    pack = new_pack(recognizer, name, words, replacing, "ultralytics")
    samples = load_samples(source, recognizer.remembered_track)
    require_videos(samples, "yolo-hands")

    from sonqol.files import write_atomically
    from sonqol.recognition.yolo import YoloTracker
    from sonqol.training import splits
    from sonqol.training.report import scores, write_report
    from sonqol.training.signs.run import with_samples
    from sonqol.training.yolo import run
    from sonqol.training.yolo.agreement import agreement_on

    split, folder = (
        splits.hold_out(samples, hold_out, seed),
        recognizer.get_training_directory(name),
    )
    with epoch_progress("Training", epochs) as on_step:
        history, difference = run.train_tracker(
            split, folder, size=size, epochs=epochs, seed=seed, start=start, on_step=on_step
        )
    model, settings = folder / run.MODEL_FILE, recognizer.settings
    tracker = YoloTracker(model, settings.cache, settings.models)
    agreement = agreement_on(split.held_out, tracker.track)
    error = fmean(agreement.errors) if agreement.errors else None
    facts = {"size": size, "seed": seed, "split_by": split.by, "onnx_difference": difference}
    facts["held_out"] = [sample.clip.name for sample in split.held_out]
    write_report(folder, history, agreement.outcomes, facts | {"keypoint_error": error})
    kept = [sample for sample in samples if sample.clip.split != "test"]
    recognizer.packs.add(with_samples(pack, kept), replacing=replacing)
    write_atomically(recognizer.yolo_model, model.read_bytes())

    print(f"Trained the tracker for --tracker yolo, and built {pack.name}.")
    if found := scores(agreement.outcomes).get("hand"):
        print(f"It found {found.recall:.0%} of {found.count} hands held out by {split.by}.")
    if error is not None:
        print(f"Their keypoints are {error:.0%} of a hand's size from the default tracker's.")
    print(f"Report: {folder}")
