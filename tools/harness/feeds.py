"""An RSS feed that a test or the demo publishes into."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import format_datetime
from uuid import uuid4
from xml.etree.ElementTree import Element, SubElement, tostring

from .server import Document


@dataclass(frozen=True)
class Item:
    """An item. `summary` is HTML, as in real feeds; `image` and `audio` are addresses."""

    title: str
    summary: str = ""
    link: str | None = None
    image: str | None = None
    audio: str | None = None
    published: datetime = field(default_factory=lambda: datetime.now(UTC))
    guid: str = field(default_factory=lambda: str(uuid4()))


@dataclass
class Feed:
    """Pass `document` to `FeedServer.serve`, and what is published shows at the next request."""

    title: str
    items: list[Item] = field(default_factory=list)
    etag: bool = True

    def publish(self, item: Item) -> None:
        """Put an item at the top."""
        self.items = [item, *self.items]

    def document(self) -> Document:
        """Render the feed as it is now."""
        root = Element("rss", version="2.0")
        channel = SubElement(root, "channel")
        SubElement(channel, "title").text = self.title
        channel.extend(_element(item) for item in self.items)
        return Document(tostring(root, "utf-8", xml_declaration=True), etag=self.etag)


def _element(item: Item) -> Element:
    element = Element("item")
    SubElement(element, "guid", isPermaLink="false").text = item.guid
    SubElement(element, "title").text = item.title
    SubElement(element, "description").text = item.summary
    SubElement(element, "pubDate").text = format_datetime(item.published)
    if item.link:
        SubElement(element, "link").text = item.link
    for url, kind in ((item.image, "image/png"), (item.audio, "audio/mpeg")):
        if url:
            SubElement(element, "enclosure", url=url, type=kind, length="0")
    return element
