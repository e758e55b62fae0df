"""`sonqol demo`: the whole pipeline, with no recording of your own."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from sonqol.cli.console import open_recognizer
from sonqol.cli.translate import sign_line


def demo(
    keep: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Keep the videos.")] = None,
) -> None:
    """Draw a Korean and a Kazakh sentence, and read both videos back."""
    from sonqol.generation import SentenceWriter
    from sonqol.rendering.words import DEMO_SENTENCES, draw_words
    from sonqol.service.translator import Translator

    recognizer = open_recognizer()
    print("The signer is drawn from the packs' own examples: this shows the way, not the accuracy.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name, words in DEMO_SENTENCES.items():
            pack, video = recognizer.packs.load(name), folder / f"{name}.mp4"
            draw_words(pack, words, video)
            read = Translator(name, recognizer=recognizer, writer=SentenceWriter()).translate(video)
            print(
                f"\nDrawn from the pack {name} ({pack.inventory.sign_language}): {' '.join(words)}"
            )
            print("Read back from the video:", *map(sign_line, read.reading.signs), sep="\n")
            print(read.sentence.text, flush=True)
