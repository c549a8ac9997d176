"""Adding and changing feeds, for the forms, the actions and the repairs alike."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from homeassistant.config_entries import ConfigSubentry
from homeassistant.core import HomeAssistant

from .client import read_answer, read_page
from .const import SUBENTRY_FEED
from .coordinator import now
from .core.settings import MAX_FEEDS, Existing
from .feed import Feed
from .feed_settings import MAX_NAME, clean_settings, settings_of
from .messages import RefusedError
from .poll import Checked
from .runtime import loaded_runtime
from .source.address import host_of, same_origin
from .source.errors import FeedError

if TYPE_CHECKING:
    from .source.discovery import FeedLink

_CREDENTIALS = ("username", "password", "headers")


class SeveralFeedsError(Exception):
    """The address is a web page that advertises several feeds."""

    def __init__(self, links: list[FeedLink]) -> None:
        super().__init__()
        self.links = links


@dataclass(frozen=True, slots=True)
class Prepared:
    """A feed that is ready to be stored, with the answer that proved it."""

    title: str
    data: dict[str, Any]
    checked: Checked | None = None


async def async_prepare(
    hass: HomeAssistant,
    given: Mapping[str, Any],
    feed: Feed | None = None,
    *,
    link: str | None = None,
    ask: bool = False,
    always_try: bool = False,
) -> Prepared:
    """Check the settings for a new feed or for `feed`, and try them if the server could object.

    Of a web page's feeds `link` is taken, or else the first; with `ask`, several raise
    SeveralFeedsError.
    """
    data = clean_settings(given)
    name = data.pop("name", "")
    if feed and settings_of(data).access == feed.settings.access and not always_try:
        return Prepared(name or feed.name, data)
    try:
        data, checked = await _async_find(hass, data, feed, link, ask)
    except FeedError as error:
        raise RefusedError(error.reason, **error.details) from None
    title = name or checked.document.title[:MAX_NAME] or host_of(data["url"])
    data.pop("existing_items", None)
    return Prepared(title, data, checked)


def check_room(hass: HomeAssistant, url: str | None, feed: Feed | None = None) -> None:
    """Refuse an address that another feed has, and a new feed past the limit."""
    runtime = loaded_runtime(hass)
    if (other := runtime.roster.by_url(url)) and other is not feed:
        raise RefusedError("duplicate", name=other.name)
    if feed is None and len(runtime.coordinator.feeds) >= MAX_FEEDS:
        raise RefusedError("too_many_feeds", limit=MAX_FEEDS)


def hand_over(hass: HomeAssistant, prepared: Prepared) -> None:
    """Let the answer be the poll of the subentry that is stored next."""
    if prepared.checked:
        loaded_runtime(hass).roster.checked[prepared.data["url"]] = prepared.checked


def add_feed(hass: HomeAssistant, prepared: Prepared) -> Feed:
    """Store a new feed."""
    check_room(hass, prepared.data["url"])
    coordinator = loaded_runtime(hass).coordinator
    subentry = ConfigSubentry(
        data=MappingProxyType(prepared.data),
        subentry_type=SUBENTRY_FEED,
        title=prepared.title,
        unique_id=None,
    )
    hand_over(hass, prepared)
    hass.config_entries.async_add_subentry(coordinator.config_entry, subentry)
    return coordinator.feeds[subentry.subentry_id]


def update_feed(hass: HomeAssistant, feed: Feed, prepared: Prepared) -> None:
    """Store a feed's new settings."""
    runtime = loaded_runtime(hass)
    entry = runtime.coordinator.config_entry
    if (current := runtime.coordinator.feeds.get(feed.id)) is None:
        raise RefusedError("no_such_feed")
    hand_over(hass, prepared)
    hass.config_entries.async_update_subentry(
        entry, entry.subentries[feed.id], title=prepared.title, data=prepared.data
    )
    runtime.roster.take_checked(current)


async def _async_find(
    hass: HomeAssistant, data: dict[str, Any], feed: Feed | None, link: str | None, ask: bool
) -> tuple[dict[str, Any], Checked]:
    page = data["url"]
    if link is None:
        found = await _async_try(hass, data, feed)
        if isinstance(found, Checked):
            return data, found
        if ask and len(found) > 1:
            raise SeveralFeedsError(found)
        link = found[0].url
    if not same_origin(page, link):
        # They were given for the page, and a page must not be able to send them elsewhere.
        data = {name: value for name, value in data.items() if name not in _CREDENTIALS}
    data = clean_settings(data | {"url": link})
    found = await _async_try(hass, data, feed, page)
    if not isinstance(found, Checked):
        raise FeedError("not_a_feed")
    return data, found


async def _async_try(
    hass: HomeAssistant, data: dict[str, Any], feed: Feed | None, page: str | None = None
) -> Checked | list[FeedLink]:
    """One request. A user is waiting, so it obeys a hold but does not queue."""
    coordinator = loaded_runtime(hass).coordinator
    url, at = data["url"], now()
    check_room(hass, url, feed)
    coordinator.check_hold(host_of(url))
    coordinator.scheduler.hosts.asked(host_of(url), at)
    client = coordinator.client
    settings = settings_of(data)
    existing = Existing(data.get("existing_items", Existing.NONE if feed else Existing.NEWEST))
    skim_for = None if feed or existing is Existing.ALL else settings
    answer = await client.async_fetch(settings, found_on=page)
    try:
        document = await client.async_parse(partial(read_answer, answer, (), skim_for))
    except FeedError as error:
        if error.reason == "not_a_feed" and (
            links := await client.async_parse(partial(read_page, answer))
        ):
            return links
        raise
    # Another form may have added it meanwhile, or it is another feed's old address.
    for address in (url, answer.moved_to):
        check_room(hass, address, feed)
    return Checked(at, answer, document, existing)
