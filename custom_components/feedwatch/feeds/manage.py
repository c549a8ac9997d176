"""Trying, adding and changing feeds, for the forms, the actions and the repairs alike."""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from types import MappingProxyType
from typing import Any

from homeassistant.config_entries import ConfigSubentry

from ..const import SUBENTRY_FEED
from ..core.settings import MAX_FEEDS, Existing, Settings
from ..notices.messages import RefusedError
from ..notices.times import now
from ..polling.finder import FeedFinder
from ..polling.pages import NoFeedError, PagePreview, async_lists_of, async_preview_page
from ..polling.poll import TrialFetch
from ..source.address import host_of, same_origin
from ..source.errors import FeedError
from ..source.http.fetch import Answer
from ..worker.pool import get_query_worker
from .collection import Feeds, Prepared
from .feed import Feed
from .settings import (
    ADDED_AT,
    async_check_settings,
    clean_name,
    clean_settings,
    leaves_server,
    settings_of,
    without_credentials,
)


@contextmanager
def _refusing() -> Iterator[None]:
    """Turn what is wrong with a server's answer into a refusal. A page's lists are an offer."""
    try:
        yield
    except NoFeedError:
        raise
    except FeedError as error:
        raise RefusedError(error.reason, **error.details) from None


def feed_with_id(feeds: Feeds, feed_id: str) -> Feed:
    """The feed, or a refusal if it has been deleted."""
    if (feed := feeds.by_id.get(feed_id)) is None:
        raise RefusedError("no_such_feed")
    return feed


def given_settings(feed: Feed) -> dict[str, Any]:
    """A feed's settings as a user would give them."""
    stored = {name: value for name, value in feed.data.items() if name != ADDED_AT}
    return stored | {"name": feed.name} | ({"paused": True} if feed.paused else {})


async def async_checked(
    feeds: Feeds, given: Mapping[str, Any], feed: Feed | None = None
) -> dict[str, Any]:
    """The checked settings of a new feed, or those of `feed` with the given changes."""
    kept = given_settings(feed) if feed else {}
    if feed and "url" in given and leaves_server(kept, given["url"]):
        kept = without_credentials(kept)
    # Rules that an earlier release took must not stand in the way of other changes.
    rules = {"rules": kept.pop("rules")} if "rules" in kept and "rules" not in given else {}
    data = clean_settings(kept | dict(given))
    await async_check_settings(feeds.hass, data)
    return data | rules


async def async_preview(
    feeds: Feeds, settings: Settings, answer: Answer | None = None
) -> PagePreview:
    """The list that the settings select, or else proposals. With no `answer`, it asks for one."""
    worker = get_query_worker(feeds.hass)
    with _refusing():
        if answer:
            return await async_lists_of(worker, answer, settings)
        return await async_preview_page(feeds.tools.client, worker, settings)


async def async_prepare(
    feeds: Feeds,
    given: Mapping[str, Any],
    feed: Feed | None = None,
    *,
    link: str | None = None,
    ask: bool = False,
    always_try: bool = False,
) -> Prepared:
    """Check a new feed's settings or changes to `feed`, and try them if they could fail.

    Of a web page's feeds `link` is taken, or else the first that works. With `ask`, several raise
    SeveralFeedsError, and a page that has only lists raises NoFeedError.
    """
    data = await async_checked(feeds, given, feed)
    name, paused, trial = data.pop("name", ""), data.pop("paused", False), None
    if always_try or not feed or _source_of(settings_of(data)) != _source_of(feed.settings):
        with _refusing():
            data, trial = await _async_find(feeds, data, feed, link, ask)
    data.pop("existing_items", None)
    if feed and feed.added_at and not feed.record.urls:
        data[ADDED_AT] = feed.added_at
    own_title = trial.document.title if trial else feed and feed.record.title
    return Prepared(name or clean_name(own_title or host_of(data["url"])), data, trial, paused)


def at_found_address(data: Mapping[str, Any], url: str) -> dict[str, Any]:
    """Settings with a page's feed as their address. A page cannot send credentials elsewhere."""
    return (dict(data) if same_origin(data["url"], url) else without_credentials(data)) | {
        "url": url
    }


def check_room(feeds: Feeds, url: str | None, feed: Feed | None = None) -> None:
    """Refuse an address that another feed has, and a new feed past the limit."""
    if (other := feeds.at_address(url)) and other.id != (feed and feed.id):
        raise RefusedError("duplicate", name=other.name)
    if feed is None and len(feeds.by_id) >= MAX_FEEDS:
        raise RefusedError("too_many_feeds", limit=MAX_FEEDS)


def add_feed(feeds: Feeds, prepared: Prepared) -> Feed:
    """Store a new feed."""
    check_room(feeds, prepared.data["url"])
    subentry = ConfigSubentry(
        data=MappingProxyType(prepared.data),
        subentry_type=SUBENTRY_FEED,
        title=prepared.title,
        unique_id=None,
    )
    feeds.hass.config_entries.async_add_subentry(feeds.entry, subentry)
    feeds.take_in(prepared)
    return feeds.by_id[subentry.subentry_id]


async def async_change_feeds(
    loaded: Callable[[], Awaitable[Feeds]],
    feed_ids: Sequence[str],
    changes: Mapping[str, Any],
    **options: Any,
) -> None:
    """Change some settings and keep the rest. Nothing changes unless all feeds accept them.

    If a feed is changed elsewhere while its server is asked, this starts again from there.
    """
    while True:
        feeds = await loaded()
        chosen = [feed_with_id(feeds, feed_id) for feed_id in feed_ids]
        before = list(map(given_settings, chosen))
        prepared = [await async_prepare(feeds, changes, feed, **options) for feed in chosen]
        feeds = await loaded()
        chosen = [feed_with_id(feeds, feed_id) for feed_id in feed_ids]
        if list(map(given_settings, chosen)) == before:
            break
    for feed, settings in zip(chosen, prepared, strict=True):
        feeds.update(feed, settings)
    for feed in chosen:
        await feed.async_settle()


def _source_of(settings: Settings) -> tuple[object, ...]:
    return *settings.access, settings.list_selector


async def _async_find(
    feeds: Feeds, data: dict[str, Any], feed: Feed | None, link: str | None, ask: bool
) -> tuple[dict[str, Any], TrialFetch]:
    check, at = partial(check_room, feeds, feed=feed), now()
    client, worker, settings = feeds.tools.client, feeds.tools.worker, settings_of(data)
    finder = FeedFinder(client=client, worker=worker, settings=settings, check=check, ask=ask)
    if feed and feed.record.urls and feed.settings.url == settings.url:
        link = link or settings.url  # It is a feed, though it may look like a known site's page.
    found = await finder.async_run(link)
    # Another form may have added it meanwhile, or it leads to a feed that is there.
    check(found.url)
    check(found.answer.url)
    if found.list_selector:
        data = data | {"list_selector": found.list_selector}
    existing = Existing(data.get("existing_items", Existing.NONE if feed else Existing.NEWEST))
    return at_found_address(data, found.url), TrialFetch(at, found.answer, found.document, existing)
