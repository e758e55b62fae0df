import logging
import time
import traceback
from urllib.parse import quote

import pytest
from pydantic import SecretStr

from sonqol.domain.errors import InvalidInputError, SonqolError
from sonqol.packs.importers.kcisa.portal import Portal, list_address
from tests.support import kcisa
from tests.support.kcisa import KEY, LIST, QUICK, page, reply


async def rows_of(server, key=KEY):
    return await Portal(list_address(server.url), SecretStr(key), QUICK).rows()


@pytest.mark.parametrize("as_json", [False, True])
@pytest.mark.parametrize(
    ("rows", "page_limit", "states_total", "pages"),
    [(3754, 100, True, 38), (101, 100, True, 2), (25, 10, True, 3), (200, 100, False, 3)],
)
async def test_every_page_is_read(portal, as_json, rows, page_limit, states_total, pages):
    portal.as_json, portal.page_limit, portal.states_total = as_json, page_limit, states_total
    for number in range(rows):
        portal.add(f"낱말{number}", b"")
    assert [row.title for row in await rows_of(portal)] == [f"낱말{n}" for n in range(rows)]
    assert portal.queries() == [
        {"serviceKey": [KEY], "numOfRows": ["100"], "pageNo": [str(number + 1)], "keyword": [""]}
        for number in range(pages)
    ]


async def test_an_empty_page_ends_a_list_that_is_shorter_than_stated(portal):
    portal.script(LIST, reply(content=page([{"title": "하나"}], total=500)))
    assert [row.title for row in await rows_of(portal)] == ["하나"]


async def test_a_list_that_ignores_the_page_number_is_an_error(portal):
    portal.script(LIST, *[reply(content=page([{"title": "하나"}, {"title": "둘"}], 500))] * 2)
    with pytest.raises(SonqolError, match="repeats"):
        await rows_of(portal)


async def test_a_busy_api_is_asked_again_no_sooner_than_it_says(portal):
    portal.add("하나", b"")
    portal.script(LIST, reply(429, Retry_After=1), reply(200, b"<resp", Content_Length=99))
    began = time.monotonic()
    assert len(await rows_of(portal)) == 1
    assert time.monotonic() - began >= 1


@pytest.mark.parametrize(
    ("answer", "requests", "cause"),
    [
        (reply(401), 1, "refused the key"),
        (reply(403), 1, "data.go.kr"),
        (reply(404), 1, "HTTP 404"),
        (reply(429), QUICK.tries, "HTTP 429"),
        (reply(429, Retry_After="Fri, 31 Dec 2100 23:59:59 GMT"), 1, "again later"),
        (reply(503, KEY.encode()), QUICK.tries, "HTTP 503"),
        (reply(302, Location=f"/moved?serviceKey={quote(KEY)}"), 1, "redirect"),
        (reply(content=page(code="F2013", message=f"bad {KEY}")), 1, r"F2013 bad \[hidden\]"),
        (reply(content=page(code="9999", message="오류\x1b", as_json=True)), 1, "9999 오류$"),
        (reply(content=f"<html><body>{KEY}</body></html>".encode()), 1, "not its list"),
        (reply(content=b'{"response": []}'), 1, "not its list"),
        (reply(content=b""), 1, "not its list"),
        (reply(content=b" " * (6 << 20)), 1, "over 5 MB"),
        (lambda handler: handler.wfile.write(f"{KEY}\r\n\r\n".encode()), QUICK.tries, "malformed"),
    ],
)
async def test_a_failure_names_its_cause_and_never_the_key(portal, caplog, answer, requests, cause):
    caplog.set_level(logging.DEBUG)
    portal.script(LIST, *[answer] * QUICK.tries)
    with pytest.raises(SonqolError, match=cause) as failure:
        await rows_of(portal)
    assert len(portal.requests) == requests
    assert caplog.text
    assert KEY[:8] not in caplog.text + "".join(traceback.format_exception(failure.value))


async def test_the_key_does_not_follow_a_redirect(portal):
    with kcisa.Portal() as other:
        portal.script(LIST, reply(307, Location=f"{other.url}{LIST}?serviceKey={quote(KEY)}"))
        with pytest.raises(SonqolError, match="redirect"):
            await rows_of(portal)
        assert other.requests == []


async def test_a_pasted_key_may_have_spaces_around_it(portal):
    assert await rows_of(portal, f" {KEY}\n") == []


@pytest.mark.parametrize(
    "base", ["http://portal.invalid", "portal.invalid", f"https://portal.invalid/?serviceKey={KEY}"]
)
def test_an_address_that_would_expose_the_key_is_refused(base):
    with pytest.raises(InvalidInputError, match="https://") as failure:
        list_address(base)
    assert KEY not in str(failure.value)
