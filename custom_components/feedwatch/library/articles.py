"""Whole articles: fetched from their items' pages for a user, or for `full_text`."""

import asyncio
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urldefrag
from weakref import WeakValueDictionary

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.singleton import singleton

from ..const import DOMAIN, LOGGER
from ..core.items.models import Item
from ..core.items.query import ItemQuery
from ..polling.client import Client, RequestTiming
from ..polling.feed import PolledFeed
from ..source.address import host_of, same_origin, without_secrets
from ..source.errors import FeedError
from ..source.http.fetch import Answer
from ..storage import articles, bodies
from ..storage.database import StorageError, get_database
from ..storage.queries import LibraryItem
from ..worker.pool import Worker
from .library import Library

# The words for these failures speak of a feed, its address and its login.
_STATUSES = {"unauthorized": 401, "forbidden": 403, "not_found": 404, "gone": 410}
# Asking again would bring the same.
_FINAL = (
    *("article_at_home", "bot_wall", "consent_wall", "invalid_url", "no_article"),
    *("no_article_link", "not_a_page", "page_needs_scripts", "page_too_complex", "page_too_large"),
)


class Articles:
    """Fetches each article once, whoever asks. `feeds` are those that are there, by id."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        client: Client,
        library: Library,
        feeds: Mapping[str, PolledFeed],
    ) -> None:
        self._hass = hass
        self._entry = entry
        self._client = client
        self._library = library
        self._feeds = feeds
        self._database = get_database(hass)
        self._fetching: dict[int, asyncio.Task[FeedError | None]] = {}
        self._rounds: dict[str, asyncio.Task[None]] = {}
        self._turns = WeakValueDictionary[str, asyncio.Lock]()

    async def async_fetch(self, feed: PolledFeed, found: LibraryItem) -> None:
        """See to it that an item's article is stored. Raises FeedError or StorageError."""
        item_id = found.place.id
        if (task := self._fetching.get(item_id)) is None:
            task = self._fetching[item_id] = self._entry.async_create_background_task(
                self._hass, self._async_fetch(feed, found), f"{DOMAIN} article", eager_start=False
            )
            task.add_done_callback(lambda _: self._fetching.pop(item_id))
        await asyncio.wait([task])
        if error := FeedError("not_loaded") if task.cancelled() else task.result():
            raise error

    @callback
    def follow_poll(self, feed: PolledFeed, announced: Iterable[Item]) -> None:
        """With `full_text`, fetch the new items' articles, and again those that have failed."""
        if not feed.settings.full_text:
            return
        if keys := [item.key for item in announced if item.link]:
            self._database.write_soon(articles.want, feed.id, keys)
        if feed.id not in self._rounds:
            task = self._rounds[feed.id] = self._entry.async_create_background_task(
                self._hass, self._async_round(feed), f"{DOMAIN} articles", eager_start=False
            )
            task.add_done_callback(lambda _: self._rounds.pop(feed.id))

    async def _async_round(self, feed: PolledFeed) -> None:
        """Try each wanted article once, also those that polls add meanwhile."""
        tried: set[str] = set()
        with suppress(StorageError):
            while self._wants_articles(feed):
                wanted = await self._database.async_read(articles.wanted, feed.id)
                if (key := next((key for key in wanted if key not in tried), None)) is None:
                    return
                tried.add(key)
                query = ItemQuery(keys=(key,))
                for _, found in await self._library.async_find([feed], query, 1, content=True):
                    await self._async_attempt(feed, found)

    async def _async_attempt(self, feed: PolledFeed, found: LibraryItem) -> None:
        host = host_of(found.item.link or "")
        try:
            async with self._turns.setdefault(host, asyncio.Lock()):
                await self._client.async_wait_for_lull(host)
                if self._wants_articles(feed):
                    await self._database.write_or_fail(articles.count_attempt, found.place.id)
                    await self.async_fetch(feed, found)
        except FeedError as error:
            LOGGER.debug("No article for an item of %s: %s", feed.name, error.reason)
            if error.reason in _FINAL:
                self._database.write_soon(articles.give_up, found.place.id)

    def _wants_articles(self, feed: PolledFeed) -> bool:
        return feed.id in self._feeds and feed.settings.full_text

    async def _async_fetch(self, feed: PolledFeed, found: LibraryItem) -> FeedError | None:
        """The failure is returned, for all who waited for it may have gone."""
        if await self._database.async_read(articles.has, found.place.id):
            return None
        if await self._database.async_read(bodies.is_saved_story_gone, found.place.id):
            return FeedError("no_article_link")
        try:
            answer = await self._async_page(feed, found.item.link)
            text = await _worker(self._hass).async_run(_read, answer, found.item)
        except FeedError as error:
            return _about_the_article(error)
        await self._database.write_or_defer(articles.put, found.place.id, text)
        feed.show(feed.summary)
        return None

    async def _async_page(self, feed: PolledFeed, link: str | None) -> Answer:
        settings = feed.settings
        if not link or urldefrag(link).url in (settings.url, without_secrets(settings.url)):
            raise FeedError("no_article_link")
        # A certificate that the user has excused is that of the feed's server.
        verify_ssl = settings.verify_ssl or not same_origin(settings.url, link)
        settings = replace(settings, verify_ssl=verify_ssl)
        return await self._client.async_get_page(
            settings, link, RequestTiming.NEXT, via=feed.state.led_to
        )


def _about_the_article(error: FeedError) -> FeedError:
    if error.reason in _STATUSES:
        return FeedError("article_refused", status=_STATUSES[error.reason])
    return FeedError("article_at_home") if error.reason == "private_redirect" else error


def _read(answer: Answer, item: Item) -> bytes:
    """Return an article's stored form. Nothing else needs its library, so it loads only here."""
    from ..source.html.pages import parse_page

    try:
        from ..source.html.article import read_article
    except ImportError as error:
        LOGGER.error("Cannot load the library that reads articles: %s", error)
        raise FeedError("article_reader_missing") from None

    page = parse_page(answer.body or b"", answer.content_type, answer.url)
    return bodies.pack(Item(html=read_article(page, at_least=len(item.content)))).text


@singleton(f"{DOMAIN}_article_worker")
def _worker(hass: HomeAssistant) -> Worker:
    """Threads of their own, so that no article delays a poll or a query."""
    return Worker(hass, "article", threads=2)
