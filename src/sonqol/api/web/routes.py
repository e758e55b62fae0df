"""Serves the page and its files. Everything personal comes later, from REST."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Cookie, Header, HTTPException, Response
from fastapi.responses import HTMLResponse

from sonqol.api.deps import ServiceDep
from sonqol.api.web import assets
from sonqol.api.web.rendering import ExternalServices, render_page
from sonqol.localization import choose_language

router = APIRouter(include_in_schema=False)

_IMMUTABLE_HEADERS = {"Cache-Control": "public, max-age=31536000, immutable"}
_HEADERS = {"Permissions-Policy": "camera=(self), microphone=()"}

Accepted = Annotated[str, Header(alias="Accept-Language")]


@router.get("/")
def page(
    service: ServiceDep,
    accepted: Accepted = "",
    chosen: Annotated[str, Cookie(alias="sonqol_language")] = "",
) -> Response:
    language = choose_language(chosen, *_parse_language_tags(accepted))
    return HTMLResponse(
        render_page("app", language, ExternalServices.from_settings(service.settings)),
        headers=_HEADERS,
    )


@router.get("/captions")
def captions_page(service: ServiceDep, accepted: Accepted = "") -> Response:
    language = choose_language(*_parse_language_tags(accepted))
    return HTMLResponse(
        render_page("captions", language, ExternalServices.from_settings(service.settings))
    )


@router.get(assets.ADDRESS + "/{name:path}")
async def page_file(name: str) -> Response:
    if name not in assets.FILES:
        raise HTTPException(404, "The page has no such file.")
    return Response(
        assets.FILES[name], 200, _IMMUTABLE_HEADERS, assets.MEDIA_TYPES[Path(name).suffix]
    )


def _parse_language_tags(accepted: str) -> list[str]:
    """Browsers list languages in order of preference, so the weights add nothing."""
    return [wish.partition(";")[0] for wish in accepted.split(",")]
