"""Which new versions of an item are announced as updates."""

import re
from dataclasses import replace

from ..alerts.messages import holds_until
from ..identity.counters import differs_in_a_counter_alone
from .library import ListedItem
from .models import Item

# Edits are announced for the newest items, and for those that were announced lately.
NEWEST = 50
RECENT_SECONDS = 48 * 3600
MAX_RECENT = 500
MAX_UPDATES_A_DAY = 5

_STRUCK = re.compile(r"<(s|del)>(.*?)</\1>", re.DOTALL)


def is_publishers(old: Item, new: Item, *, read_anew: bool) -> bool:
    """Whether a difference is the publisher's. When the feed is `read_anew`, it may be ours."""
    may_be_ours = read_anew or old.is_outdated
    if not may_be_ours or (old.updated and new.updated and old.updated != new.updated):
        return True
    return _plain_words(old) != _plain_words(new) and all(map(_plain_words, (old, new)))


def says_otherwise(old: Item, new: Item) -> bool:
    """Whether a new version says something else. A count of views or comments does not."""
    if (old.alert, holds_until(old)) != (new.alert, holds_until(new)):
        return True
    is_same = (old.known_title, old.text_digest) == (new.known_title, new.text_digest)
    # Striking words out leaves the digest as it is.
    if old.html and new.html and _STRUCK.findall(old.html) != _STRUCK.findall(new.html):
        is_same = is_same and old.content == new.content
    return not (is_same or differs_in_a_counter_alone(old, new))


def with_update(listed: ListedItem, now: float) -> ListedItem | None:
    """Count an edit that is announced. None if the item has had enough of them today."""
    today = tuple(at for at in listed.updates if 0 <= now - at < 86400)
    return replace(listed, updates=(*today, now)) if len(today) < MAX_UPDATES_A_DAY else None


def _plain_words(item: Item) -> str:
    """A title that every encoding and every release reads alike, or else nothing."""
    title = item.known_title
    return title if title.isascii() and not {"<", "&"} & set(title) else ""
