"""Reads the videos of a multipart form into files, as its bytes arrive.

Starlette's own reader would put them in the system's temporary directory, to be copied again, and
silently leaves out the last one if the form is cut short.
"""

from collections.abc import Callable
from typing import IO

from python_multipart import MultipartParser
from python_multipart.multipart import parse_options_header
from starlette.exceptions import HTTPException

from sonqol.domain.errors import InvalidInputError
from sonqol.service.jobs.submitter import MAX_CLIPS, Upload

FIELD = "video"


class VideoForm:
    def __init__(self, content_type: str, new_file: Callable[[], IO[bytes]]) -> None:
        media_type, options = parse_options_header(content_type)
        if media_type != b"multipart/form-data":
            raise InvalidInputError(
                f"Send the video as multipart/form-data, in the field `{FIELD}`."
            )
        boundary = options.get(b"boundary")
        if not boundary:
            raise HTTPException(400, "Content-Type has no boundary. Let your client set it.")
        self._new_file = new_file
        self._uploads: list[Upload] = []
        self._name, self._value, self._disposition = bytearray(), bytearray(), b""
        self._complete = False
        self._parser = MultipartParser(
            boundary,
            {
                "on_header_field": lambda data, start, end: self._name.extend(data[start:end]),
                "on_header_value": lambda data, start, end: self._value.extend(data[start:end]),
                "on_header_end": self._end_header,
                "on_headers_finished": self._begin_video,
                "on_part_data": self._extend_video,
                "on_end": self._end,
            },
        )

    def write(self, chunk: bytes) -> None:
        self._parser.write(chunk)

    def get_uploads(self) -> list[Upload]:
        if not self._complete:
            raise HTTPException(400, "The form stops before its closing boundary. Send it again.")
        return self._uploads

    def _end_header(self) -> None:
        if self._name.lower() == b"content-disposition":
            self._disposition = bytes(self._value)
        self._name.clear()
        self._value.clear()

    def _begin_video(self) -> None:
        _, options = parse_options_header(self._disposition)
        self._disposition = b""
        field = options.get(b"name", b"").decode(errors="replace")
        if field != FIELD:
            raise InvalidInputError(
                f"The form takes only files in the field `{FIELD}`, and not `{field[:50]}`."
                " Options such as `pack` go in the query."
            )
        if b"filename" not in options:
            raise InvalidInputError(
                f"`{FIELD}` holds text, and must hold a file. With curl: -F {FIELD}=@FILE"
            )
        if len(self._uploads) == MAX_CLIPS:
            raise HTTPException(400, f"One request takes at most {MAX_CLIPS} videos.")
        name = options[b"filename"].decode(errors="replace")
        self._uploads.append(Upload(name or FIELD, self._new_file()))

    def _extend_video(self, data: bytes, start: int, end: int) -> None:
        self._uploads[-1].content.write(memoryview(data)[start:end])

    def _end(self) -> None:
        self._complete = True
