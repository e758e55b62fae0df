"""Route dependencies: the service and the authenticated user."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from sonqol.service.accounts.accounts import Account
from sonqol.service.errors import ForbiddenError, NotSignedInError
from sonqol.service.service import Service

PAGE_HEADER = "X-Sonqol-Page"
HOW_TO_SIGN_IN = "Send your key as `Authorization: Bearer KEY`. `sonqol key create NAME` makes one."

_bearer = HTTPBearer(auto_error=False, scheme_name="key", description="From `sonqol key create`.")


async def _get_service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


ServiceDep = Annotated[Service, Depends(_get_service)]


def get_cookie_name(request: HTTPConnection) -> str:
    """Browsers share cookies between the ports of a host, so each port has its own name."""
    return f"sonqol_{request.url.port}" if request.url.port else "sonqol"


async def require_page_origin(request: Request) -> None:
    """CSRF protection against other sites, and other ports of this host.

    They cannot add a header without a CORS preflight, which this server never grants.
    """
    elsewhere = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if elsewhere or (request.method not in ("GET", "HEAD") and PAGE_HEADER not in request.headers):
        raise ForbiddenError(f"Only Sonqol's own page may do this, with the {PAGE_HEADER} header.")


async def _authenticate_user(
    request: Request,
    service: ServiceDep,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)],
) -> Account:
    if bearer is not None:
        return await run_in_threadpool(service.credentials.authenticate_key, bearer.credentials)
    cookie = request.cookies.get(get_cookie_name(request))
    if cookie is None or "authorization" in request.headers:
        raise NotSignedInError(HOW_TO_SIGN_IN)
    await require_page_origin(request)
    return await run_in_threadpool(service.credentials.authenticate_session, cookie)


User = Annotated[Account, Depends(_authenticate_user)]
