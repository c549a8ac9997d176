"""Requests through Home Assistant's HTTP client, and reading their answers off the event loop."""

import asyncio
from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import UTC, tzinfo
from enum import Enum, auto
from functools import partial
from typing import cast
from zoneinfo import ZoneInfo

from aiohttp import ClientSession, DummyCookieJar
from homeassistant.const import EVENT_HOMEASSISTANT_CLOSE
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.aiohttp_client import (
    HomeAssistantTCPConnector,
    async_create_clientsession,
)
from homeassistant.helpers.singleton import singleton
from homeassistant.loader import async_get_loaded_integration

from ..const import DOMAIN
from ..core.items.models import Document
from ..core.items.record import Validators
from ..core.schedule.hosts import SPACING_SECONDS, site_of, spacing_seconds
from ..core.settings import Settings
from ..notices.times import now
from ..source.address import host_of
from ..source.errors import RateLimitedError
from ..source.http.fetch import Answer, Request, fetch
from ..source.http.redirects import check_redirect, may_lead_to
from ..worker.pool import raise_if_cancelled
from .schedule import Schedule


class RequestTiming(Enum):
    """When a request is made. None is made to a host that has asked for a pause."""

    NOW = auto()
    """A user is waiting."""
    QUEUED = auto()
    """The queue has timed it."""
    NEXT = auto()
    """After the host's spacing."""


def time_zone_of(settings: Settings) -> tzinfo:
    """The zone of a feed's dates that name none. Blocks."""
    return ZoneInfo(settings.time_zone) if settings.time_zone else UTC


def read_answer(
    answer: Answer, settings: Settings, known: Collection[int] = (), language: str = "en"
) -> Document:
    """Read an answer, on the worker. The parsers are large, so they load on first use."""
    body, zone = answer.body or b"", time_zone_of(settings)
    if selector := settings.list_selector:
        from ..source.html.lists.reader import read_list
        from ..source.html.pages import parse_page

        page = parse_page(body, answer.content_type, answer.url, settings.encoding)
        return read_list(
            page, selector, known, time_zone=zone, raise_if_cancelled=raise_if_cancelled
        )
    from ..source.document import read_document

    return read_document(
        body,
        answer.content_type,
        answer.url,
        known,
        encoding=settings.encoding,
        time_zone=zone,
        language=language,
        raise_if_cancelled=raise_if_cancelled,
    )


@singleton(f"{DOMAIN}_session")
def _session(hass: HomeAssistant) -> ClientSession:
    """The shared session would replay one feed's cookies to the next. This outlasts a reload."""
    session = async_create_clientsession(hass, auto_cleanup=False, cookie_jar=DummyCookieJar())
    hass.bus.async_listen_once(EVENT_HOMEASSISTANT_CLOSE, callback(lambda _: session.detach()))
    return session


async def _async_resolve(session: ClientSession, host: str) -> list[str]:
    connector = cast(HomeAssistantTCPConnector, session.connector)
    return [result["host"] for result in await connector.async_resolve_host(host)]


async def async_may_lead_to(hass: HomeAssistant, feed_url: str, url: str) -> bool:
    """Tell whether a feed may send a speaker to `url`: a public one never into the home network."""
    return await may_lead_to(feed_url, url, partial(_async_resolve, _session(hass)))


class Client:
    """The way to the outside. Every host on the way gets what it is owed."""

    def __init__(self, hass: HomeAssistant, schedule: Schedule) -> None:
        version = async_get_loaded_integration(hass, DOMAIN).version
        self._user_agent = f"Feedwatch/{version} (Home Assistant feed reader)"
        self._schedule = schedule
        self._session = _session(hass)
        self._config = hass.config

    @property
    def language(self) -> str:
        """The home's, in which an alert is read that has several."""
        return self._config.language

    async def async_poll(
        self, settings: Settings, validators: Validators | None, on_hop: Callable[[str], None]
    ) -> Answer:
        """Ask for a feed whose turn it is. `on_hop` is told each redirect. Raises FeedError."""
        if validators is None or not settings.conditional_requests:
            validators = Validators()
        return await self._async_fetch(self._request(settings, validators), on_hop, wait=True)

    async def async_try(
        self, settings: Settings, given: str, turn: RequestTiming, on_hop: Callable[[str], None]
    ) -> Answer:
        """Ask for an address that the `given` one has led to. Raises FeedError."""
        return await self._async_send(self._request(settings, Validators(), given), turn, on_hop)

    async def async_get_page(
        self, settings: Settings, url: str, turn: RequestTiming, *, via: str | None = None
    ) -> Answer:
        """Ask for a web page that a feed is, or links to. Raises FeedError.

        `via` is where the feed redirects to, which may be public though the feed is not.
        """
        if via:
            await check_redirect([via], url, partial(_async_resolve, self._session))
        request = self._request(settings, Validators(), settings.url)
        request = replace(request, url=url, is_page=True)
        return await self._async_send(request, turn, lambda _url: None)

    async def async_wait_for_lull(self, host: str) -> None:
        """Wait until a request to a host would delay no poll. Raises FeedError if it is held."""
        while True:
            self._schedule.check_hold(host)
            delay = self._schedule.scheduler.hosts.free_at(host, now()) - now()
            if delay <= 0 and not self._has_poll_soon(host):
                return
            await asyncio.sleep(delay if 0 < delay < SPACING_SECONDS else SPACING_SECONDS)

    def _has_poll_soon(self, host: str) -> bool:
        due = (
            self._schedule.forecast.of(feed_id)
            for feed_id, plan in self._schedule.scheduler.plans.items()
            if site_of(host) in map(site_of, plan.hosts)
        )
        return any(at is not None and at <= now() + spacing_seconds(host) + 1 for at in due)

    async def _async_send(
        self, request: Request, turn: RequestTiming, on_hop: Callable[[str], None]
    ) -> Answer:
        if turn is not RequestTiming.QUEUED:
            await self._schedule.async_ask(host_of(request.url), wait=turn is RequestTiming.NEXT)
        return await self._async_fetch(request, on_hop, wait=turn is not RequestTiming.NOW)

    def _request(
        self, settings: Settings, validators: Validators, origin: str | None = None
    ) -> Request:
        return Request(
            url=settings.url,
            user_agent=settings.user_agent or self._user_agent,
            username=settings.username,
            password=settings.password,
            headers=settings.headers,
            verify_ssl=settings.verify_ssl,
            etag=validators.etag,
            last_modified=validators.last_modified,
            origin=origin,
            is_page=bool(settings.list_selector),
        )

    async def _async_fetch(
        self, request: Request, on_hop: Callable[[str], None], *, wait: bool
    ) -> Answer:
        visited = {host_of(request.url)}

        async def hop(url: str) -> None:
            """A redirect to a host that this fetch has asked already is part of the same visit."""
            host = host_of(url)
            on_hop(url)
            await self._schedule.async_ask(host, wait=wait and host not in visited)
            visited.add(host)

        try:
            return await fetch(self._session, request, partial(_async_resolve, self._session), hop)
        except RateLimitedError as error:
            self._schedule.hold(error.host, error.retry_after)
            raise
