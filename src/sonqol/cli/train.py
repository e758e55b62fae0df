"""`sonqol train`: the commands that need torch."""

from pathlib import Path
from typing import Annotated

import typer

from sonqol.cli.console import open_recognizer, print_stderr
from sonqol.cli.sources import ASPECT, FPS, Aspect, Fps, load_samples
from sonqol.cli.train_shared import Seed, Source, epoch_progress, require_library
from sonqol.cli.train_signs import SIGN_RECIPES, sign_recipe
from sonqol.cli.train_yolo import yolo_hands

app = typer.Typer(help="Train a model of your own.", no_args_is_help=True)
for _recipe, _about in SIGN_RECIPES.items():
    app.command(_recipe, help=_about)(sign_recipe)
app.command()(yolo_hands)


@app.command()
def encoder(
    source: Source,
    out: Annotated[Path, typer.Option(help="Its calibration goes beside it.")] = Path(
        "encoder.onnx"
    ),
    epochs: Annotated[int, typer.Option(min=1)] = 120,
    seed: Seed = 0,
    plain: Annotated[
        Path | None,
        typer.Option(metavar="OUT.json", help="Also calibrate matching with no encoder."),
    ] = None,
    fps: Fps = FPS,
    aspect: Aspect = ASPECT,
) -> None:
    """Train the sign encoder. Use it by setting SONQOL_ENCODER to the file."""
    if out.suffix.lower() != ".onnx":
        raise typer.BadParameter("The encoder is ONNX: end the name after --out in .onnx.")
    require_library("torch")
    from sonqol.training.encoder import recipe

    recognizer = open_recognizer()
    learned, held_out = recipe.split_by_sign(
        load_samples(source, recognizer.remembered_track, fps, aspect)
    )
    with epoch_progress("Training", epochs * recipe.MEMBERS) as on_step:
        recipe.train_encoder(learned, out, epochs, seed, on_step)
    print_stderr(f"Calibrating on {len(held_out)} clips of signs that were kept back.")
    for model, path in ((out, out.with_suffix(".json")), (None, plain)):
        if path is not None:
            calibration = recipe.calibrate(model, held_out, recognizer.settings.cache)
            path.write_text(calibration.model_dump_json(indent=2) + "\n")
    print(out)
