"""RSS 0.9x, 1.0 and 2.0, and Atom 0.3 and 1.0."""

import re
from collections.abc import Collection
from dataclasses import replace

from lxml import etree

from ..core.digest import digest
from ..core.models import Document, Entry
from .address import absolute
from .elements import Element, name_of
from .errors import FeedError
from .excerpt import parts_of
from .item import MAX_TITLE
from .mend import mend
from .split import split
from .text import one_line
from .xml_item import Inherited, authors_of, cover_of, link_of, parse, read_item, title_of

_MAX_PROLOG = 256 * 1024
_ROOT = re.compile(
    rb"<!--.*?(?:-->|\Z)|<(?P<page>html|head|body|!doctype\s+html)\b"
    rb"|<(?:\w{1,20}:)?(?P<root>rss|feed|rdf)[\s>/]",
    re.DOTALL | re.IGNORECASE,
)
_ABOUT_THE_FEED = ("title", "dc:title", "link", "author", "itunes:author", "itunes:image")


def read_xml(data: bytes, url: str, known: Collection[int]) -> Document:
    """Read a feed from UTF-8. Only the items whose digests are not `known` are parsed."""
    data, kind = _from_root(data)
    complete = True
    try:
        root, sources = split(data)
    except etree.XMLSyntaxError:
        data, complete = mend(data)
        root, sources = split(data, mended=True)
    channel = next((child for child in root.iterchildren("*") if name_of(child) == "channel"), root)
    if kind == b"rdf" and channel is root and not sources:
        raise FeedError("not_a_feed")
    document, inherited = _read_head(channel, url, atom=kind == b"feed")
    return replace(document, entries=_entries(sources, inherited, known), complete=complete)


def _from_root(data: bytes) -> tuple[bytes, bytes]:
    """Drop what precedes the root: a server's warnings, and the DTD with all its entities."""
    for match in _ROOT.finditer(data, 0, _MAX_PROLOG):
        if match["root"]:
            return data[match.start() :], match["root"].lower()
        if match["page"]:
            break
    raise FeedError("not_a_feed")


def _read_head(channel: Element, url: str, *, atom: bool) -> tuple[Document, Inherited]:
    parts = parts_of(channel)
    head = parse({name: parts[name] for name in _ABOUT_THE_FEED if name in parts}, atom=atom)
    link = link_of(head, absolute(channel.base, url) or url)
    # RSS names no base. Its relative links point into the site, wherever the feed is hosted.
    base = url if atom or channel.base or not link else link
    return (
        Document(title=one_line(title_of(head, atom=atom), MAX_TITLE), link=link),
        Inherited(base, authors_of(head), cover_of(head)),
    )


def _entries(
    sources: list[tuple[str, bytes]], inherited: Inherited, known: Collection[int]
) -> tuple[Entry, ...]:
    parser = etree.XMLParser(recover=True, remove_comments=True, remove_pis=True, collect_ids=False)
    context = digest(repr(inherited)).to_bytes(8)
    entries = []
    for base, source in sources:
        entry_digest = digest(b"".join((context, base.encode(), source)))
        if entry_digest in known:
            entries.append(Entry(entry_digest, None))
            continue
        own = replace(inherited, base=absolute(base, inherited.base) or inherited.base)
        if item := read_item(etree.fromstring(source, parser), own):
            entries.append(Entry(entry_digest, item))
    return tuple(entries)
