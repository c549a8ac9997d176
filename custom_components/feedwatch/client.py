"""Requests through Home Assistant's HTTP client, and parsing off the event loop."""

from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, cast

from aiohttp import DummyCookieJar
from homeassistant.const import EVENT_HOMEASSISTANT_CLOSE
from homeassistant.core import Event, HomeAssistant
from homeassistant.helpers.aiohttp_client import (
    HomeAssistantTCPConnector,
    async_create_clientsession,
)
from homeassistant.helpers.singleton import singleton

from .const import DOMAIN
from .core.decide import Validators
from .core.models import Collect, Document
from .core.settings import Settings
from .core.skim import skim
from .core.sparse import Sparse
from .source.address import host_of
from .source.errors import RateLimitedError
from .source.http.fetch import Answer, Request, fetch

if TYPE_CHECKING:
    from .source.discovery import FeedLink


def read_answer(
    answer: Answer, known: Collection[int] = (), skim_for: Settings | None = None
) -> Document:
    """Parse an answer. Blocking. The parsers are large, so they load on first use.

    `skim_for` are the settings of a new feed that will announce its newest item at most.
    """
    from .source.document import read_document

    collect: Collect = partial(skim, skim_for) if skim_for else Sparse
    return read_document(answer.body or b"", answer.content_type, answer.url, known, collect)


def read_page(answer: Answer) -> list[FeedLink]:
    """The feeds that a web page advertises. Blocking."""
    from .source.discovery import find_feeds

    return find_feeds(answer.body or b"", answer.content_type, answer.url)


@singleton(f"{DOMAIN}_parser")
def _parser(hass: HomeAssistant) -> ThreadPoolExecutor:
    """Always the same thread, because the allocator keeps memory for each one that has parsed."""
    executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix=DOMAIN)

    async def async_close(_event: Event) -> None:
        await hass.async_add_executor_job(executor.shutdown)

    hass.bus.async_listen_once(EVENT_HOMEASSISTANT_CLOSE, async_close)
    return executor


class Client:
    """The way to the outside. `hold` is told each host that asks for a pause, and its header."""

    def __init__(
        self, hass: HomeAssistant, version: str, hold: Callable[[str, str | None], None]
    ) -> None:
        self._hass = hass
        self._user_agent = f"Feedwatch/{version} (Home Assistant feed reader)"
        self._hold = hold
        # The shared session would replay one feed's cookies to the next.
        self._session = async_create_clientsession(hass, cookie_jar=DummyCookieJar())

    async def async_fetch(
        self, settings: Settings, validators: Validators | None = None, found_on: str | None = None
    ) -> Answer:
        """Ask for a feed. `found_on` is the web page that named it. Raises FeedError."""
        if validators is None or not settings.conditional_requests:
            validators = Validators()
        request = Request(
            url=settings.url,
            user_agent=settings.user_agent or self._user_agent,
            username=settings.username,
            password=settings.password,
            headers=settings.headers,
            verify_ssl=settings.verify_ssl,
            etag=validators.etag,
            last_modified=validators.last_modified,
            origin=found_on,
        )
        try:
            return await fetch(self._session, request, self._async_resolve)
        except RateLimitedError as error:
            # After a redirect these are two hosts, and asking the first means asking both.
            for host in {host_of(settings.url), error.host}:
                self._hold(host, error.retry_after)
            raise

    async def async_parse[T](self, job: Callable[[], T]) -> T:
        """Run a job in a thread, one at a time: parsing is what takes CPU and memory."""
        return await self._hass.loop.run_in_executor(_parser(self._hass), job)

    async def _async_resolve(self, host: str) -> list[str]:
        connector = cast(HomeAssistantTCPConnector, self._session.connector)
        return [result["host"] for result in await connector.async_resolve_host(host)]
