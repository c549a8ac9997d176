"""The items that a feed has seen, and how a document changes that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .fingerprint import Fingerprint

MAX_GONE = 5000


class Seen(NamedTuple):
    """An item that is remembered."""

    key: int
    fingerprint: Fingerprint


@dataclass(frozen=True, slots=True)
class SeenItems:
    """What a document is compared with."""

    present: Mapping[int, Seen] = field(default_factory=dict)
    """The items of the last document, by the digest of the entry that each was read from."""
    gone: Sequence[Seen] = ()
    """Items that have left, the latest first. Those that fit no `identity.clues` may be missing."""


@dataclass(frozen=True, slots=True)
class SeenChange:
    """The difference that a document makes. It is false if there is none."""

    added: Mapping[int, Seen] = field(default_factory=dict)
    removed: Sequence[int] = ()
    """The digests of entries that are no longer there."""
    left: Sequence[Seen] = ()
    """The items that are gone now, the oldest first."""
    returned: Sequence[int] = ()
    """The keys of items that were gone, and are back."""
    room: int = MAX_GONE
    """How many gone items are remembered from here on, beside those in the backlog."""

    def __bool__(self) -> bool:
        return bool(self.added or self.removed)


def key_text(key: int) -> str:
    """A key as users see it."""
    return f"{key:016x}"


def seen_change(seen: SeenItems, present: Mapping[int, Seen], *, complete: bool) -> SeenChange:
    """The change to a document that holds `present`.

    The items that an empty or cut-off document lacks will probably be back, so all of them are
    remembered, however many.
    """
    keys = {item.key for item in present.values()}
    left = {item.key: item for item in seen.present.values() if item.key not in keys}
    return SeenChange(
        added={entry: item for entry, item in present.items() if seen.present.get(entry) != item},
        removed=[entry for entry in seen.present if entry not in present],
        left=sorted(left.values(), key=lambda item: item.fingerprint.date),
        returned=[item.key for item in seen.gone if item.key in keys],
        room=MAX_GONE if present and complete else max(MAX_GONE, len(left)),
    )
