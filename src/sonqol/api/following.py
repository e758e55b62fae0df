"""Following a job, by long polling or by server-sent events."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response

from sonqol.api.deps import ServiceDep, User
from sonqol.domain.errors import NotFoundError
from sonqol.service.enums import JobKind
from sonqol.service.jobs.job import Job
from sonqol.service.service import Service

StreamSeconds = Annotated[
    float, Query(ge=0, le=600, description="End the stream after this long, finished or not.")
]


def depend_on_job(kind: JobKind) -> Any:
    def find(id: str, user: User, service: ServiceDep) -> Job:
        return service.history.get(user.id, id, kind)

    return Depends(find)


class Waiter:
    """Delays responses until their jobs finish."""

    def __init__(self, service: Service) -> None:
        self._history = service.history
        self._holds: set[asyncio.Timeout] = set()
        self._released = False

    async def wait(self, job: Job, seconds: float) -> Job:
        with suppress(TimeoutError):
            async with asyncio.timeout(0 if self._released else None) as hold:
                self._holds.add(hold)
                try:
                    job = await self._history.wait(job, seconds)
                finally:
                    self._holds.discard(hold)
        return job

    async def wait_and_set_status(
        self, job: Job, seconds: float, response: Response, path: str
    ) -> Job:
        """200 if the job ends within `seconds`, and 202 if it goes on."""
        job = await self.wait(job, seconds)
        response.status_code = 200 if job.finished else 202
        response.headers["Location"] = f"{path}/{job.id}"
        return job

    def release(self) -> None:
        """Respond to every long poll at shutdown, so that each client gets its stored job's id."""
        self._released = True
        while self._holds:
            self._holds.pop().reschedule(0)


async def _get_waiter(request: Request) -> Waiter:
    waiter: Waiter = request.app.state.waiter
    return waiter


WaiterDep = Annotated[Waiter, Depends(_get_waiter)]


async def watch_job(service: Service, job: Job, seconds: float) -> AsyncIterator[Job]:
    with suppress(NotFoundError):  # It was deleted meanwhile.
        async with aclosing(service.history.watch(job, seconds)) as watch:
            async for state in watch:
                yield state
