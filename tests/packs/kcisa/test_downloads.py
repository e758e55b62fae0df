import time
from dataclasses import replace

import httpx
import pytest

from sonqol.packs.importers.kcisa import downloads
from sonqol.packs.importers.kcisa.downloads import Downloader
from sonqol.packs.importers.kcisa.portal import list_address
from sonqol.packs.importers.kcisa.web import RefusedError, UnavailableError, open_client
from tests.support.kcisa import QUICK, Portal, reply


async def download(portal, address, pace=QUICK, transport=None):
    async with open_client(transport) as client:
        return await Downloader(client, list_address(portal.url), pace).video(address)


async def test_redirects_and_broken_replies_lead_to_the_video(portal):
    path = portal.add("하나", b"video")
    portal.script("/old.mp4", reply(301, Location=path))
    portal.script(path, reply(503), reply(200, b"vi", Content_Length=5))
    assert await download(portal, f"{portal.url}/old.mp4") == b"video"


async def test_a_public_host_is_only_ever_asked_over_https(portal, monkeypatch):
    async def resolve(host):
        return [host]

    def host(request):
        asked.append(str(request.url))
        if request.url.path == "/a.mp4":
            return httpx.Response(302, headers={"Location": "http://mirror.invalid/b.mp4"})
        return httpx.Response(200, stream=httpx.ByteStream(b"video"))

    asked = []
    monkeypatch.setattr(downloads, "resolve", resolve)
    monkeypatch.setattr(downloads, "_is_public", lambda _: True)
    transport = httpx.MockTransport(host)
    assert await download(portal, "http://videos.invalid/a.mp4", transport=transport) == b"video"
    assert asked == ["https://videos.invalid/a.mp4", "https://mirror.invalid/b.mp4"]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])
@pytest.mark.parametrize("redirected", [False, True])
async def test_another_server_on_this_machine_is_never_asked(portal, host, redirected):
    with Portal() as private:
        address = f"http://{host}:{private.port}{private.add('비밀', b'private')}"
        portal.script("/a.mp4", reply(302, Location=address))
        with pytest.raises(RefusedError, match="private network"):
            await download(portal, f"{portal.url}/a.mp4" if redirected else address)
        assert private.requests == []


async def test_a_redirect_to_a_file_is_refused(portal, tmp_path):
    (own := tmp_path / "own.mp4").write_bytes(b"private")
    portal.script("/a.mp4", reply(302, Location=own.as_uri()))
    with pytest.raises(RefusedError, match="not a plain web address"):
        await download(portal, f"{portal.url}/a.mp4")


async def test_a_loop_of_redirects_ends(portal):
    portal.script("/a.mp4", *[reply(302, Location="/a.mp4")] * 20)
    with pytest.raises(RefusedError, match="without end"):
        await download(portal, f"{portal.url}/a.mp4")


def endless(chunk, pause):
    def answer(handler):
        handler.send_response(200)
        handler.end_headers()
        while True:
            handler.wfile.write(chunk)
            time.sleep(pause)

    return answer


async def test_a_download_is_bounded_in_size(portal):
    portal.script("/a.mp4", endless(bytes(1 << 20), 0))
    with pytest.raises(RefusedError, match="over 50 MB"):
        await download(portal, f"{portal.url}/a.mp4")


async def test_a_download_is_bounded_in_time_even_if_bytes_keep_coming(portal):
    portal.script("/a.mp4", endless(b"x", 0.02))
    with pytest.raises(UnavailableError, match="too long"):
        await download(portal, f"{portal.url}/a.mp4", replace(QUICK, per_request=0.3, tries=1))
