"""Query options and headers that several routes share."""

import re
from datetime import UTC, datetime
from typing import Annotated

from fastapi import Header, Query, params
from fastapi.dependencies.utils import get_flat_params
from fastapi.requests import HTTPConnection
from pydantic import AfterValidator, BeforeValidator

from sonqol.domain.errors import InvalidInputError

MAX_WAIT_SECONDS = 60
# At either end of the calendar, a time has no UTC form.
_EARLIEST, _LATEST = datetime(1970, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)

BLANK_IS_NONE = BeforeValidator(lambda value: value or None)
"""httpx, among others, sends `None` as `?option=`."""


async def reject_unknown_parameters(request: HTTPConnection) -> None:
    """Ignoring a misspelt option, such as `lang` for `to`, would look like success."""
    if request.scope["type"] != "http" or not request.query_params:
        return
    parameters = get_flat_params(request.scope["route"].dependant)
    known = [each.alias for each in parameters if isinstance(each.field_info, params.Query)]
    for name in request.query_params:
        if name not in known:
            takes = ", ".join(known) or "none"
            raise InvalidInputError(f"`{name[:50]}` is no option here. This route takes: {takes}.")


def _restore_plus_sign(text: str | None) -> str | None:
    """A zone's `+` that was not escaped arrives as a space."""
    return re.sub(r"(:\d\d(?:\.\d+)?) (\d\d:?\d\d)$", r"\1+\2", text) if text else None


def _normalize_datetime(moment: datetime | None) -> datetime | None:
    return moment and min(max(moment.replace(tzinfo=moment.tzinfo or UTC), _EARLIEST), _LATEST)


Wait = Annotated[
    float,
    Query(
        ge=0,
        allow_inf_nan=False,
        description=f"Hold the answer until the job ends, at most {MAX_WAIT_SECONDS} seconds.",
    ),
    AfterValidator(lambda seconds: min(seconds, MAX_WAIT_SECONDS)),
    BeforeValidator(lambda seconds: seconds or 0),
]
IdempotencyKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        pattern=r"^[ -~]{1,255}$",
        description="A repeat with the same key gets the first request's job.",
    ),
    # Other front ends name their requests too, and a client must not be able to pick those names.
    AfterValidator(lambda key: key and f"rest:{key}"),
]
Moment = Annotated[
    datetime | None,
    Query(description="ISO 8601. With no zone, it is UTC."),
    AfterValidator(_normalize_datetime),
    BeforeValidator(_restore_plus_sign),
]
Search = Annotated[str, Query(max_length=200, description="Text to look for.")]
