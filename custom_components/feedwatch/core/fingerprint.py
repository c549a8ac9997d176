"""The traits by which an item is known again."""

import re
from typing import NamedTuple

from .digest import digest
from .models import Item

_SCHEME = re.compile(r"^https?://", re.IGNORECASE)
_TRACKING = re.compile(r"(?<=[?&#])utm_[^&#]*&?", re.IGNORECASE)
_LEFT_OVER = re.compile(r"[?&]+(?=#|$)|#$")


class Fingerprint(NamedTuple):
    """Four digests and a date. 0 stands for a trait that the item lacks."""

    guid: int
    link: int
    title: int
    text: int
    date: int


def fingerprint_of(item: Item) -> Fingerprint:
    """An item's traits. They are stored, so the same item must give the same in every release."""
    link = item.link or next((enclosure.url for enclosure in item.enclosures), "")
    return Fingerprint(
        guid=_address_digest(item.guid),
        link=_address_digest(link),
        title=digest(item.title),
        text=item.text_digest,
        date=item.date or 0,
    )


def _address_digest(text: str) -> int:
    if not _SCHEME.match(text):
        return digest(text)
    return digest(_LEFT_OVER.sub("", _TRACKING.sub("", _SCHEME.sub("//", text))))
