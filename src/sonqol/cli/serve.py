"""`sonqol serve`: the database, the workers, REST, the page and the bot, in one command."""

import gc
from contextlib import AbstractContextManager, closing, nullcontext
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from socket import socket

    from fastapi import APIRouter

    from sonqol.service.jobs.pool import Pool
    from sonqol.service.service import Service


def serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="8000 by default; 0 takes a free one.")
    ] = None,
) -> None:
    """Run the web page, REST and, with a token, the Telegram bot."""
    from sonqol.api.server import create_listener
    from sonqol.service.jobs.pool import Pool
    from sonqol.service.operations.logs import configure_logging, warn_of_unknown_settings
    from sonqol.service.service import Service
    from sonqol.settings import Settings

    settings = Settings()
    configure_logging(settings)
    warn_of_unknown_settings()
    listener = create_listener(settings.host, settings.port if port is None else port)
    settings.port = listener.getsockname()[1]
    service = Service(settings)
    news: AbstractContextManager[None] = nullcontext()
    if settings.broker_url is not None:
        from sonqol.service.jobs.broker import Broker

        settings.workers = 0
        news = Broker(settings).serving(service.events)
    # The workers load their networks while this process imports the front ends.
    with closing(service), listener, news, Pool(service) as pool:
        _run_front_ends(service, pool, listener)


def _run_front_ends(service: Service, pool: Pool, listener: socket) -> None:
    from sonqol.api.app import create_app
    from sonqol.api.server import Task, run_server
    from sonqol.service.accounts.accounts import OWNER

    routers: list[APIRouter] = []
    tasks: list[Task] = [service.cleanup.run_loop]
    if service.settings.telegram_token is not None:
        from sonqol.bot.frontend import Frontend

        bot = Frontend(service)
        routers += bot.routers
        tasks.append(bot.run)
    app, address = create_app(service, pool, routers), service.settings.address
    link = service.credentials.create_sign_in_link(
        service.accounts.get_by_handle(OWNER).id, address
    )
    print(f"Sonqol is at {address}, and its REST reference at {address}/docs")
    print(f"Sign in with this link, which works once, within an hour:\n{link}", flush=True)
    # Otherwise each full collection walks all that was imported, while requests wait.
    gc.freeze()
    run_server(app, listener, tasks)
