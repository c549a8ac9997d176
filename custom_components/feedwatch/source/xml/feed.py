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
from ..media import first_picture
from ..text import one_line
from .elements import Element, attributes_of, children, parse_xml
from .item import Inherited, authors_of, cover_of, link_of, read_item, title_of
from .split import Layout, source_of, split
from .standard import parse, parts_of, trim

_ABOUT_THE_FEED = ("title", "dc:title", "link", "author", "itunes:author", "itunes:image")
_LOGOS = ("image", "logo", "icon", "webfeeds:logo", "webfeeds:icon")
_MAX_NAMESPACES = 64
_TAG = re.compile(rb"[<>\s]")
_USUAL_HEAD = 2048
# A head seldom changes, and reading it would be a fifth of the work on a feed with one new item.
_parse_usual_head = lru_cache(maxsize=1024)(parse)


def read_xml(
    encoded: Encoded, url: str, known: Collection[int], time_zone: tzinfo
) -> Steps[Document]:
    """Read a feed. Only the items whose digests are not `known` are decoded and parsed."""
    layout = yield from split(encoded.data)
    root = yield from parse_xml(encoded.to_utf8(source_of(layout.head, encoded.data)))
    channel = next((child for name, child in children(root) if name == "channel"), root)
    if layout.kind == "rdf" and channel is root and not layout.items:
        raise FeedError("not_a_feed")
    # A channel without an end tag is left empty, with its elements beside it.
    parts = parts_of(channel if len(channel) else root)
    atom = layout.kind == "feed"
    stated = absolute(channel.base, url)
    logos = [_logo(each) for name in _LOGOS for each in parts.get(name, ())]
    about = {name: parts[name] for name in _ABOUT_THE_FEED if name in parts}
    xml = yield from trim(about, stated or url, atom=atom)
    head = _parse_usual_head(xml) if len(xml) <= _USUAL_HEAD else parse(xml)
    link = link_of(head, stated or url)
    # RSS names no base. Its relative links point into the site, wherever the feed is hosted.
    inherited = Inherited(
        stated or (None if atom else link) or url,
        bool(stated),
        link,
        authors_of(head),
        cover_of(head),
    )
    entries = yield from _entries(
        encoded, layout, _namespaces(channel), inherited, known, time_zone
    )
    return Document(
        title=one_line(title_of(head, atom=atom), MAX_TITLE),
        link=link,
        image=first_picture((inherited.cover, *logos), inherited.base),
        entries=entries,
        complete=layout.complete,
    )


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
        repr((encoded.claimed, encoded.chosen, namespaces, inherited, str(time_zone)))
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
        parent = yield from parse_xml(opening + xml + b"</_>" * depth)
        element = parent.find("/".join("*" * depth))
        if element is not None and (item := (yield from read_item(element, inherited, time_zone))):
            entries.append(Entry(entry_digest, item))
    return tuple(entries)


def _logo(element: Element) -> str | None:
    """Return the address as RSS 2.0, RSS 1.0 or Atom gives it."""
    return element.findtext("{*}url") or attributes_of(element).get("resource") or element.text


def _namespaces(channel: Element) -> str:
    """Return the declarations in force, for an item that is parsed on its own."""
    return "".join(
        f' xmlns{f":{prefix}" if prefix else ""}="{escape(uri[:200])}"'
        for prefix, uri in list(channel.nsmap.items())[:_MAX_NAMESPACES]
        if len(prefix or "") < 100
    )
