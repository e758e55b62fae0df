"""`sonqol pack import-kcisa`: the national Korean dictionary, added to the pack `korean`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from sonqol.cli.console import open_recognizer, print_stderr
from sonqol.cli.importing import finish_import, show_progress
from sonqol.domain.errors import InvalidInputError, SetupError

if TYPE_CHECKING:
    from pydantic import SecretStr


def import_kcisa(
    accept_terms: Annotated[
        bool, typer.Option("--accept-terms", help="Show the terms, but do not ask.")
    ] = False,
    api: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="The API's base address. By default, KCISA's own."),
    ] = None,
    replacing: Annotated[
        bool,
        typer.Option("--replace", help="Even a larger import, or a `korean` that you made."),
    ] = False,
    afresh: Annotated[
        bool, typer.Option("--afresh", help="Download even the videos that were read before.")
    ] = False,
) -> None:
    """Add the national dictionary's 3,750 signs to the pack `korean`.

    The Culture Portal key comes from SONQOL_KCISA_KEY, or is asked for. Run the command again
    to go on after an interruption, or to add new entries.
    """
    from sonqol.packs.importers.kcisa import terms
    from sonqol.packs.importers.kcisa.importer import Importer

    recognizer = open_recognizer()
    importer = Importer(recognizer, terms.API if api is None else api, replacing=replacing)
    print_stderr(terms.NOTICE)
    if not accept_terms:
        _ask_for_consent()
    key = recognizer.settings.kcisa_key or _ask_for_key()
    print_stderr("Reading the dictionary's list.")
    with show_progress() as on_progress:
        result = importer.run(key, on_progress, afresh=afresh)
    finish_import(recognizer, result, importer.journal)


def _ask_for_consent() -> None:
    if not sys.stdin.isatty():
        raise InvalidInputError("Nothing was fetched. To go on, pass --accept-terms.")
    typer.confirm("Go on under these terms?", abort=True, err=True)


def _ask_for_key() -> SecretStr:
    from pydantic import SecretStr

    if not sys.stdin.isatty():
        raise SetupError("Set SONQOL_KCISA_KEY to your Culture Portal key, or use a terminal.")
    return SecretStr(typer.prompt("Culture Portal key (not shown)", hide_input=True, err=True))
