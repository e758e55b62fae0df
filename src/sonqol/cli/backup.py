"""`sonqol backup` and `sonqol restore`."""

from pathlib import Path
from typing import Annotated

import typer


def backup(file: Annotated[Path, typer.Argument(help="The zip file to make.")]) -> None:
    """Save the database, the packs and waiting videos. The server may be running."""
    from sonqol.service.operations.backup import back_up
    from sonqol.settings import Settings

    back_up(Settings(), file)
    print(f"Saved {file}. It holds users' messages and is not encrypted: keep it private.")


def restore(
    file: Annotated[Path, typer.Argument(help="Made by `sonqol backup`.")],
    replacing: Annotated[
        bool, typer.Option("--replace", help="Give up what is stored now.")
    ] = False,
) -> None:
    """Go back to a backup. The server may be running."""
    from sonqol.service.operations.backup import restore_from
    from sonqol.settings import Settings

    restore_from(Settings(), file, replacing=replacing)
    print(f"Restored {file}.")
