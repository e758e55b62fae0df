"""Creates the FastAPI application."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, Depends, FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from sonqol.api.docs import add_docs
from sonqol.api.following import Waiter
from sonqol.api.live import captions, stream
from sonqol.api.metrics import Metrics
from sonqol.api.middleware.security import SecurityMiddleware
from sonqol.api.parameters import reject_unknown_parameters
from sonqol.api.problems import add_exception_handlers, document_problems
from sonqol.api.routes import (
    account,
    agent,
    drafts,
    lessons,
    messages,
    operations,
    packs,
    session,
    translations,
)
from sonqol.api.web import routes as page
from sonqol.service.jobs.pool import Pool
from sonqol.service.live.streams import Streams
from sonqol.service.service import Service

_REST = [
    translations.router,
    drafts.router,
    packs.router,
    lessons.router,
    messages.router,
    agent.router,
    account.router,
    session.router,
    captions.router,
]
_OTHERS = [operations.router, stream.router, page.router]

_DESCRIPTION = """\
Sign videos to sentences and voice.

Make a key with `sonqol key create NAME` and press **Authorize**. With no video at hand, save one
from `GET /v1/packs/korean/example` and send it to `POST /v1/translations`.
"""


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        if self.openapi_schema is None:
            document_problems(super().openapi())
        return super().openapi()


def create_app(service: Service, pool: Pool, routers: Sequence[APIRouter] = ()) -> FastAPI:
    """`routers` come from other front ends, such as the bot's webhook."""
    app = _App(
        title="Sonqol",
        version=version("sonqol"),
        description=_DESCRIPTION,
        openapi_url=None,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        # Traces and error reports would hold users' words, so no variable may switch them on.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.service, app.state.pool = service, pool
    app.state.streams, app.state.waiter = Streams(service), Waiter(service)
    app.state.metrics = metrics = Metrics(service, pool)
    settings = service.settings
    app.add_middleware(GZipMiddleware, minimum_size=1400, compresslevel=3)
    app.add_middleware(
        SecurityMiddleware, metrics=metrics, host=settings.host, public_url=settings.public_url
    )
    add_exception_handlers(app)
    add_docs(app)
    for router in _REST:
        app.include_router(router, dependencies=[Depends(reject_unknown_parameters)])
    for router in (*_OTHERS, *routers):
        app.include_router(router)
    return app
