"""Tests meet the integration as a user does: through flows, states, events and actions."""

import logging
import resource
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from aiohttp.test_utils import TestClient, TestServer
from homeassistant.helpers import config_validation as cv
from homeassistant.util import dt as dt_util

from tests.loopback import LoopbackResolver

from .clock import Clock
from .home import Home
from .internet import Internet

# Noon in Berlin, two days before the clocks go forward.
START = "2027-03-26 11:00:00+00:00"


@pytest.fixture
async def enable_event_loop_debug():
    """The plugin's debug mode records a traceback for every callback, which is slow."""


@pytest.fixture
async def clock(freezer, monkeypatch):
    freezer.move_to(START)
    return Clock(freezer, monkeypatch)


@pytest.fixture
async def internet(clock, socket_enabled):
    internet = Internet()
    await internet.open()
    resolver = "homeassistant.helpers.aiohttp_client._async_make_resolver"
    with patch(resolver, return_value=LoopbackResolver()):
        yield internet
    await internet.close()


@pytest.fixture
async def empty_home(tmp_path, clock, internet, caplog):
    """A Home Assistant without Feedwatch. No test may end with a traceback from our code."""
    caplog.set_level(logging.INFO)
    home = Home(tmp_path, clock)
    await home.start()
    yield home
    await home.stop()
    dt_util.set_default_time_zone(dt_util.UTC)
    records = caplog.get_records("call") + caplog.records
    tracebacks = [logging.Formatter().format(one) for one in records if one.exc_info]
    assert not [text for text in tracebacks if "custom_components/feedwatch" in text]


@pytest.fixture
async def home(empty_home):
    await empty_home.set_up()
    return empty_home


@pytest.fixture
def news(internet):
    return internet.site("News", "Old 1", "Old 2")


@pytest.fixture
def exclusions():
    if "exclude" not in cv.TARGET_FIELDS:
        pytest.skip("Targets have no exclusions in this release of Home Assistant")


@pytest.fixture
def full_disk():
    """A context in which the system refuses to write to any file."""

    @contextmanager
    def full():
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    return full


@pytest.fixture
async def connect(home):
    """Make an HTTP client of Home Assistant's own server, logged in as a new user."""
    clients = []

    async def client(*, admin=True):
        auth = home.hass.auth
        token = await auth.async_create_refresh_token(
            await home.user(admin=admin), "http://localhost/"
        )
        token = auth.async_create_access_token(token)
        server = TestServer(home.hass.http.app)
        clients.append(TestClient(server, headers={"Authorization": f"Bearer {token}"}))
        clients[-1].token = token
        await clients[-1].start_server()
        return clients[-1]

    yield client
    for one in clients:
        await home.clock.finish(one.close())
