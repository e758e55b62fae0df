"""File responses."""

import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

from fastapi import Depends, Request
from fastapi.responses import FileResponse, Response

from sonqol.service.media import Format

DRAWING_TYPES = {"mp4": "video/mp4", "webm": "video/webm", "gif": "image/gif", "png": "image/png"}
CLEAR_CACHE_HEADERS = {"Clear-Site-Data": '"cache"'}
"""For when a user leaves a browser, which may hold drawings of their own signs."""
_FIXED_LAST_MODIFIED = "Thu, 01 Jan 2026 00:00:00 GMT"


def describe_file_response(*media_types: str) -> dict[str, Any]:
    """The arguments of a route that answers with a file of one of these types."""
    content: dict[str, Any] = {media_type: {} for media_type in media_types}
    return {"response_class": Response, "responses": {200: {"content": content}}}


def build_disposition_header(name: str, *, attachment: bool = False) -> dict[str, str]:
    """`name` is always one of ours, and never a user's text."""
    return {"Content-Disposition": f'{"attachment" if attachment else "inline"}; filename="{name}"'}


def _provide_drawing_response(request: Request) -> Iterator[Callable[[bytes, Format], Response]]:
    def answer(content: bytes, kind: Format) -> Response:
        # A word's sign changes as people teach and forget, so a browser must ask before each use.
        tag = f'"{zlib.crc32(content):x}-{len(content):x}"'
        headers = {
            "Cache-Control": "private, no-cache",
            "ETag": tag,
            "Last-Modified": _FIXED_LAST_MODIFIED,
        }
        if tag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        # Safari plays only video that it can ask for by ranges, which `FileResponse` serves.
        path = Path(scratch.enter_context(tempfile.TemporaryDirectory()), f"sign.{kind}")
        path.write_bytes(content)
        return FileResponse(
            path, 200, headers | build_disposition_header(path.name), DRAWING_TYPES[kind]
        )

    with ExitStack() as scratch:
        yield answer


DrawingAnswer = Annotated[Callable[[bytes, Format], Response], Depends(_provide_drawing_response)]
