"""Lists of feeds in and out."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, NamedTuple

from homeassistant.core import HomeAssistant

from ..notices.messages import RefusedError, describe
from ..notices.times import now
from ..source.address import host_of, without_secrets
from ..source.errors import FeedError
from .collection import Feeds, Prepared
from .feed import Feed
from .folders import folders_of, set_folders
from .manage import add_feed
from .rules import async_check_patterns
from .settings import ADDED_AT, clean_settings


class Listed(NamedTuple):
    """A feed in a list."""

    url: str
    name: str
    folders: tuple[str, ...] = ()
    kind: str = "feed"
    settings: Mapping[str, Mapping[str, Any] | None] = MappingProxyType({})
    """By the name of each setting in the list, those of ours that do the same, if any do."""


@dataclass(slots=True)
class Report:
    """What an import did, in the shape of the action's response."""

    added: list[dict[str, Any]] = field(default_factory=list)
    skipped: list[dict[str, Any]] = field(default_factory=list)
    ignored: list[dict[str, Any]] = field(default_factory=list)
    """The added feeds that had settings which could not be taken, with the names of those."""
    tried: bool = False
    """An import asks no server."""


def _read(data: bytes | str) -> list[Listed]:
    from ..source.opml import read_opml

    return [
        Listed(feed.url, feed.name, feed.folders, feed.kind, feed.settings)
        for feed in read_opml(data)
    ]


def _write(feeds: list[Listed]) -> str:
    from ..source.opml import Outline, write_opml

    return write_opml(
        Outline(feed.url, feed.name, feed.folders, settings=feed.settings) for feed in feeds
    )


async def async_read_opml(hass: HomeAssistant, data: bytes | str) -> list[Listed]:
    """The feeds of an OPML file."""
    try:
        return await hass.async_add_executor_job(_read, data)
    except FeedError as error:
        raise RefusedError(error.reason, **error.details) from None


async def async_import(loaded: Callable[[], Awaitable[Feeds]], listed: Iterable[Listed]) -> Report:
    """Add feeds with no request. Their first polls announce only what is dated after this.

    `loaded` gives the feeds, which a reload in the middle replaces.
    """
    feeds = await loaded()
    with feeds.importing():
        return await _async_add_all(feeds.hass, loaded, listed)


async def _async_add_all(
    hass: HomeAssistant, loaded: Callable[[], Awaitable[Feeds]], listed: Iterable[Listed]
) -> Report:
    report = Report()
    # For each address and list in the file, the feed that was added for it.
    first: dict[tuple[str, str | None], Feed | None] = {}
    for entry in listed:
        await asyncio.sleep(0)
        try:
            data, ignored = await _async_settings_of(hass, entry)
            feeds = await loaded()
            # A feed is listed in each of its folders.
            if (source := (data["url"], data.get("list_selector"))) not in first:
                first[source] = None
                title, paused = data.pop("name", host_of(data["url"])), data.pop("paused", False)
                prepared = Prepared(title, data | {ADDED_AT: now()}, paused=paused)
                first[source] = feed = add_feed(feeds, prepared)
                report.added.append(
                    {"name": feed.name, "url": feed.settings.url, "device_id": feed.device_id}
                )
                report.ignored += [{"name": feed.name, "settings": ignored}] if ignored else []
        except RefusedError as error:
            report.skipped.append(
                {
                    "name": entry.name,
                    "url": without_secrets(entry.url),
                    "reason": error.reason,
                    "error": describe(error.problem),
                }
            )
        else:
            if (added := first[source]) and entry.folders:
                set_folders(hass, added, {*folders_of(hass, added), *entry.folders})
    return report


async def _async_settings_of(
    hass: HomeAssistant, entry: Listed
) -> tuple[dict[str, Any], list[str]]:
    """A listed feed's settings, and the names of those that we lack or would refuse."""
    if entry.kind == "comment":
        raise RefusedError("opml_comment")
    if entry.kind == "list":
        raise RefusedError("opml_include")
    data, ignored = clean_settings({"url": entry.url, "name": entry.name}), []
    for name, settings in entry.settings.items():
        if settings is None:
            ignored.append(name)
            continue
        try:
            rules = [*data.get("rules", ()), *settings.get("rules", ())]
            merged = clean_settings({**data, **settings, "rules": rules})
            await async_check_patterns(hass, merged.get("rules", ()))
        except RefusedError:
            ignored.append(name)
        else:
            data = merged
    return data, ignored


async def async_export_opml(hass: HomeAssistant, feeds: Iterable[Feed]) -> str:
    """The feeds as OPML, with their labels as folders."""

    def settings(feed: Feed) -> dict[str, dict[str, str]]:
        selector = feed.settings.list_selector
        return {"listSelector": {"list_selector": selector}} if selector else {}

    listed = [
        Listed(feed.settings.url, feed.name, folders_of(hass, feed), settings=settings(feed))
        for feed in feeds
    ]
    return await hass.async_add_executor_job(_write, listed)
