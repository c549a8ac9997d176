"""Real servers on loopback, and a client that reaches nothing else."""

import aiohttp
import aiohttp_fast_zlib
import pytest
from aiohttp import web

from tests.loopback import LoopbackResolver


@pytest.fixture
async def session(socket_enabled):
    aiohttp_fast_zlib.enable()  # As Home Assistant does, for the whole process.
    connector = aiohttp.TCPConnector(resolver=LoopbackResolver())
    async with aiohttp.ClientSession(
        connector=connector, cookie_jar=aiohttp.DummyCookieJar()
    ) as client:
        yield client


@pytest.fixture
async def serve(socket_enabled):
    """Start a server for a handler, and return its address and the requests that it gets."""
    runners = []

    async def start(handler, *, host="127.0.0.1", ssl_context=None):
        requests = []

        async def record(request):
            requests.append(request)
            return await handler(request)

        runner = web.ServerRunner(web.Server(record, handler_cancellation=True, access_log=None))
        runners.append(runner)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=ssl_context).start()
        return f"{'https' if ssl_context else 'http'}://{host}:{runner.addresses[0][1]}", requests

    yield start
    for runner in runners:
        await runner.cleanup()
