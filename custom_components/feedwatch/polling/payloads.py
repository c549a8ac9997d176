"""Items as automations, actions and cards get them."""

import re
from collections.abc import Mapping
from itertools import accumulate, takewhile
from typing import Any, cast

from homeassistant.core import HomeAssistant
from homeassistant.helpers.json import json_bytes

from ..core.alerts.distance import distance_km
from ..core.alerts.model import Alert, Point
from ..core.items.models import Item
from ..core.news import Kind, News, Origin
from ..notices.times import iso_time
from ..source.text import shorten
from ..storage.feeds import Headline
from ..storage.news import ItemStatus

# The recorder drops event data of more than 32 KiB.
MAX_EVENT_BYTES = 32_000
MAX_EVENT_CONTENT = 4000
MAX_EVENT_ALERT = 16_000

_LONG_PARTS = ("fields", "enclosures", "links", "categories", "content")
_LOOK_ALIKES = {"<": "\u2039", ">": "\u203a", '"': "\u201d"}
_PERCENT = {"<": "%3C", ">": "%3E", '"': "%22", "'": "%27"}
_LOGIN = re.compile(r"(?<=://)[^/?#\s<>\"]+@")

type Payload = dict[str, Any]


def without_logins[T](value: T) -> T:
    """A text or a payload as any user may see it, with no login in any of its addresses."""
    match value:
        case str():
            return cast(T, _LOGIN.sub("", value))
        case list():
            return cast(T, list(map(without_logins, value)))
        case dict():
            return cast(T, {name: without_logins(part) for name, part in value.items()})
    return value


def _about(feed: Origin) -> Payload:
    return {"feed_name": feed.name, "feed_url": feed.url, "device_id": feed.device_id}


def home_of(hass: HomeAssistant) -> Point:
    """Where distances are measured from."""
    return hass.config.latitude, hass.config.longitude


def alert_payload(alert: Alert | None) -> Payload | None:
    """An item's `alert`."""
    if alert is None:
        return None
    return {
        "event": alert.event,
        "severity": alert.severity.value,
        "urgency": alert.urgency,
        "certainty": alert.certainty,
        "areas": list(alert.areas),
        "codes": list(alert.codes),
        "starts": iso_time(alert.starts),
        "ends": iso_time(alert.ends),
        "instruction": alert.instruction,
    }


def whole_payload(feed: Origin, item: Item, *, active: bool, home: Point | None = None) -> Payload:
    """An item with nothing cut."""
    return {
        "key": item.key,
        "title": item.title,
        "summary": item.summary,
        "content": item.content,
        "author": item.author,
        "categories": list(item.categories),
        "link": item.link,
        "image": item.image,
        "audio": item.audio,
        "duration": item.duration,
        "links": [{"text": link.text, "url": link.url} for link in item.links],
        "enclosures": [{"url": e.url, "type": e.type, "length": e.length} for e in item.enclosures],
        "published": iso_time(item.published),
        "updated": iso_time(item.updated),
        "latitude": item.latitude,
        "longitude": item.longitude,
        "price": item.price,
        "currency": item.currency,
        "distance_km": home and distance_km(item, home),
        "alert": alert_payload(item.alert),
        "fields": {name: v if isinstance(v, str) else list(v) for name, v in item.fields},
        "active": active,
        **_about(feed),
    }


def news_payload(
    feed: Origin, news: News, statuses: Mapping[str, ItemStatus], home: Point | None = None
) -> Payload:
    """An item or a batch, for an event or a run."""
    if news.kind is Kind.NEW_BATCH:
        return _batch_payload(feed, news)
    return item_payload(feed, news.items[0], active=statuses[news.items[0].key].active, home=home)


def item_payload(feed: Origin, item: Item, *, active: bool, home: Point | None = None) -> Payload:
    """An item for an event. While it is too large, the largest of its long parts is halved."""
    data = whole_payload(feed, item, active=active, home=home)
    data["content"] = shorten(item.content, MAX_EVENT_CONTENT)
    for name in ("codes", "areas") if data["alert"] else ():
        while len(json_bytes(data["alert"])) > MAX_EVENT_ALERT and (names := data["alert"][name]):
            del names[len(names) // 2 :]
    while len(json_bytes(data)) > MAX_EVENT_BYTES:
        parts = [name for name in _LONG_PARTS if data[name]]
        name = max(parts or ("image", "audio", "link"), key=lambda n: len(json_bytes(data[n])))
        part = data[name]
        if isinstance(part, dict):
            del part[max(part, key=lambda field: len(json_bytes(part[field])))]
        else:
            data[name] = part[: len(part) // 2] if parts else None
    return data


def _batch_payload(feed: Origin, batch: News) -> Payload:
    """A poll's items, oldest first. If not all fit, the newest do."""
    items = batch.items
    data = _about(feed) | {"count": len(items) + batch.omitted, "items": []}
    room = MAX_EVENT_BYTES - len(json_bytes(data))
    briefs = [{"key": item.key, "title": item.title, "link": item.link} for item in items]
    sizes = accumulate(len(json_bytes(brief)) + 1 for brief in reversed(briefs))
    fitting = sum(1 for _ in takewhile(lambda size: size <= room, sizes))
    return data | {"items": briefs[len(briefs) - fitting :]}


def card_entry(item: Headline) -> dict[str, str]:
    """An item for other people's cards, some of which put values into HTML as they are."""
    entry = {
        "title": _replaced(item.title, _LOOK_ALIKES),
        "link": _replaced(item.link or "", _PERCENT),
        "summary": _replaced(item.summary, _LOOK_ALIKES),
        "published": iso_time(item.date),
        "image": _replaced(item.image or "", _PERCENT),
        "audio": _replaced(item.audio or "", _PERCENT),
    }
    return {name: without_logins(value) for name, value in entry.items() if value}


def _replaced(text: str, table: Mapping[str, str]) -> str:
    """`str.translate` looks up every character, which takes many times as long."""
    for old, new in table.items():
        text = text.replace(old, new)
    return text
