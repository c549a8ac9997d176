"""What a feed tells Home Assistant, and what of it waits for an automation."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .items.models import Item


class Kind(StrEnum):
    """The kinds of news, by the names of their triggers."""

    NEW_ITEM = "new_item"
    NEW_BATCH = "new_batch"
    ITEM_UPDATED = "item_updated"
    ITEM_ENDED = "item_ended"
    ITEM_SAVED = "item_saved"


@dataclass(frozen=True, slots=True)
class Origin:
    """A feed as it was when it told something."""

    feed_id: str
    device_id: str
    name: str
    url: str


@dataclass(frozen=True, slots=True)
class News:
    """One item, or a batch of them with the oldest first."""

    kind: Kind
    items: tuple[Item, ...]
    previous: Item | None = None
    """An updated item as it was."""
    omitted: int = 0
    """How many more items a batch had, of which nothing is known."""
    reason: str | None = None
    """Why an alert has ended."""
    user_id: str | None = None
    """Who has saved the item."""
    confirmed: bool = True
    """False for an alert that has expired while its feed could not be asked."""
    repeated: bool = False
    """Whether this is such an end, told again after a good poll."""


class Edit(NamedTuple):
    """An item's new version. It is news to a trigger whose filters it passes for the first time."""

    item: Item
    previous: Item
    reason: str | None = None
    """Only for an active alert: why it ends for a trigger whose filters it no longer passes."""
    confirmed: bool = True
    repeated: bool = False


@dataclass(frozen=True, slots=True)
class Announcement:
    """All that a feed tells at one time, in order."""

    origin: Origin
    news: tuple[News, ...]
    edits: tuple[Edit, ...] = ()


class TriggerRef(NamedTuple):
    """A trigger that wants some news: its settings' digest, and its place in the automation."""

    id: str
    position: int
    keys: tuple[str, ...] | None = None
    """The items of a batch that it wants, if not all."""


@dataclass(frozen=True, slots=True)
class Waiting:
    """News in an inbox. It runs once for each of its triggers, and `done` of them have run."""

    announcement: int
    number: int
    kind: Kind
    triggers: tuple[TriggerRef, ...]
    done: int = 0
    replay: bool = False
