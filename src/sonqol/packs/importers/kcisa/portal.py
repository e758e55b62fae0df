"""The Culture Portal's list of signs. Nothing that leaves this module holds the key."""

import html
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from urllib.parse import quote, quote_plus

import httpx
from pydantic import SecretStr

from sonqol.domain.errors import InvalidInputError, SetupError, SonqolError
from sonqol.packs.importers.kcisa.replies import SUCCESS, Body, Item, read_page
from sonqol.packs.importers.kcisa.web import Pace, RefusedError, UnavailableError, get, open_client

PATH = "/openapi/service/rest/meta13/getCTE01701"
PAGE_ROWS = 100
MAX_ROWS = 20_000
_MAX_PAGE_BYTES = 5 << 20
_MAX_FIELD_LENGTH = 2000
_VIDEO = re.compile(r"https?://[^\s\"'<>]+\.mp4\b(?:\?[^\s\"'<>]*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    title: str
    video: str | None
    entry: str
    """The address of its page in the dictionary."""


def list_address(base: str) -> httpx.URL:
    try:
        address = httpx.URL(base.rstrip("/").removesuffix(PATH) + PATH)
    except httpx.InvalidURL:
        address = httpx.URL()
    local = address.scheme == "http" and address.host in ("localhost", "127.0.0.1", "::1")
    private = local or address.scheme == "https"
    if not (private and address.host) or address.query or address.userinfo:
        raise InvalidInputError(
            "The API's address must start with https:// (http:// only on this machine),"
            " and hold no key or other parameter."
        )
    return address


class Portal:
    def __init__(self, address: httpx.URL, key: SecretStr, pace: Pace) -> None:
        self.address = address
        self._key = key.get_secret_value().strip()
        self._pace = pace
        if not self._key or not self._key.isprintable():
            raise InvalidInputError("The API key is empty or unreadable. Copy it again.")
        forms = (self._key, quote(self._key, safe=""), quote(self._key), quote_plus(self._key))
        self._key_pattern = re.compile("|".join(map(re.escape, forms)), re.IGNORECASE)

    async def rows(self) -> list[Row]:
        """The whole list, in its order. A row that comes twice counts once."""
        rows: dict[Row, None] = {}
        received = 0
        async with open_client() as client:
            for number in count(1):
                page = await self._page(client, number)
                before = len(rows)
                rows |= dict.fromkeys(map(self._row, page.items))
                received += len(page.items)
                if received > MAX_ROWS or (len(page.items) > 1 and len(rows) == before):
                    raise SonqolError("The API's list repeats itself or does not end.")
                if not page.items or received >= (page.total_count or MAX_ROWS + 1):
                    break
        return list(rows)

    async def _page(self, client: httpx.AsyncClient, number: int) -> Body:
        address = self.address.copy_merge_params(
            {"serviceKey": self._key, "numOfRows": PAGE_ROWS, "pageNo": number, "keyword": ""}
        )
        try:
            with self._discreet_log():
                reply = await get(client, address, _MAX_PAGE_BYTES, self._pace)
        except (UnavailableError, RefusedError) as error:
            raise SonqolError(
                f"The API did not give page {number} ({self._safe(str(error))})."
                " Run the command again later."
            ) from None
        if reply.status in (401, 403):
            raise SetupError(
                f"The API refused the key (HTTP {reply.status}). It needs one from the Culture"
                " Portal's page for this API; a data.go.kr key does not work."
            )
        if reply.status != 200:
            moved = " The key is never sent along a redirect." if reply.location else ""
            raise SetupError(f"The API answered HTTP {reply.status}.{moved} Check its address.")
        if (page := read_page(reply.content)) is None:
            raise SetupError(f"Page {number} of the API's reply is not its list in XML or JSON.")
        if page.header.result_code != SUCCESS:
            fault = self._safe(f"{page.header.result_code} {page.header.result_msg}")
            raise SonqolError(f"The API reported an error on page {number}: {fault}")
        return page.body

    def _row(self, item: Item) -> Row:
        video = _VIDEO.search(f"{self._safe(item.sub_description)} {self._safe(item.description)}")
        title = self._safe(html.unescape(item.title))
        return Row(title, video[0] if video else None, self._safe(item.url))

    def _safe(self, text: str) -> str:
        """Without the key, which a server may echo, or anything that could drive a terminal."""
        text = " ".join(self._key_pattern.sub("[hidden]", text).split())
        return "".join(filter(str.isprintable, text[:_MAX_FIELD_LENGTH]))

    @contextmanager
    def _discreet_log(self) -> Iterator[None]:
        """httpx logs each request's address, and httpcore each reply's headers."""

        def hide_key(record: logging.LogRecord) -> bool:
            record.msg, record.args = self._safe(record.getMessage()), ()
            return True

        loggers = [logging.getLogger("httpx"), logging.getLogger("httpcore.http11")]
        for logger in loggers:
            logger.addFilter(hide_key)
        try:
            yield
        finally:
            for logger in loggers:
                logger.removeFilter(hide_key)
