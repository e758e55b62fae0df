"""Probes and metrics."""

from typing import Literal

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from sonqol.api.deps import ServiceDep, User
from sonqol.api.downloads import describe_file_response
from sonqol.service.errors import BusyError, ForbiddenError
from sonqol.service.values import Value

router = APIRouter(tags=["Operations"])


class Health(Value):
    status: Literal["ok"] = "ok"


@router.get("/healthz")
async def check_health() -> Health:
    """The server is answering. It needs no key, and waits for nothing."""
    return Health()


@router.get("/readyz")
def check_readiness(request: Request, service: ServiceDep) -> Health:
    """A video sent now would be accepted and read. If not, a 503 says why."""
    pool = request.app.state.pool
    reason = service.monitor.find_unready_reason()
    if reason or (pool.size and not pool.pids):
        raise BusyError(reason or "No worker is ready yet.", 5)
    return Health()


@router.get("/metrics", **describe_file_response("text/plain"))
def get_metrics(request: Request, user: User) -> Response:
    """For Prometheus. It takes the key of an account that the operator made."""
    if user.handle is None:
        raise ForbiddenError("Metrics need a key from `sonqol key create`.")
    metrics = generate_latest(request.app.state.metrics.registry)
    return Response(metrics, media_type=CONTENT_TYPE_LATEST)
