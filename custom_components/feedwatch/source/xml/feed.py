"""RSS 0.9x, 1.0 and 2.0, and Atom 0.3 and 1.0."""

import re
from collections.abc import Collection
from datetime import tzinfo
from functools import lru_cache
from html import escape

from ...core.digest import digest
from ...core.models import Document, Entry
from ..address import absolute
from ..encoding import Encoded
from ..errors import FeedError
from ..item import MAX_TITLE
from ..limits import Steps
from ..text import one_line
from .elements import Element, children, parse_xml
from .excerpt import excerpt, parts_of
from .item import Inherited, authors_of, cover_of, link_of, parse, read_item, title_of
from .split import Layout, source_of, split

_ABOUT_THE_FEED = ("title", "dc:title", "link", "author", "itunes:author", "itunes:image")
_MAX_NAMESPACES = 64
_USUAL_HEAD = 2048
_TAG = re.compile(rb"[<>\s]")


def read_xml(
    encoded: Encoded, url: str, known: Collection[int], time_zone: tzinfo
) -> Steps[Document]:
    """Read a feed. Only the items whose digests are not `known` are decoded and parsed."""
    layout = yield from split(encoded.data)
    root = parse_xml(encoded.to_utf8(source_of(layout.head, encoded.data)))
    channel = next((child for name, child in children(root) if name == "channel"), root)
    if layout.kind == "rdf" and channel is root and not layout.items:
        raise FeedError("not_a_feed")
    # A channel without an end tag is left empty, with its elements beside it.
    parts = parts_of(channel if len(channel) else root)
    atom = layout.kind == "feed"
    stated = absolute(channel.base, url)
    about = {name: parts[name] for name in _ABOUT_THE_FEED if name in parts}
    xml = excerpt(about, stated or url, atom=atom)
    read_head = _read_usual_head if len(xml) <= _USUAL_HEAD else _read_head
    title, link, inherited = read_head(xml, stated, url, atom=atom)
    return Document(
        title=title,
        link=link,
        entries=(
            yield from _entries(encoded, layout, _namespaces(channel), inherited, known, time_zone)
        ),
        complete=layout.complete,
    )


def _read_head(
    xml: bytes, stated_base: str | None, url: str, *, atom: bool
) -> tuple[str, str | None, Inherited]:
    """Return a feed's title, its web page, and what its items take from it."""
    head = parse(xml)
    link = link_of(head, stated_base or url)
    # RSS names no base. Its relative links point into the site, wherever the feed is hosted.
    base = stated_base or (None if atom else link) or url
    title = one_line(title_of(head, atom=atom), MAX_TITLE)
    return title, link, Inherited(base, authors_of(head), cover_of(head))


# A head seldom changes, and reading it would be a fifth of the work on a feed with one new item.
_read_usual_head = lru_cache(maxsize=1024)(_read_head)


def _entries(
    encoded: Encoded,
    layout: Layout,
    namespaces: str,
    inherited: Inherited,
    known: Collection[int],
    time_zone: tzinfo,
) -> Steps[tuple[Entry, ...]]:
    entries = []
    context = digest(
        repr((encoded.served, encoded.declared, namespaces, inherited, str(time_zone)))
    ).to_bytes(8)
    # An item is parsed as deep as it lay, so that the limit on nesting is the document's.
    depth = 2 if layout.kind == "rss" else 1
    opening = f"<_{namespaces}>{'<_>' * (depth - 1)}".encode()
    for part in layout.items:
        yield
        source = source_of(part, encoded.data)
        entry_digest = digest(context + source)
        if entry_digest in known:
            entries.append(Entry(entry_digest, None))
            continue
        xml = encoded.to_utf8(source)
        if not xml.lower().endswith(end := b"</%s>" % _TAG.split(xml, 2)[1].lower()):
            xml += end
        parent = parse_xml(opening + xml + b"</_>" * depth)
        element = parent.find("/".join("*" * depth))
        if element is not None and (item := read_item(element, inherited, time_zone)):
            entries.append(Entry(entry_digest, item))
    return tuple(entries)


def _namespaces(channel: Element) -> str:
    """Return the declarations in force, for an item that is parsed on its own."""
    return "".join(
        f' xmlns{f":{prefix}" if prefix else ""}="{escape(uri[:200])}"'
        for prefix, uri in list(channel.nsmap.items())[:_MAX_NAMESPACES]
        if len(prefix or "") < 100
    )
