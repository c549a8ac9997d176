"""XML as elements with one name each, whatever prefix and letter case a feed gives them."""

from collections.abc import Iterator
from itertools import islice

from feedparser.mixin import _FeedParserMixin
from lxml import etree

from ..address import absolute
from ..errors import FeedError
from ..limits import MAX_DEPTH
from .mend import mend

type Element = etree._Element

_MAX_CHILDREN = 20_000
_MAX_ATTRIBUTES = 10_000
_PREFIXES: dict[str, str] = {
    uri.lower().rstrip("/"): prefix.lower() for uri, prefix in _FeedParserMixin.namespaces.items()
} | {
    "http://backend.userland.com/rss2": "",
    "http://www.youtube.com/xml/schemas/2015": "yt",
    "urn:oasis:names:tc:emergency:cap:1.1": "cap",
    "urn:oasis:names:tc:emergency:cap:1.2": "cap",
}


def parse_xml(xml: bytes) -> Element:
    """Parse UTF-8, well-formed or not. It starts with its root, so it can declare no entity."""
    try:
        return etree.fromstring(xml, _parser(recover=False))
    except etree.XMLSyntaxError:
        pass
    # Recovery lets the faults pass that mending leaves, which are those of namespaces.
    parser = _parser(recover=True)
    root = etree.fromstring(mend(xml.decode(errors="replace")).encode(), parser)
    if fatal := parser.error_log.filter_from_fatals():
        if "depth" in fatal[0].message:
            raise FeedError("too_deep", limit=MAX_DEPTH)
        raise FeedError("broken_feed")
    return root


def name_of(element: Element) -> str:
    """Return `title` for an element of RSS or Atom, and `cap:severity` for an extension."""
    uri, _, local = element.tag.lower().lstrip("{").rpartition("}")
    prefix = _PREFIXES.get(uri.rstrip("/"), element.prefix)
    # A prefix that was never declared is part of the tag.
    return f"{prefix.lower()}:{local}" if prefix else local.removeprefix("atom:")


def children(element: Element) -> Iterator[tuple[str, Element]]:
    """Yield the child elements with their names."""
    for child in islice(element.iterchildren(etree.Element), _MAX_CHILDREN):
        yield name_of(child), child


def attributes_of(element: Element) -> dict[str, str]:
    """Return the first attributes by their local names in lower case."""
    # Asking lxml for all values at once takes quadratic time, and all names hold the GIL.
    keys = element.keys()[:20] if len(element.attrib) <= _MAX_ATTRIBUTES else []
    return {key.rpartition("}")[2].rpartition(":")[2].lower(): element.get(key, "") for key in keys}


def base_of(element: Element, outer: str) -> str:
    """Return the address that relative ones in an element start from."""
    return absolute(element.get("{http://www.w3.org/XML/1998/namespace}base"), outer) or outer


def text_of(element: Element) -> str:
    """Return all the text in an element."""
    return ("".join(element.itertext()) if len(element) else element.text or "").strip()


def _parser(*, recover: bool) -> etree.XMLParser:
    return etree.XMLParser(
        recover=recover, remove_comments=True, remove_pis=True, collect_ids=False
    )
