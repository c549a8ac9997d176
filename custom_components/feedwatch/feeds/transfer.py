"""Lists of feeds in and out."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from homeassistant.core import HomeAssistant
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import label_registry as lr

from ..notices.messages import RefusedError, describe
from ..notices.times import now
from ..source.address import host_of, without_secrets
from ..source.errors import FeedError
from .collection import Feeds, Prepared
from .feed import Feed
from .manage import add_feed
from .settings import ADDED_AT, clean_settings


class Listed(NamedTuple):
    """A feed in a list."""

    url: str
    name: str
    folders: tuple[str, ...] = ()
    kind: str = "feed"


@dataclass(slots=True)
class Report:
    """What an import did, in the shape of the action's response."""

    added: list[dict[str, Any]] = field(default_factory=list)
    skipped: list[dict[str, Any]] = field(default_factory=list)
    tried: bool = False
    """An import asks no server."""


def _read(data: bytes | str) -> list[Listed]:
    from ..source.opml import read_opml

    return [Listed(one.url, one.name, one.folders, one.kind) for one in read_opml(data)]


def _write(feeds: list[Listed]) -> str:
    from ..source.opml import Outline, write_opml

    return write_opml(Outline(one.url, one.name, one.folders) for one in feeds)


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
    report, added = Report(), dict[str, Feed]()
    for one in listed:
        try:
            data = _settings_of(one)
            title = data.pop("name", host_of(data["url"]))
            feeds = await loaded()
            if (first := added.get(data["url"])) and first.id in feeds.by_id:
                _label(feeds.hass, first, one.folders)  # A feed is listed in each of its folders.
            feed = added[data["url"]] = add_feed(feeds, Prepared(title, data | {ADDED_AT: now()}))
        except RefusedError as error:
            report.skipped.append(
                {
                    "name": one.name,
                    "url": without_secrets(one.url),
                    "reason": error.reason,
                    "error": describe(error.problem),
                }
            )
        else:
            _label(feeds.hass, feed, one.folders)
            url = feed.settings.url
            report.added.append({"name": feed.name, "url": url, "device_id": feed.device_id})
        await asyncio.sleep(0)
    return report


def _settings_of(one: Listed) -> dict[str, Any]:
    if one.kind == "comment":
        raise RefusedError("opml_comment")
    if one.kind == "list":
        raise RefusedError("opml_include")
    return clean_settings({"url": one.url, "name": one.name})


async def async_export_opml(hass: HomeAssistant, feeds: Iterable[Feed]) -> str:
    """The feeds as OPML, with their labels as folders."""
    devices, labels = dr.async_get(hass), lr.async_get(hass)

    def folders(feed: Feed) -> tuple[str, ...]:
        device = devices.async_get(feed.device_id)
        found = map(labels.async_get_label, device.labels if device else ())
        return tuple(sorted(label.name for label in found if label))

    listed = [Listed(feed.settings.url, feed.name, folders(feed)) for feed in feeds]
    return await hass.async_add_executor_job(_write, listed)


def _label(hass: HomeAssistant, feed: Feed, folders: Iterable[str]) -> None:
    registry = lr.async_get(hass)
    labels = {
        (registry.async_get_label_by_name(name) or registry.async_create(name)).label_id
        for name in folders
    }
    devices = dr.async_get(hass)
    if labels and (device := devices.async_get(feed.device_id)):
        devices.async_update_device(device.id, labels=device.labels | labels)
