"""An XML feed cut into its items without parsing it, so that a known item costs only a digest."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import batched

from ..errors import FeedError
from ..limits import MAX_ITEMS, MAX_TAGS

_MAX_PROLOG = 256 * 1024
_LONGEST_MARK = 2048
_FIRST_BYTES = 2**22
_LAST_BYTES = 2**16
_NON_ASCII = bytes(range(0x80, 0x100))
_ROOT = re.compile(
    rb"<!--.*?(?:-->|\Z)|<(?P<page>html|head|body|!doctype\s+html"
    # Some site generators put HTML's doctype before everything that they write.
    rb"(?![^>]{0,999}+>(?:\s|<[?!][^>]{0,999}+>){0,999}+<(?:\w+:)?(?:rss|feed|rdf)\b))\b"
    rb"|<(?P<name>(?P<prefix>\w{1,20}:)?(?P<kind>rss|feed|rdf))(?=[\s>/])(?P<empty>[^<>]*/>)?",
    re.DOTALL | re.IGNORECASE,
)
_RSS_1 = re.compile(rb"""xmlns:([\w-]{1,20})\s?=\s?["']http://purl\.org/rss/1\.0/""")
_TAG = re.compile(
    rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|<(/?)([\w:.-]{1,99}+)([^<>]*+)(?<!/)>",
    re.DOTALL,
)
_FOREIGN = re.compile(
    rb"""\sxmlns\s?=\s?["'](?!["']|[^"']{0,99}(?:rss|atom|my\.netscape))""", re.IGNORECASE
)
_NEAR = 2**15
"""How far from an item the tags of an extension around it are looked for."""
_SECTION_ENDS = {b"<![CDATA[": b"]]>", b"<!--": b"-->"}


type Part = Sequence[int]
"""Start and end of each stretch of a document that belongs to one item, or to the feed itself."""


@dataclass(frozen=True, slots=True)
class Layout:
    """Where things are in a document. `kind` is `rss`, `rdf` or `feed`."""

    kind: str
    head: Part
    items: list[Part]
    complete: bool


def split(data: bytes) -> Layout:
    """Find the items of a feed, leaving out one that is cut off.

    What precedes the root belongs to no part: a server's warnings, and the DTD with its entities.
    """
    root = _root(data)
    if len(data) > MAX_TAGS and data.count(b"<") > MAX_TAGS:
        raise FeedError("broken_feed")
    items: list[Part] = []
    # An item within an item is one more item, since the outer one may only lack its end tag.
    # Each that is open has its name, its index and its edges so far. The first is the feed.
    head = [root.start()]
    owners = [(b"", -1, head)]
    complete = bool(root["empty"])
    previous = extension_end = root.end()
    for mark in _marks(data, root):
        if mark.start() < extension_end:
            continue
        name = (mark["item"] or b"").lower()
        owner, index, edges = owners[-1]
        if not name:
            complete = True
        elif mark["end"] and name == owner:
            items[index] = (*edges, mark.end())
            owners.pop()
            owners[-1][2].append(mark.end())
        elif not mark["end"] and not mark["empty"] and owner in (b"", name):
            if extension_end := _extension_end(data, previous, mark, in_item=bool(owner)):
                previous = extension_end
                continue
            edges.append(mark.start())
            owners.append((name, len(items), [mark.start()]))
            items.append(())
            complete = False
            if len(items) > MAX_ITEMS:
                raise FeedError("too_many_items", limit=MAX_ITEMS)
        previous = mark.end()
    owners[-1][2].append(len(data))
    for _, index, edges in owners[1:] if complete else ():
        items[index] = edges
    return Layout(root["kind"].lower().decode(), head, [item for item in items if item], complete)


def source_of(part: Part, data: bytes) -> bytes:
    """Return a part's XML. Of a huge one only the ends: it is nearly all text, between its ids."""
    source = b"".join(data[start:end] for start, end in batched(part, 2, strict=True))
    # Half a character at a cut would discredit the encoding.
    if len(source) > _FIRST_BYTES + _LAST_BYTES:
        source = source[:_FIRST_BYTES].rstrip(_NON_ASCII) + source[-_LAST_BYTES:].lstrip(_NON_ASCII)
    return source.rstrip(_NON_ASCII)


def _extension_end(data: bytes, previous: int, mark: re.Match[bytes], *, in_item: bool) -> int:
    """Return where the extension's element ends that an item's tag belongs to, or else 0."""
    start = max(previous, mark.start() - _NEAR)
    end = (
        data.find(b">", mark.start(), mark.start() + _LONGEST_MARK) + 1 if in_item else mark.start()
    )
    if not in_item and data.find(b"xmlns=", start, end) < 0:
        return 0
    still_open: dict[bytes, int] = {}
    for tag in _TAG.finditer(data, start, end):
        closing, name, attributes = tag.groups(b"")
        if closing:
            still_open.pop(name, None)
        elif _FOREIGN.search(attributes) or (
            in_item and b":" in name and tag.start() < mark.start()
        ):
            still_open[name] = tag.end()
    for name, after in list(still_open.items())[:3]:
        # Without an end tag of its own, it is only a faulty tag, and holds nothing.
        closed = data.find(b"</%s>" % name, after, after + 2 * _NEAR)
        if (
            closed > mark.start()
            and name.lower() != b"channel"
            and data.find(b"<%s" % name, after, closed) < 0
        ):
            return closed + len(name) + 3
    return 0


def _root(data: bytes) -> re.Match[bytes]:
    for match in _ROOT.finditer(data, 0, _MAX_PROLOG):
        if match["name"]:
            return match
        if match["page"]:
            break
    raise FeedError("not_a_feed")


def _marks(data: bytes, root: re.Match[bytes]) -> Iterator[re.Match[bytes]]:
    """Yield the tags of items and the root's end tag, passing over character data and comments."""
    root_end = rb"/(?i:%s)\s{0,99}>" % root["name"]
    prefix = root["prefix"] or b"atom:"
    if root["kind"].lower() == b"rdf":
        declared = _RSS_1.search(data, root.start(), root.start() + _MAX_PROLOG)
        prefix = declared[1] + b":" if declared else b"rss:"
    pattern = re.compile(
        rb"<(?:!\[CDATA\[|!--|%s|(?P<end>/)?(?P<item>(?i:(?:%s)?(?:item|entry)))"
        rb"(?:\s{0,99}>|(?P<empty>(?:\s[^<>]{0,999})?/>)|(?=\s)))" % (root_end, prefix)
    )
    ends, position = dict(_SECTION_ENDS), root.start()
    while mark := pattern.search(data, position):
        position = mark.end()
        if mark[0] not in _SECTION_ENDS:
            yield mark
        elif mark[0] in ends and (end := data.find(ends[mark[0]], position)) >= 0:
            position = end
        elif ends.pop(mark[0], None) and not re.search(root_end, data[-_LONGEST_MARK:]):
            # The document was cut off in this section. Otherwise its opening is just text.
            return
