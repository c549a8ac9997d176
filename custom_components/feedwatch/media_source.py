"""Podcasts in the media browser. An identifier is `device id` or `device id/item key`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import ceil
from typing import override

from homeassistant.components.media_player import (
    BrowseError,
    MediaClass,
    MediaType,
    SearchMedia,
    SearchMediaQuery,
)
from homeassistant.components.media_source import (
    BrowseMediaSource,
    MediaSource,
    MediaSourceItem,
    PlayMedia,
    Unresolvable,
)
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError

from .const import DOMAIN
from .core.items.query import ItemQuery
from .core.items.words import fold, fold_for_search, split_search
from .feeds.collection import Feeds
from .feeds.episodes import PlayerAddresses, audio_type
from .feeds.feed import Feed
from .library.library import PAGE
from .notices.messages import RefusedError, describe, phrase
from .runtime import async_feeds
from .storage.queries import LibraryItem

MAX_RESULTS = 100

_EPISODES = ItemQuery(audio_only=True)


async def async_get_media_source(hass: HomeAssistant) -> Podcasts:
    """The source."""
    return Podcasts(hass)


class Podcasts(MediaSource):
    """The feeds that have audio, and their episodes."""

    name = "Feedwatch"

    def __init__(self, hass: HomeAssistant) -> None:
        super().__init__(DOMAIN)
        self._hass = hass

    @override
    async def async_browse_media(self, item: MediaSourceItem) -> BrowseMediaSource:
        with _refusals_as(BrowseError):
            feeds = await async_feeds(self._hass)
            if not item.identifier:
                return await self._async_root(feeds)
            if "/" in item.identifier:
                return (
                    await self._async_listed([await _async_episode_at(feeds, item.identifier)])
                )[0]
            return await self._async_episodes(feeds, _feed_at(feeds, item.identifier))

    @override
    async def async_search_media(
        self, item: MediaSourceItem, query: SearchMediaQuery
    ) -> SearchMedia:
        words = split_search(query.search_query).words
        classes = query.media_filter_classes or (MediaClass.PODCAST, MediaClass.EPISODE)
        results: list[BrowseMediaSource] = []
        with _refusals_as(BrowseError):
            feeds = await async_feeds(self._hass)
            within = [_feed_at(feeds, item.identifier)] if item.identifier else list(feeds)
            if MediaClass.PODCAST in classes and not item.identifier:
                named = (
                    feed
                    for feed in within
                    if all(word in fold_for_search(feed.name).replace(" ", "") for word in words)
                )
                results += await self._async_podcasts(feeds, named)
            if MediaClass.EPISODE in classes:
                episodes = ItemQuery(audio_only=True, search=query.search_query)
                found = await feeds.library.async_find(within, episodes, MAX_RESULTS)
                results += await self._async_listed(found)
        return SearchMedia(result=results[:MAX_RESULTS])

    @override
    async def async_resolve_media(self, item: MediaSourceItem) -> PlayMedia:
        """A player resolves an episode as it starts it, and tells us nothing afterwards."""
        with _refusals_as(Unresolvable):
            feeds = await async_feeds(self._hass)
            feed, found = await _async_episode_at(feeds, item.identifier or "")
            url = await PlayerAddresses(self._hass).async_audio(feed, found.item)
            await feeds.library.async_mark([feed], ItemQuery(ids=(found.place.id,)), "played", True)
            return PlayMedia(url, audio_type(found.item))

    async def _async_root(self, feeds: Feeds) -> BrowseMediaSource:
        return BrowseMediaSource(
            domain=DOMAIN,
            identifier=None,
            media_class=MediaClass.APP,
            media_content_type=MediaType.APP,
            title=self.name,
            can_play=False,
            can_expand=True,
            can_search=True,
            children=await self._async_podcasts(feeds, feeds),
            children_media_class=MediaClass.PODCAST,
        )

    async def _async_podcasts(self, feeds: Feeds, among: Iterable[Feed]) -> list[BrowseMediaSource]:
        return [
            await self._async_podcast(feed)
            for feed in sorted(among, key=lambda feed: fold(feed.name))
            if await feeds.library.async_find([feed], _EPISODES, 1)
        ]

    async def _async_episodes(self, feeds: Feeds, feed: Feed) -> BrowseMediaSource:
        """A page at a time, so that thousands hold up neither the database nor the event loop."""
        episodes: list[BrowseMediaSource] = []
        after = None
        while page := await feeds.library.async_find([feed], _EPISODES, PAGE, after=after):
            episodes += await self._async_listed(page)
            after = page[-1][1].place
        return await self._async_podcast(feed, episodes)

    async def _async_podcast(
        self, feed: Feed, episodes: list[BrowseMediaSource] | None = None
    ) -> BrowseMediaSource:
        return BrowseMediaSource(
            domain=DOMAIN,
            identifier=feed.device_id,
            media_class=MediaClass.PODCAST,
            media_content_type=MediaType.PODCAST,
            title=feed.name,
            thumbnail=await PlayerAddresses(self._hass).async_cover(feed),
            can_play=False,
            can_expand=True,
            can_search=True,
            children=episodes,
            # Tracks are shown as a list. Episodes would be tiles, which cut their titles short.
            children_media_class=MediaClass.TRACK,
        )

    async def _async_listed(self, page: list[tuple[Feed, LibraryItem]]) -> list[BrowseMediaSource]:
        cover_of = PlayerAddresses(self._hass).async_cover
        return [
            self._episode(feed, found, await cover_of(feed, found.item)) for feed, found in page
        ]

    def _episode(self, feed: Feed, found: LibraryItem, cover: str | None) -> BrowseMediaSource:
        """The browser shows nothing but a title, so that holds the length and the mark."""
        item, title = found.item, found.item.title
        if item.duration:
            length = {"title": title, "minutes": ceil(item.duration / 60)}
            title = phrase("common", "episode_length", length)
        if found.played:
            title = phrase("common", "episode_played", {"title": title})
        return BrowseMediaSource(
            domain=DOMAIN,
            identifier=f"{feed.device_id}/{item.key}",
            media_class=MediaClass.EPISODE,
            media_content_type=audio_type(item),
            title=title,
            thumbnail=cover,
            can_play=True,
            can_expand=False,
        )


def _feed_at(feeds: Feeds, identifier: str) -> Feed:
    device_id = identifier.partition("/")[0]
    if feed := next((feed for feed in feeds if feed.device_id == device_id), None):
        return feed
    raise RefusedError("no_such_podcast")


async def _async_episode_at(feeds: Feeds, identifier: str) -> tuple[Feed, LibraryItem]:
    episodes = ItemQuery(audio_only=True, keys=(identifier.partition("/")[2],))
    if found := await feeds.library.async_find([_feed_at(feeds, identifier)], episodes, 1):
        return found[0]
    raise RefusedError("no_such_episode")


@contextmanager
def _refusals_as(kind: type[HomeAssistantError]) -> Iterator[None]:
    """The media browser shows only its own kinds of error, and does not translate them."""
    try:
        yield
    except RefusedError as error:
        raise kind(describe(error.problem)) from None
