"""The options, checks and progress that the `sonqol train` commands share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sonqol.cli.console import print_stderr
from sonqol.domain.errors import InvalidInputError, SetupError

if TYPE_CHECKING:
    from sonqol.datasets.clip import Sample
    from sonqol.packs.pack import Pack
    from sonqol.recognition.recognizer import Recognizer
    from sonqol.training.loop import OnStep

Source = Annotated[
    Path, typer.Argument(metavar="MANIFEST", help="A manifest, folder or landmark corpus.")
]
PackName = Annotated[str, typer.Option("--pack", metavar="NAME", help="The pack to make.")]
Words = Annotated[str, typer.Option(metavar="LANG", help="The words' language: ko, kk, ...")]
Seed = Annotated[int, typer.Option(min=0, max=2**32)]
HoldOut = Annotated[
    float, typer.Option(min=0, max=0.5, help="The share of clips kept back to measure on.")
]


def new_pack(
    recognizer: Recognizer, name: str, words: str, replacing: bool, library: str = "torch"
) -> Pack:
    """Whatever can be refused at once is refused before any clip is read."""
    from sonqol.generation import language_code
    from sonqol.packs.lexicon import Lexicon
    from sonqol.packs.pack import Pack
    from sonqol.packs.repository import pack_name

    require_library(library)
    if not replacing:
        recognizer.packs.check_free(name)
    return Pack(pack_name(name), Lexicon(language_code(words)))


def require_library(name: str) -> None:
    if find_spec(name) is None:
        raise SetupError(
            "Training needs the `train` extra. Run `make train-env`, then use"
            " .venv-train/bin/sonqol."
        )


def require_videos(samples: Sequence[Sample], recipe: str) -> None:
    for clip in (sample.clip for sample in samples):
        if not isinstance(clip.source, Path) or clip.source.suffix.lower() == ".pose":
            raise InvalidInputError(
                f"{recipe} learns from pictures, and {clip.name} has only landmarks. Use videos,"
                " or lstm-augmented, lstm-1024, or bilstm-flow with --flow 0."
            )


@contextmanager
def epoch_progress(doing: str, epochs: int) -> Iterator[OnStep]:
    """A bar on a terminal, and a line for each epoch in a log."""
    from rich.console import Console
    from rich.progress import Progress

    console, shown = Console(stderr=True), None
    with Progress(console=console, disable=not console.is_terminal) as progress:
        task = progress.add_task(doing, total=epochs)

        def on_step(done: int, loss: float) -> None:
            nonlocal shown
            if shown is None and done:
                print_stderr(f"Carrying on after epoch {done}.")
            line = f"{doing}: epoch {done} of {epochs}, loss {loss:.2f}"
            progress.update(task, completed=done, description=line)
            if shown not in (None, done) and not console.is_terminal:
                print_stderr(line)
            shown = done

        yield on_step
