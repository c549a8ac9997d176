"""What a feed's document says. Times are epoch seconds."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..alerts.model import Alert, Message, Shape

MAX_SUMMARY = 500
MAX_CONTENT = 500_000

type Fields = tuple[tuple[str, str | tuple[str, ...]], ...]


@dataclass(frozen=True, slots=True)
class Enclosure:
    """A file attached to an item."""

    url: str
    type: str | None = None
    length: int | None = None


@dataclass(frozen=True, slots=True)
class Link:
    """A link in an item's text."""

    text: str
    url: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """One item of a feed. All text is plain, and all addresses are absolute http(s)."""

    key: str = ""
    """Empty until `identity` has compared the item with the feed's memory."""
    guid: str = ""
    """The id exactly as the feed spells it."""
    title: str = ""
    literal_title: str | None = None
    """The title with its markup merely stripped, if that is another. See `known_title`."""
    summary: str = ""
    content: str = ""
    html: str = ""
    """The body, sanitised. Empty where the feed gave plain text."""
    text_digest: int = 0
    """64 bits for the text with its markup merely stripped. 0 for no text."""
    author: str = ""
    categories: tuple[str, ...] = ()
    link: str | None = None
    link_is_guid: bool = False
    """Whether the link is only a relative GUID, which says nothing more about identity."""
    image: str | None = None
    audio: str | None = None
    duration: int | None = None
    """Seconds of audio or video."""
    enclosures: tuple[Enclosure, ...] = ()
    links: tuple[Link, ...] = ()
    published: int | None = None
    updated: int | None = None
    latitude: float | None = None
    longitude: float | None = None
    price: float | None = None
    currency: str | None = None
    """The ISO 4217 code, where the text settles it."""
    alert: Alert | None = None
    message: Message | None = None
    shapes: tuple[Shape, ...] = ()
    fields: Fields = ()
    is_outdated: bool = False
    """Whether an earlier release has read it, so that the same entry may now give other values."""

    @property
    def date(self) -> int | None:
        """The time by which the item is sorted and aged."""
        return self.updated if self.published is None else self.published

    @property
    def known_title(self) -> str:
        """The title by which the item is known again, however a release words it."""
        return self.title if self.literal_title is None else self.literal_title

    def field(self, name: str) -> tuple[str, ...]:
        """The values of a name in `fields`."""
        value = next((value for known, value in self.fields if known == name), ())
        return (value,) if isinstance(value, str) else value


@dataclass(frozen=True, slots=True)
class Entry:
    """One position in a document.

    `digest` is 64 bits, never 0, and stands for everything that the item is read from.
    `item` is None where the reader was told that it knows this digest already.
    """

    digest: int
    item: Item | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    """A feed as one answer shows it, with the entries in the feed's order."""

    title: str = ""
    link: str | None = None
    image: str | None = None
    """The feed's cover or logo."""
    entries: Sequence[Entry]
    complete: bool = True
    """False if the document was cut off, so that more items may follow."""
    moved_to: str | None = None
    """The address that the feed names as its new one."""
    declares_alerts: bool = False
    """Whether it declares the namespace of CAP or GDACS."""

    @property
    def items(self) -> dict[int, Item]:
        """The items that were read, by the digests of their entries."""
        return {entry.digest: entry.item for entry in self.entries if entry.item}
