"""RSS 0.9x, 1.0 and 2.0, and Atom 0.3 and 1.0."""

from collections.abc import Collection, Iterator
from html import escape

from ..core.digest import digest
from ..core.models import Document, Entry
from .address import absolute
from .elements import Element, children, parse_xml
from .encoding import Encoded
from .errors import FeedError
from .excerpt import parts_of
from .item import MAX_TITLE
from .split import Layout, split
from .text import one_line
from .xml_item import Inherited, authors_of, cover_of, link_of, parse, read_item, title_of

_ABOUT_THE_FEED = ("title", "dc:title", "link", "author", "itunes:author", "itunes:image")
_MAX_NAMESPACES = 64
_FIRST_BYTES = 2**20
_LAST_BYTES = 2**16
_NON_ASCII = bytes(range(0x80, 0x100))


def read_xml(encoded: Encoded, url: str, known: Collection[int]) -> Document:
    """Read a feed. Only the items whose digests are not `known` are decoded and parsed."""
    layout = split(encoded.data)
    root = parse_xml(encoded.to_utf8(_abridged(layout.head.source(encoded.data))))
    channel = next((child for name, child in children(root) if name == "channel"), root)
    if layout.kind == "rdf" and channel is root and not layout.items:
        raise FeedError("not_a_feed")
    # A channel without an end tag is left empty, with its elements beside it.
    parts = parts_of(channel if len(channel) else root)
    atom = layout.kind == "feed"
    stated = absolute(channel.base, url)
    about = {name: parts[name] for name in _ABOUT_THE_FEED if name in parts}
    head = parse(about, stated or url, atom=atom)
    link = link_of(head, stated or url)
    # RSS names no base. Its relative links point into the site, wherever the feed is hosted.
    base = stated or (None if atom else link) or url
    inherited = Inherited(base, authors_of(head), cover_of(head))
    return Document(
        title=one_line(title_of(head, atom=atom), MAX_TITLE),
        link=link,
        entries=tuple(_entries(encoded, layout, _namespaces(channel), inherited, known)),
        complete=layout.complete,
    )


def _entries(
    encoded: Encoded, layout: Layout, namespaces: str, inherited: Inherited, known: Collection[int]
) -> Iterator[Entry]:
    context = digest(repr((encoded.served, encoded.declared, namespaces, inherited))).to_bytes(8)
    # An item is parsed as deep as it lay, so that the limit on nesting is the document's.
    depth = 2 if layout.kind == "rss" else 1
    opening = f"<_{namespaces}>{'<_>' * (depth - 1)}".encode()
    for part in layout.items:
        source = part.source(encoded.data)
        entry_digest = digest(context + source)
        if entry_digest in known:
            yield Entry(entry_digest, None)
            continue
        xml = encoded.to_utf8(_abridged(source))
        if not xml.lower().endswith(end := b"</%s>" % part.name):
            xml += end
        parent = parse_xml(opening + xml + b"</_>" * depth)
        element = parent.find("/".join("*" * depth))
        if element is not None and (item := read_item(element, inherited)):
            yield Entry(entry_digest, item)


def _namespaces(channel: Element) -> str:
    """Return the declarations in force, for an item that is parsed on its own."""
    return "".join(
        f' xmlns{f":{prefix}" if prefix else ""}="{escape(uri[:200])}"'
        for prefix, uri in list(channel.nsmap.items())[:_MAX_NAMESPACES]
        if len(prefix or "") < 100
    )


def _abridged(source: bytes) -> bytes:
    """Bound the work on one part. A huge one is nearly all text, with its id before or after."""
    if len(source) <= _FIRST_BYTES + _LAST_BYTES:
        # Half a character at a cut would discredit the encoding.
        return source.rstrip(_NON_ASCII)
    return source[:_FIRST_BYTES].rstrip(_NON_ASCII) + source[-_LAST_BYTES:].strip(_NON_ASCII)
