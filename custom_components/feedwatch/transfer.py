"""Lists of feeds in and out: OPML, and the feeds of the built-in feedreader."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import label_registry as lr

from .core.state import Problem
from .feed import Feed
from .feed_settings import clean_settings
from .issues import Issue, clear_issue, raise_issue
from .manage import Prepared, add_feed
from .messages import RefusedError, describe
from .source.address import host_of, without_secrets
from .source.errors import FeedError

FEEDREADER = "feedreader"


class Listed(NamedTuple):
    """A feed in a list."""

    url: str
    name: str
    folders: tuple[str, ...] = ()


@dataclass(slots=True)
class Report:
    """What an import did, in the shape of the action's response."""

    added: list[dict[str, Any]] = field(default_factory=list)
    skipped: list[dict[str, Any]] = field(default_factory=list)


def _read(data: bytes | str) -> list[Listed]:
    from .source.opml import read_opml

    return [Listed(one.url, one.name, one.folders) for one in read_opml(data)]


def _write(feeds: list[Listed]) -> str:
    from .source.opml import Outline, write_opml

    return write_opml(Outline(*feed) for feed in feeds)


async def async_import_opml(hass: HomeAssistant, data: bytes | str) -> Report:
    """Add the feeds of an OPML file."""
    try:
        listed = await hass.async_add_executor_job(_read, data)
    except FeedError as error:
        raise RefusedError(error.reason, **error.details) from None
    return await async_import(hass, listed)


async def async_import(hass: HomeAssistant, listed: Iterable[Listed]) -> Report:
    """Add feeds with no request. The queue polls them, and their old items are not announced."""
    report = Report()
    for one in listed:
        try:
            data = clean_settings({"url": one.url, "name": one.name})
            feed = add_feed(hass, Prepared(data.pop("name", host_of(data["url"])), data))
        except RefusedError as error:
            report.skipped.append(
                {
                    "name": one.name,
                    "url": without_secrets(one.url),
                    "reason": error.reason,
                    "error": describe(Problem(error.reason, tuple(error.details.items()))),
                }
            )
        else:
            _label(hass, feed, one.folders)
            url = feed.settings.url
            report.added.append({"name": feed.name, "url": url, "device_id": feed.device_id})
        await asyncio.sleep(0)
    return report


async def async_export_opml(hass: HomeAssistant, feeds: Iterable[Feed]) -> str:
    """The feeds as OPML, with their labels as folders."""
    devices, labels = dr.async_get(hass), lr.async_get(hass)

    def folders(feed: Feed) -> tuple[str, ...]:
        device = devices.async_get(feed.device_id)
        found = map(labels.async_get_label, device.labels if device else ())
        return tuple(sorted(label.name for label in found if label))

    listed = [Listed(feed.settings.url, feed.name, folders(feed)) for feed in feeds]
    return await hass.async_add_executor_job(_write, listed)


def feedreader_feeds(hass: HomeAssistant, our_urls: Iterable[str]) -> list[Listed]:
    """The feeds of the built-in feedreader that are not here yet."""
    entries = hass.config_entries.async_entries(FEEDREADER, include_ignore=False)
    urls = set(our_urls if entries else ())

    def is_missing(url: str) -> bool:
        try:
            return clean_settings({"url": url})["url"] not in urls
        except RefusedError:
            return False

    listed = (Listed(entry.data.get("url", ""), entry.title) for entry in entries)
    return [one for one in listed if is_missing(one.url)]


@callback
def offer_copy(hass: HomeAssistant, our_urls: Iterable[str]) -> None:
    """Keep up the repair that offers to copy the built-in feedreader's feeds."""
    if missing := feedreader_feeds(hass, our_urls):
        raise_issue(hass, Issue.COPY_FEEDREADER, count=len(missing))
    else:
        clear_issue(hass, Issue.COPY_FEEDREADER)


def _label(hass: HomeAssistant, feed: Feed, folders: Iterable[str]) -> None:
    registry = lr.async_get(hass)
    labels = {
        (registry.async_get_label_by_name(name) or registry.async_create(name)).label_id
        for name in folders
    }
    if labels:
        dr.async_get(hass).async_update_device(feed.device_id, labels=labels)
