"""Fetches a video from an address that an outside reply chose."""

import asyncio
from ipaddress import IPv6Address, ip_address

import httpx

from sonqol.packs.importers.kcisa.web import Pace, RefusedError, UnavailableError, get

MAX_VIDEO_BYTES = 50 << 20
_MAX_REDIRECTS = 5


class Downloader:
    """Reaches only public hosts, and the very server that the operator named as the API."""

    def __init__(self, client: httpx.AsyncClient, api: httpx.URL, pace: Pace) -> None:
        self._client = client
        self._api = api
        self._pace = pace

    async def video(self, location: str) -> bytes:
        address = httpx.URL()
        for _ in range(1 + _MAX_REDIRECTS):
            try:
                address = await self._permitted(address.join(location))
            except httpx.InvalidURL, ValueError:
                raise RefusedError("its address is malformed") from None
            reply = await get(self._client, address, MAX_VIDEO_BYTES, self._pace)
            if reply.status == 200:
                return reply.content
            if reply.location is None:
                raise RefusedError(f"it answered HTTP {reply.status}")
            location = reply.location
        raise RefusedError("it redirects without end")

    async def _permitted(self, address: httpx.URL) -> httpx.URL:
        if address.scheme not in ("http", "https") or not address.host or address.userinfo:
            raise RefusedError("its address is not a plain web address")
        if (address.scheme, address.netloc) == (self._api.scheme, self._api.netloc):
            return address
        if not all(map(_is_public, await resolve(address.host))):
            raise RefusedError("its address is on a private network")
        # A name that turns private after that look-up cannot show its certificate there.
        return address.copy_with(scheme="https")


async def resolve(host: str) -> list[str]:
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None)
    except OSError:
        raise UnavailableError(f"the name {host} was not found") from None
    return [str(place[0]) for *_, place in found]


def _is_public(number: str) -> bool:
    address = ip_address(number)
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return address.is_global and not address.is_multicast
