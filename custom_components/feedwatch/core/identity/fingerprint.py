"""The traits by which an item is known again."""

import re
from typing import NamedTuple

from ..digest import digest
from ..items.models import Item

_SCHEME = re.compile(r"^https?://", re.IGNORECASE)
_TRACKING = re.compile(r"(?<=[?&#])utm_[^&#]*&?", re.IGNORECASE)
_LEFT_OVER = re.compile(r"[?&]+(?=#|$)|#$")
# `sid=123` is a story's id, and `s` is also a search.
_SESSION = re.compile(
    r";jsessionid=[^?#]*|(?<=[?&;])"
    r"(?:(?:php|j|asp)?sess(?:ion)?_?id=|(?:osc)?sid=(?!\d{1,15}\b)|s=[\da-f]{32}\b)[^&;#]*[&;]?",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"#([0-9]{1,2})$")


class Fingerprint(NamedTuple):
    """Four digests and a date, and what is left of two of them without their passing parts.

    0 stands for a trait that the item lacks. Items remembered by release 1.0 have only the five.
    """

    guid: int
    link: int
    title: int
    text: int
    date: int
    plain_guid: int = 0
    """The GUID without its session id and its number, if it has either."""
    plain_link: int = 0
    """The link without its session id, if it has one."""
    number: int | None = None
    """The 3 of a GUID that ends in `#3`."""

    @property
    def traits(self) -> tuple[int, int, int, int, int]:
        """The five that every remembered item has."""
        return self.guid, self.link, self.title, self.text, self.date

    @property
    def plain(self) -> tuple[int, int]:
        """The GUID and the link without their passing parts."""
        return self.plain_guid or self.guid, self.plain_link or self.link


def fingerprint_of(item: Item) -> Fingerprint:
    """An item's traits. They are stored, so the same item must give the same in every release."""
    page = None if item.link_is_guid else item.link
    link = page or next((enclosure.url for enclosure in item.enclosures), "")
    number = _NUMBER.search(item.guid)
    return Fingerprint(
        guid=_address_digest(item.guid),
        link=_address_digest(link),
        title=digest(item.known_title),
        text=item.text_digest,
        date=item.date or 0,
        plain_guid=_if_other(_SESSION.sub("", _NUMBER.sub("", item.guid)), item.guid),
        plain_link=_if_other(_SESSION.sub("", link), link),
        number=int(number[1]) if number else None,
    )


def _if_other(plain: str, address: str) -> int:
    return 0 if plain == address else _address_digest(plain)


def _address_digest(text: str) -> int:
    if not _SCHEME.match(text):
        return digest(text)
    return digest(_LEFT_OVER.sub("", _TRACKING.sub("", _SCHEME.sub("//", text))))
