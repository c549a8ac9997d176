"""Short ways to ask a test server."""

import pytest
from aiohttp import web

from custom_components.feedwatch.source.errors import FeedError
from custom_components.feedwatch.source.http.fetch import Request, fetch

# What the rule on redirects is told. Nothing connects to these: the session only knows loopback.
ADDRESSES = {
    "public.example": ["93.184.216.34"],
    "other.example": ["2606:2800:220:1::1"],
    "nas.example": ["192.168.1.5"],
    "mixed.example": ["93.184.216.34", "10.0.0.1"],
    "localhost": ["127.0.0.1"],
}


async def resolve(host):
    if host not in ADDRESSES:
        raise OSError("no such host")
    return ADDRESSES[host]


async def get(session, url, **options):
    return await fetch(session, Request(url=url, **{"user_agent": "Test/1", **options}), resolve)


async def failure(session, url, **options):
    with pytest.raises(FeedError) as caught:
        await get(session, url, **options)
    return caught.value


def answering(status=200, body=b"feed", **headers):
    async def handler(request):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        return web.Response(status=status, body=None if status == 304 else body, headers=named)

    return handler


def sending(raw):
    """Write bytes that aiohttp's server would refuse to, and hang up."""

    async def handler(request):
        request.transport.write(raw)
        request.transport.close()
        return web.Response()

    return handler
