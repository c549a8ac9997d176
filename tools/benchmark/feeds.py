"""Any RSS or Atom document as a feed that goes on publishing."""

import re
from contextlib import suppress
from copy import copy
from datetime import UTC, datetime
from email.utils import format_datetime
from enum import Enum
from pathlib import Path
from typing import Any
from uuid import uuid4

from lxml import etree

from ..harness import Document

# Feedwatch starts a poll a second and a host's requests 5 s apart, so five would just do.
HOSTS = 10
_XML_FEED = re.compile(rb"<(?:rss|feed|rdf:RDF)\b")


class Behaviour(Enum):
    """How a feed answers each request."""

    NEW_ITEM = "with one new item"
    SAME_BODY = "with the same body, no validators"
    NOT_MODIFIED = "answered 304"

    @property
    def label(self) -> str:
        """Its name in paths."""
        return self.name.lower().replace("_", "-")


class RollingFeed:
    """Keeps its size: to publish, it rewrites its last item and moves that to the top."""

    def __init__(self, body: bytes) -> None:
        self.behaviour = Behaviour.NOT_MODIFIED
        self.body = _serialise(_parse(body))

    def document(self) -> Document:
        """Return the answer to a request."""
        if self.behaviour is Behaviour.NEW_ITEM:
            self.publish()
        etag = self.behaviour is not Behaviour.SAME_BODY
        return Document(self.body, "application/xml", etag=etag)

    def publish(self) -> None:
        """Replace the last item by a new first one."""
        root = _parse(self.body)
        items = _items(root)
        _renew(items[-1])
        if len(items) > 1:
            items[0].addprevious(items[-1])
        self.body = _serialise(root)


def xml_documents(folder: Path) -> list[bytes]:
    """Return the files of a folder that look like RSS or Atom, by name."""
    bodies = (path.read_bytes() for path in sorted(folder.iterdir()) if path.is_file())
    return [body for body in bodies if _XML_FEED.search(body, 0, 5000)]


def well_formed(documents: list[bytes]) -> list[RollingFeed]:
    """Return those that are well-formed and have items."""
    feeds = []
    for body in documents:
        with suppress(etree.XMLSyntaxError):
            if _items(_parse(body)):
                feeds.append(RollingFeed(body))
    return feeds


def spread(feeds: list[RollingFeed], count: int) -> list[RollingFeed]:
    """Return copies of `count` feeds, evenly spread over the list."""
    return [copy(feeds[number * len(feeds) // count]) for number in range(count)]


def _parse(body: bytes) -> Any:
    return etree.fromstring(body, etree.XMLParser(strip_cdata=False, resolve_entities=False))


def _serialise(root: Any) -> bytes:
    return bytes(etree.tostring(root.getroottree(), encoding="UTF-8", xml_declaration=True))


def _items(root: Any) -> list[Any]:
    return [*root.iterfind("{*}channel/{*}item"), *root.iterchildren("{*}item", "{*}entry")]


def _renew(item: Any) -> None:
    token, now = uuid4().hex, datetime.now(UTC).replace(microsecond=0)
    address = f"https://example.org/articles/{token}"
    texts = {
        "title": f"Story {token}",
        "pubDate": format_datetime(now),
        **dict.fromkeys(("guid", "id", "link"), address),
        **dict.fromkeys(("published", "updated", "date", "issued", "modified"), now.isoformat()),
    }
    for name in item.keys():  # noqa: SIM118 - an element iterates over its children
        if name.endswith("}about"):
            item.set(name, address)
    for child in item.iterchildren(etree.Element):
        name = etree.QName(child).localname
        if name == "link" and child.get("href"):
            child.set("href", f"{address}/{child.get('rel', '')}")
        elif name in texts:
            child.text = texts[name]
