"""What a feed remembers of its items: a few digests each, packed, and bounded in number."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from struct import Struct

from .digest import digest
from .models import DATE, GUID, KEY, Item, Marks

MAX_GONE = 5000

_MARKS = Struct(">5Qq")
_DIGEST = Struct(">Q")
_SCHEME = re.compile(r"^https?://", re.IGNORECASE)
_TRACKING = re.compile(r"(?<=[?&#])utm_[^&#]*&?", re.IGNORECASE)
_LEFT_OVER = re.compile(r"[?&]+(?=#|$)|#$")


def _address_digest(text: str) -> int:
    if not _SCHEME.match(text):
        return digest(text)
    return digest(_LEFT_OVER.sub("", _TRACKING.sub("", _SCHEME.sub("//", text))))


def marks_of(item: Item) -> Marks:
    """The marks of an item that has no key yet. They are stored, so they must never change."""
    link = item.link or next((enclosure.url for enclosure in item.enclosures), "")
    guid, title = _address_digest(item.guid), digest(item.title)
    return 0, guid, _address_digest(link), title, item.text_digest, item.date or 0


def with_key(marks: Marks, key: int) -> Marks:
    """The same traits under another key."""
    return key, *marks[1:]


def key_text(key: int) -> str:
    """A key as users see it."""
    return f"{key:016x}"


def _pack(marks: Iterable[Marks]) -> bytes:
    return b"".join(_MARKS.pack(*one) for one in marks)


@dataclass(frozen=True, slots=True)
class Memory:
    """48 bytes an item, where objects would take ten times as much."""

    present: bytes = b""
    """The marks of the items in the latest document."""
    digests: bytes = b""
    """The digest of the entry that each of those was read from."""
    gone: bytes = b""
    """The marks of items that have left, the latest last."""

    def __post_init__(self) -> None:
        entries, rest = divmod(len(self.digests), _DIGEST.size)
        if rest or len(self.gone) % _MARKS.size or len(self.present) != entries * _MARKS.size:
            raise ValueError("The parts of a feed's memory do not fit together")

    @property
    def size(self) -> int:
        """How many items are remembered."""
        return (len(self.present) + len(self.gone)) // _MARKS.size

    def known_digests(self) -> list[int]:
        """The entries that need not be read again."""
        return [value for (value,) in _DIGEST.iter_unpack(self.digests)]

    def present_by_digest(self) -> dict[int, Marks]:
        """The items of the latest document."""
        return dict(zip(self.known_digests(), _unpack(self.present), strict=True))

    def gone_like(self, wanted: Sequence[Marks]) -> list[Marks]:
        """The items that have left and could be one of `wanted`, the latest first."""
        if not wanted:
            return []
        traits = {trait for marks in wanted for trait in marks[GUID:DATE] if trait}
        return [marks for marks in _unpack(self.gone) if not traits.isdisjoint(marks)][::-1]

    def has_gone(self, key: int) -> bool:
        """Whether an item that has left has this key."""
        return _DIGEST.pack(key) in self.gone

    def after(
        self, present: dict[int, Marks], waiting: Container[str], *, doubtful: bool
    ) -> Memory:
        """The memory after a document that holds `present`.

        Waiting items are never forgotten. Nor are those that a `doubtful` document (empty or
        cut off) lacks, however many: they will probably be back.
        """
        keys = {marks[KEY] for marks in present.values()}
        before = {marks[KEY]: marks for marks in self.present_by_digest().values()}
        left = [marks for key, marks in reversed(before.items()) if key not in keys]
        gone = self.gone
        if any(self.has_gone(key) for key in keys - before.keys()):
            gone = _pack(marks for marks in _unpack(gone) if marks[KEY] not in keys)
        gone += _pack(left)
        keep = max(MAX_GONE, len(left) if doubtful else 0) * _MARKS.size
        if left and len(gone) > keep:
            spared = (marks for marks in _unpack(gone[:-keep]) if key_text(marks[KEY]) in waiting)
            gone = _pack(spared) + gone[-keep:]
        return Memory(_pack(present.values()), b"".join(map(_DIGEST.pack, present)), gone)


def _unpack(packed: bytes) -> Iterator[Marks]:
    return _MARKS.iter_unpack(packed)
