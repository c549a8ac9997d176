"""Items as automations, actions and cards get them."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from itertools import accumulate, repeat, takewhile
from typing import Any

from homeassistant.helpers.json import json_bytes

from .core.latest import Kept
from .core.models import Item
from .feed import Feed
from .messages import iso_time

# The recorder drops event data of more than 32 KiB.
MAX_EVENT_BYTES = 32_000

_LOOK_ALIKES = str.maketrans('<>"', "\u2039\u203a\u201d")
_PERCENT = str.maketrans({"<": "%3C", ">": "%3E", '"': "%22", "'": "%27"})

type Payload = dict[str, Any]


def _about(feed: Feed) -> Payload:
    return {"feed_name": feed.name, "feed_url": feed.settings.url, "device_id": feed.device_id}


def _item(feed: Feed, item: Item) -> Payload:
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
        "enclosures": [{"url": e.url, "type": e.type, "length": e.length} for e in item.enclosures],
        "published": iso_time(item.published),
        "updated": iso_time(item.updated),
        "latitude": item.latitude,
        "longitude": item.longitude,
        "fields": {name: v if isinstance(v, str) else list(v) for name, v in item.fields},
        **_about(feed),
    }


def item_payload(feed: Feed, item: Item) -> Payload:
    """An item for an event. While it is too large, the largest of its long parts is halved."""
    data = _item(feed, item)
    while len(json_bytes(data)) > MAX_EVENT_BYTES:
        parts = [name for name in ("fields", "enclosures", "categories", "content") if data[name]]
        name = max(parts or ("image", "audio", "link"), key=lambda n: len(json_bytes(data[n])))
        part = data[name]
        if isinstance(part, dict):
            del part[max(part, key=lambda field: len(json_bytes(part[field])))]
        else:
            data[name] = part[: len(part) // 2] if parts else None
    return data


def batch_payload(feed: Feed, items: Sequence[Item]) -> Payload:
    """A poll's items, oldest first. If not all fit, the newest do."""
    data = _about(feed) | {"count": len(items), "items": []}
    room = MAX_EVENT_BYTES - len(json_bytes(data))
    briefs = [{"key": item.key, "title": item.title, "link": item.link} for item in items]
    sizes = accumulate(len(json_bytes(brief)) + 1 for brief in reversed(briefs))
    fitting = sum(1 for _ in takewhile(lambda size: size <= room, sizes))
    return data | {"items": briefs[len(briefs) - fitting :]}


def kept_payload(feed: Feed, kept: Kept) -> Payload:
    """An item for `get_items` and the card."""
    return _item(feed, kept.item) | {"read": kept.item.key not in feed.unread}


def merged(feeds: Iterable[Feed], *, unread_only: bool) -> Iterator[tuple[Feed, Kept]]:
    """The kept items of several feeds, newest first."""
    lists = (zip(repeat(f), f.record.latest) for f in feeds if f.unread or not unread_only)
    for feed, kept in merge(*lists, key=lambda pair: pair[1].order):
        if not unread_only or kept.item.key in feed.unread:
            yield feed, kept


def card_entry(item: Item) -> dict[str, str]:
    """An item for other people's cards, some of which put values into HTML as they are."""
    entry = {
        "title": item.title.translate(_LOOK_ALIKES),
        "link": (item.link or "").translate(_PERCENT),
        "summary": item.summary.translate(_LOOK_ALIKES),
        "published": iso_time(item.date),
        "image": (item.image or "").translate(_PERCENT),
        "audio": (item.audio or "").translate(_PERCENT),
    }
    return {name: value for name, value in entry.items() if value}
