"""What commands share. Progress and remarks go to standard error, so that results stand alone."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sonqol.domain.sentence import Gender

if TYPE_CHECKING:
    from sonqol.domain.sentence import Sentence
    from sonqol.recognition.recognizer import Recognizer
    from sonqol.settings import Settings

TrackerName = Annotated[
    Literal["mediapipe", "yolo"] | None,
    typer.Option(help="What finds the hands. By default, SONQOL_TRACKER or mediapipe."),
]
SignerGender = Annotated[
    Gender | None, typer.Option(help="The signer's own, which Russian verbs agree with.")
]


def print_stderr(text: str) -> None:
    print(text, file=sys.stderr)


def with_progress[Item](
    items: Iterable[Item], doing: str, total: int | None = None
) -> Iterable[Item]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    quiet = not console.is_terminal
    return track(items, doing, total, console=console, transient=True, disable=quiet)


def open_recognizer(tracker: TrackerName = None) -> Recognizer:
    from sonqol.service.engines import create_recognizer
    from sonqol.settings import Settings

    return create_recognizer(Settings(tracker=tracker) if tracker else Settings())


def save_voice(sentence: Sentence, settings: Settings, out: Path) -> None:
    from sonqol.directory_cache import DirectoryCache
    from sonqol.service.engines import create_speaker
    from sonqol.speech.synthesis.voices.catalogue import Catalogue

    out.write_bytes(
        create_speaker(settings).speak(sentence, DirectoryCache(settings.home / "spoken"))
    )
    catalogue = Catalogue(settings.cache, settings.voices)
    if problem := catalogue.get_download_problem(sentence.language):
        print_stderr(f"{out} has a fallback voice. {problem}")
