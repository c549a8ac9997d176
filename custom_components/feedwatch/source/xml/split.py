"""An XML feed cut into its items without parsing it, so that a known item costs only a digest."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import batched, count

from ..errors import FeedError
from ..limits import MAX_ITEMS, MAX_TAGS, Steps

_MAX_PROLOG = 256 * 1024
_WINDOW = 256 * 1024
"""Bytes searched at a time, because a search holds the GIL."""
_LONGEST_MARK = 2048
_FIRST_BYTES = 2**20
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
"""Start and end of each stretch of a document that belongs to one item, or to the feed itself.

As tuples of numbers, thousands of them do not bring on a full garbage collection.
"""


@dataclass(frozen=True, slots=True)
class Layout:
    """Where things are in a document. `kind` is `rss`, `rdf` or `feed`."""

    kind: str
    head: Part
    items: list[Part]
    complete: bool


def split(data: bytes) -> Steps[Layout]:
    """Find the items of a feed, leaving out one that is cut off.

    What precedes the root belongs to no part: a server's warnings, and the DTD with its entities.
    """
    root = _root(data)
    _refuse_flood(data)
    items: list[Part] = []
    # An item within an item is one more item, since the outer one may only lack its end tag.
    # Each that is open has its name, its index and its edges so far. The first is the feed.
    head = [root.start()]
    owners = [(b"", -1, head)]
    complete = bool(root["empty"])
    previous = extension_end = root.end()
    for mark in _marks(data, root):
        if mark is None:
            yield
            continue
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
    size = part[1] - part[0] if len(part) == 2 else sum(part[1::2]) - sum(part[::2])
    # Half a character at a cut would discredit the encoding.
    if size <= _FIRST_BYTES + _LAST_BYTES:
        whole = data[part[0] : part[1]] if len(part) == 2 else _between(0, size, part, data)
        return whole.rstrip(_NON_ASCII)
    first = _between(0, _FIRST_BYTES, part, data).rstrip(_NON_ASCII)
    return first + _between(size - _LAST_BYTES, size, part, data).strip(_NON_ASCII)


def _between(first: int, last: int, part: Part, data: bytes) -> bytes:
    """Return the bytes between two positions within a part."""
    pieces = []
    for start, end in batched(part, 2, strict=True):
        pieces.append(data[start + max(first, 0) : min(start + max(last, 0), end)])
        first, last = first - (end - start), last - (end - start)
    return b"".join(pieces)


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


def _find(data: bytes, end: bytes, start: int) -> int:
    """Do what `bytes.find` does, a window at a time."""
    while start < len(data):
        if (found := data.find(end, start, start + _WINDOW + len(end))) >= 0:
            return found
        start += _WINDOW
    return -1


def _refuse_flood(data: bytes) -> None:
    tags = (data.count(b"<", start, start + _WINDOW) for start in range(0, len(data), _WINDOW))
    if len(data) > MAX_TAGS and sum(tags) > MAX_TAGS:
        raise FeedError("broken_feed")


def _root(data: bytes) -> re.Match[bytes]:
    for match in _ROOT.finditer(data, 0, _MAX_PROLOG):
        if match["name"]:
            return match
        if match["page"]:
            break
    raise FeedError("not_a_feed")


def _marks(data: bytes, root: re.Match[bytes]) -> Iterator[re.Match[bytes] | None]:
    """Yield the tags of items and the root's end tag, and None for a pause.

    Character data and comments are passed over.
    """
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
    for turn in count(1):
        if position >= len(data):
            return
        if not turn % 16:
            yield None
        mark = pattern.search(data, position, position + _WINDOW + _LONGEST_MARK)
        if not mark or mark.start() > position + _WINDOW:
            position += _WINDOW
            continue
        position = mark.end()
        if mark[0] not in _SECTION_ENDS:
            yield mark
        elif mark[0] in ends and (end := _find(data, ends[mark[0]], position)) >= 0:
            position = end
        elif ends.pop(mark[0], None) and not re.search(root_end, data[-_LONGEST_MARK:]):
            # The document was cut off in this section. Otherwise its opening is just text.
            return
