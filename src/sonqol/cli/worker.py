"""`sonqol worker`: recognition apart from `serve`, on any number of machines."""

from typing import Annotated

import typer

from sonqol.domain.errors import SetupError


def worker(
    processes: Annotated[
        int | None, typer.Option(min=1, help="One for each core. By default, SONQOL_WORKERS.")
    ] = None,
) -> None:
    """Read the videos that `serve` accepts. It needs SONQOL_BROKER_URL."""
    from sonqol.settings import Settings

    settings = Settings()
    if settings.broker_url is None:
        raise SetupError(
            "Set SONQOL_BROKER_URL to a Redis, here and for `serve`."
            " Without it, `serve` has workers of its own."
        )
    settings.workers = processes or settings.workers or 1

    from sonqol.service.jobs.celery_worker import run_worker
    from sonqol.service.operations.logs import configure_logging, warn_of_unknown_settings
    from sonqol.service.service import Service

    configure_logging(settings)
    warn_of_unknown_settings()
    run_worker(Service(settings))
