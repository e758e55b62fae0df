"""`sonqol pack import-slovo`: the full Slovo corpus, added to `russian` and `kazakh`."""

from pathlib import Path
from typing import Annotated

import typer

from sonqol.cli.console import open_recognizer
from sonqol.cli.importing import finish_import, show_progress


def import_slovo(
    path: Annotated[Path, typer.Argument(help="slovo.zip, or the directory that it extracts to.")],
    afresh: Annotated[
        bool, typer.Option("--afresh", help="Track even the videos that were read before.")
    ] = False,
) -> None:
    """Add the signers of your copy of the Slovo corpus to the packs `russian` and `kazakh`.

    Run the command again to resume after an interruption.
    """
    from sonqol.packs.importers.slovo.importer import SlovoImporter

    recognizer = open_recognizer()
    importer = SlovoImporter(recognizer)
    with show_progress() as on_progress:
        result = importer.run(path, on_progress, afresh=afresh)
    finish_import(recognizer, result, importer.journal)
