"""Receives videos from a multipart request, after its sender's limits are checked."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import IO, Any

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from python_multipart.exceptions import FormParserError
from starlette.exceptions import HTTPException

from sonqol.api.form import FIELD, VideoForm
from sonqol.api.middleware.body_limits import BODY_LIMIT, get_content_length
from sonqol.recognition.video import MAX_BYTES
from sonqol.service.jobs.job import Job, Order
from sonqol.service.jobs.submitter import MAX_CLIPS, Upload, convert_disk_full_error
from sonqol.service.service import Service

_MULTIPART_OVERHEAD_BYTES = 1 << 16

# FastAPI reads a declared body before it checks the key, so the body is documented by hand.
VIDEO_BODY: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "content": {
            "multipart/form-data": {
                "schema": {
                    "type": "object",
                    "required": [FIELD],
                    "properties": {
                        FIELD: {
                            "type": "array",
                            "items": {"type": "string", "format": "binary"},
                            "minItems": 1,
                            "maxItems": MAX_CLIPS,
                            "description": f"MP4, MOV, WebM or GIF; {MAX_BYTES >> 20} MB in all.",
                        }
                    },
                }
            }
        },
    }
}


async def submit_videos(
    request: Request, service: Service, user_id: str, order: Order, key: str | None
) -> Job:
    size = min(get_content_length(request.scope), MAX_BYTES)
    await run_in_threadpool(service.submitter.check_capacity, user_id, size, key)
    request.scope[BODY_LIMIT] = MAX_BYTES + _MULTIPART_OVERHEAD_BYTES
    files = ExitStack()
    with convert_disk_full_error():
        try:
            uploads = await _receive_uploads(
                request, lambda: files.enter_context(service.videos.spool())
            )
            return await run_in_threadpool(
                service.submitter.submit, user_id, order, uploads, key=key
            )
        finally:
            await run_in_threadpool(files.close)


async def _receive_uploads(request: Request, new_file: Callable[[], IO[bytes]]) -> list[Upload]:
    try:
        form = VideoForm(request.headers.get("content-type", ""), new_file)
        async for chunk in request.stream():
            await run_in_threadpool(form.write, chunk)
    except FormParserError as error:
        raise HTTPException(400, "This is not a well-formed multipart form.") from error
    return form.get_uploads()
