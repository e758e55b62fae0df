"""Middleware for the host check, body limits, security headers and the request log."""

import ipaddress
import logging
import time
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sonqol.api.metrics import Metrics
from sonqol.api.middleware.body_limits import limit_body
from sonqol.api.problems import create_problem_response

log = logging.getLogger(__name__)

CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; object-src 'none';"
    " base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": CONTENT_POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_PROBES = ("/healthz", "/readyz")


class SecurityMiddleware:
    def __init__(self, app: ASGIApp, metrics: Metrics, host: str, public_url: str | None) -> None:
        self._app = app
        self._metrics = metrics
        self._names = {"localhost", host.lower(), urlsplit(public_url or "").hostname} - {None}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started_at, status = time.perf_counter(), None

        async def send_safely(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, headers = message["status"], MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app if self._is_allowed_host(scope) else _reject_unknown_host()
        try:
            await app(scope, limit_body(scope, receive), send_safely)
        except Exception:
            log.exception("A request failed")
            if status is None:
                failed = create_problem_response(500, "The server failed. Its log says where.")
                await failed(scope, receive, send_safely)
        finally:
            self._record_request(scope, status or 499, time.perf_counter() - started_at)

    def _is_allowed_host(self, scope: Scope) -> bool:
        """DNS rebinding brings a browser here under a stranger's host name, and with no key."""
        headers = Headers(scope=scope)
        if scope["path"] in _PROBES:
            return True
        if scope["path"].startswith(("/v1/", "/metrics")) and "authorization" in headers:
            return True
        try:
            name = urlsplit(f"//{headers.get('host', '')}").hostname or ""
            return name in self._names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False

    def _record_request(self, scope: Scope, status: int, seconds: float) -> None:
        # The route's pattern, never the address: a query may hold a user's words.
        route = scope.get("route")
        known = scope["method"] in (getattr(route, "methods", None) or ())
        name = f"{scope['method']} {getattr(route, 'path', '')}" if known else "other"
        self._metrics.count_request(name, status, seconds)
        if scope["method"] not in ("GET", "HEAD") or status >= 400:
            log.info("%s %d %.0f ms", name, status, seconds * 1000)


def _reject_unknown_host() -> ASGIApp:
    return create_problem_response(
        421, "This server does not go by that name. Its operator sets SONQOL_PUBLIC_URL."
    )
