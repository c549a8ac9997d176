"""XML as elements with one name each, whatever prefix and letter case a feed gives them."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice

from lxml import etree

from ..address import absolute
from ..errors import FeedError
from ..limits import MAX_DEPTH
from .mend import mend

type Element = etree._Element

MAX_CHILDREN = 20_000
_MAX_ATTRIBUTES = 10_000
_parser = partial(etree.XMLParser, remove_comments=True, remove_pis=True, collect_ids=False)
_STRICT = _parser()
_all_text = partial(etree.tostring, method="text", encoding=str, with_tail=False)
# Addresses without scheme, in lower case. Any other namespace goes by the feed's own prefix.
_PREFIXES = {
    **dict.fromkeys(("www.w3.org/2005/atom", "purl.org/atom/ns#", "purl.org/rss/1.0"), ""),
    **dict.fromkeys(("backend.userland.com/rss", "backend.userland.com/rss2"), ""),
    **dict.fromkeys(("blogs.law.harvard.edu/tech/rss", "my.netscape.com/rdf/simple/0.9"), ""),
    **{f"purl.org/rss/1.0/modules/{name}": name for name in ("content", "slash")},
    **{f"urn:oasis:names:tc:emergency:cap:1.{minor}": "cap" for minor in (1, 2)},
    "www.incident.com/cap/1.0": "cap",
    "purl.org/dc/elements/1.1": "dc",
    "purl.org/dc/terms": "dcterms",
    "podlove.org/simple-chapters": "psc",
    "rssnamespace.org/feedburner/ext/1.0": "feedburner",
    "search.yahoo.com/mrss": "media",
    "wellformedweb.org/commentapi": "wfw",
    "www.georss.org/georss": "georss",
    "www.itunes.com/dtds/podcast-1.0.dtd": "itunes",
    "www.opengis.net/gml": "gml",
    "www.w3.org/1999/02/22-rdf-syntax-ns#": "rdf",
    "www.w3.org/1999/xhtml": "xhtml",
    "www.w3.org/2003/01/geo/wgs84_pos#": "geo",
    "www.youtube.com/xml/schemas/2015": "yt",
}


def parse_xml(xml: bytes) -> Element:
    """Parse UTF-8, well-formed or not. It starts with its root, so it can declare no entity."""
    try:
        return etree.fromstring(xml, _STRICT)
    except etree.XMLSyntaxError:
        pass
    # Recovery lets the faults pass that mending leaves, which are those of namespaces.
    parser = _parser(recover=True)
    root = etree.fromstring(mend(xml).encode(), parser)
    if fatal := parser.error_log.filter_from_fatals():
        if "depth" in fatal[0].message:
            raise FeedError("too_deep", limit=MAX_DEPTH)
        raise FeedError("broken_feed")
    return root


def name_of(element: Element) -> str:
    """Return `title` for an element of RSS or Atom, and `cap:severity` for an extension."""
    return _name(element.tag, element.prefix)


@lru_cache(maxsize=256)
def _name(tag: str, own_prefix: str | None) -> str:
    uri, _, local = tag.lower().lstrip("{").rpartition("}")
    prefix = _PREFIXES.get(uri.rstrip("/").removeprefix("http://"), own_prefix)
    # A prefix that was never declared is part of the tag.
    return f"{prefix.lower()}:{local}" if prefix else local.removeprefix("atom:")


def children(element: Element) -> Iterator[tuple[str, Element]]:
    """Yield the child elements with their names."""
    for child in islice(element.iterchildren(etree.Element), MAX_CHILDREN):
        yield name_of(child), child


def attributes_of(element: Element, most: int = 20) -> dict[str, str]:
    """Return the first attributes by their local names in lower case."""
    # Asking lxml for all values at once takes quadratic time, and all names hold the GIL.
    keys = element.keys()[:most] if len(element.attrib) <= _MAX_ATTRIBUTES else []
    return {key.rpartition("}")[2].rpartition(":")[2].lower(): element.get(key, "") for key in keys}


def base_of(element: Element, outer: str) -> str:
    """Return the address that relative ones in an element start from."""
    return absolute(element.get("{http://www.w3.org/XML/1998/namespace}base"), outer) or outer


def text_of(element: Element) -> str:
    """Return all the text in an element."""
    return (_all_text(element) if len(element) else element.text or "").strip()
