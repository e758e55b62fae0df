"""Jobs as REST shows them. A finished translation has the fields of `translate --json`."""

from datetime import datetime
from typing import Any, Self

from pydantic import ConfigDict

from sonqol.domain.errors import VideoProblem
from sonqol.service.drafts.result import DraftResult, optional_field
from sonqol.service.enums import Status
from sonqol.service.jobs.job import Fault, Job, Taught
from sonqol.service.values import Value


class _JobResponse(Value):
    model_config = ConfigDict(json_schema_serialization_defaults_required=False)

    id: str
    status: Status
    video: str
    """The first file's name, as it was sent."""
    created_at: datetime
    seconds_read: float
    """Progress through the video."""
    error: str | None = optional_field()
    """When `failed`: why, and what to change."""
    error_code: VideoProblem | Fault | None = optional_field()
    error_clip: int | None = optional_field()
    """Which of several clips failed, from 0."""


class Translation(DraftResult, _JobResponse):
    revision: int | None = optional_field()

    @classmethod
    def of(cls, job: Job) -> Self:
        if job.draft is None:
            return cls(**_get_job_fields(job))
        return cls.from_draft(job.draft, **_get_job_fields(job), revision=job.revision)


class Teaching(_JobResponse):
    taught: Taught | None = optional_field()

    @classmethod
    def of(cls, job: Job) -> Self:
        return cls(**_get_job_fields(job), taught=job.taught)


def _get_job_fields(job: Job) -> dict[str, Any]:
    fields = job.model_dump(include={"id", "status", "video", "created_at"})
    fields["seconds_read"] = round(job.seconds_read, 1)
    if failure := job.failure:
        fields |= {"error": failure.message, "error_code": failure.code, "error_clip": failure.clip}
    return fields
