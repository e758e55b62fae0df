"""`sonqol doctor`."""

from typing import Annotated

import typer


def doctor(
    fetch: Annotated[
        bool, typer.Option("--fetch", help="Download the voices and Whisper now (about 1 GB).")
    ] = False,
) -> None:
    """Check each part of the installation, and say how to mend it."""
    from sonqol.doctor.result import Health
    from sonqol.doctor.runner import run_checks
    from sonqol.settings import Settings

    has_failure = False
    for name, result in run_checks(Settings(), fetch=fetch):
        print(f"{result.health:<5} {name:<9} {result.message}", flush=True)
        if result.remedy:
            print(f"{'':<16}To mend: {result.remedy}")
        has_failure |= result.health is Health.FAIL
    raise typer.Exit(int(has_failure))
