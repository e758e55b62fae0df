"""Signing the page in and out."""

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field

from sonqol.api.deps import ServiceDep, get_cookie_name, require_page_origin
from sonqol.api.downloads import CLEAR_CACHE_HEADERS
from sonqol.service.accounts.accounts import Account
from sonqol.service.accounts.credentials import SESSION_TTL
from sonqol.service.values import Change

router = APIRouter(
    prefix="/v1/session", tags=["Session"], dependencies=[Depends(require_page_origin)]
)


class SignIn(Change):
    token: str = Field(max_length=200)
    """What follows `#sign-in=` in a link, or a key."""


@router.post("")
def sign_in(body: SignIn, request: Request, response: Response, service: ServiceDep) -> Account:
    """Set the session's cookie. Like all changes by cookie, it needs the header `X-Sonqol-Page`."""
    account, secret = service.credentials.open_session(body.token.strip())
    response.set_cookie(
        get_cookie_name(request),
        secret,
        max_age=int(SESSION_TTL.total_seconds()),
        httponly=True,
        samesite="strict",
        # Behind a proxy only the browser knows whether it uses HTTPS.
        secure=request.headers.get("origin", str(request.url)).startswith("https:"),
    )
    return account


@router.delete("", status_code=204)
def sign_out(request: Request, response: Response, service: ServiceDep) -> None:
    if secret := request.cookies.get(get_cookie_name(request)):
        service.credentials.close_session(secret)
    response.delete_cookie(get_cookie_name(request))
    response.headers.update(CLEAR_CACHE_HEADERS)
