"""An XML feed taken apart into its items, a piece at a time so that no whole tree is held."""

from dataclasses import dataclass, field

from lxml import etree

from .elements import Element, name_of
from .errors import FeedError
from .limits import MAX_DEPTH, MAX_ITEMS

_CHUNK = 64 * 1024
_ITEMS = ("item", "entry")
_TAGS = [f"{{*}}{tag}" for name in _ITEMS for tag in (name, name.title(), name.upper())]
# No real feed comes near these. Past them a few megabytes could fill the memory or hold the GIL:
# a tag or an attribute becomes a node, and every item repeats the namespaces in force.
_MAX_NODES = 500_000
_MAX_NAMESPACES = 128
_MAX_OUTPUT = 128 * 2**20


@dataclass(slots=True)
class _Collector:
    items: list[tuple[str, bytes]] = field(default_factory=list)
    nodes: int = 0
    namespaces: int = 0
    size: int = 0

    def handle(self, event: str, element: Element) -> None:
        if event != "end":
            self.namespaces += 1 if event == "start-ns" else -1
            if self.namespaces > _MAX_NAMESPACES:
                raise FeedError("broken_feed")
        elif name_of(element) in _ITEMS and next(element.iterancestors(*_TAGS), None) is None:
            self._take(element)

    def _take(self, element: Element) -> None:
        """Move an item out of the tree, and after it those that are wrongly nested in it."""
        base = element.getparent().base or ""
        source = etree.tostring(element, encoding="utf-8", with_tail=False)
        self.items.append((base, source))
        self.nodes -= _nodes(source)
        self.size += len(base) + len(source)
        if len(self.items) > MAX_ITEMS:
            raise FeedError("too_many_items", limit=MAX_ITEMS)
        if self.size > _MAX_OUTPUT:
            raise FeedError("broken_feed")
        for nested in element.iterchildren(*_TAGS):
            if name_of(nested) in _ITEMS:
                self._take(nested)
        element.clear(keep_tail=True)


def split(data: bytes, *, mended: bool = False) -> tuple[Element, list[tuple[str, bytes]]]:
    """Return the root with its items emptied, and the inherited `xml:base` and XML of each item.

    `data` is UTF-8 that starts with the root, so no entity can have been declared. Raises
    XMLSyntaxError if it is ill-formed. Once it is `mended`, faults in namespaces are let pass.
    """
    parser = etree.XMLPullParser(
        events=("end", "start-ns", "end-ns"),
        tag=_TAGS,
        encoding="utf-8",
        recover=mended,
        strip_cdata=False,
        collect_ids=False,
    )
    collector = _Collector()
    for start in range(0, len(data), _CHUNK):
        chunk = data[start : start + _CHUNK]
        collector.nodes = max(collector.nodes, 0) + _nodes(chunk)
        if collector.nodes > _MAX_NODES:
            raise FeedError("broken_feed")
        parser.feed(chunk)
        for event, element in parser.read_events():
            collector.handle(event, element)
    root = parser.close()
    if fatal := parser.feed_error_log.filter_from_fatals():
        if "depth" in fatal[0].message:
            raise FeedError("too_deep", limit=MAX_DEPTH)
        raise FeedError("broken_feed")
    return root, collector.items


def _nodes(xml: bytes) -> int:
    return xml.count(b"<") + xml.count(b"=")
