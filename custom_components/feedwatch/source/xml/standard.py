"""The elements that feedparser reads. This is how it and lxml share the work.

lxml parses an item, and gives what feedparser gets wrong or drops: the id (which it resolves like a
link), dates (it guesses), coordinates, and extensions (it keeps the last of each name).

feedparser reads the item's own titles, texts, authors, categories, links and files. It knows their
dialects: types of text, base64, `xml:base`, and UTF-8 that was taken for Latin-1. But it is slow,
several of its steps are quadratic, and of rival elements it keeps whichever comes last. So it gets
the best element of each kind, cut to size.
"""

import re
from collections.abc import Iterator
from html import escape
from importlib.util import find_spec
from io import BytesIO
from itertools import islice
from typing import Any

import feedparser
from lxml import etree

from ..limits import MAX_MARKUP, Steps
from .elements import MAX_CHILDREN, Element, attributes_of, base_of, children, name_of, text_of

# The best first, each with the type of its text where it names none.
_TEXTS = {
    "title": dict.fromkeys(("title", "dc:title", "media:title", "itunes:title"), "text"),
    "summary": {"description": "html", "summary": "text", "itunes:summary": "text"}
    | {"media:description": "text", "dc:description": "html", "dcterms:abstract": "html"}
    | {"itunes:subtitle": "text"},
    "content": {"content:encoded": "html", "content": "text"}
    | dict.fromkeys(("xhtml:body", "body", "fullitem"), "html"),
}
_AUTHORS = ("dc:creator", "author", "dc:author", "itunes:author")
_MEDIA, _ITUNES = "http://search.yahoo.com/mrss/", "http://www.itunes.com/dtds/podcast-1.0.dtd"
_LISTS = {
    **dict.fromkeys(("category", "dc:subject", "media:category"), "category"),
    "link": "link",
    **dict.fromkeys(("enclosure", "enc:enclosure"), "enclosure"),
    "media:content": f"{{{_MEDIA}}}content",
    "media:thumbnail": f"{{{_MEDIA}}}thumbnail",
    "itunes:image": f"{{{_ITUNES}}}image",
}
STANDARD = frozenset(_LISTS).union(_AUTHORS, *_TEXTS.values())

_RDF_LISTS = ("rdf:bag", "rdf:seq")
_IANA = "http://www.iana.org/assignments/relation/"
_MAX_EACH = 100
_MAX_SHORT = 4100
_MAX_AUTHOR = 200
# Attributes that would change a namespace, or replace a link, are left out.
_NAME = re.compile(r"(?!xmlns$|uri$)[a-z]{1,20}")

type Parts = dict[str, list[Element]]
type Parsed = dict[str, Any]

# Without this, feedparser searches the disk for that optional module once for each item.
if not find_spec("drv_libxml2"):
    feedparser.api.PREFERRED_XML_PARSERS = []


def parts_of(item: Element) -> Parts:
    """Return an item's elements by name, with those that Media RSS and RDF nest."""
    parts: Parts = {}
    for name, element in islice(_flattened(item), MAX_CHILDREN):
        if len(same := parts.setdefault(name, [])) < _MAX_EACH:
            same.append(element)
    return parts


def trim(parts: Parts, base: str, *, atom: bool) -> Steps[bytes]:
    """Move an item's standard elements into a feed of their own, cut to size."""
    feed = etree.Element("feed" if atom else "rss", base=base)
    entry = etree.SubElement(feed, "item")
    # An entry that was copied from another feed may name its authors only in its `source`.
    for element in _best(parts, _AUTHORS)[1] or parts.get("source author", []):
        entry.append(_author(element))
    for name, tag in _LISTS.items():
        for element in parts.get(name, ()):
            entry.append(_listed(element, tag))
    for tag, kinds in _TEXTS.items():
        yield
        name, found = _best(parts, tuple(kinds))
        entry.extend(_text(element, tag, kinds[name], base) for element in found[:1])
    yield
    etree.cleanup_namespaces(feed)
    return bytes(etree.tostring(feed, encoding="utf-8"))


def parse(xml: bytes) -> Parsed:
    """Return what feedparser makes of a trimmed item."""
    # Given plain bytes, feedparser would first try them as the name of a file.
    feed = feedparser.parse(BytesIO(xml), sanitize_html=False, resolve_relative_uris=False)
    return dict(feed.entries[0])


def _flattened(element: Element) -> Iterator[tuple[str, Element]]:
    for name, child in children(element):
        is_list = name.startswith("dc:") and len(child) and name_of(child[0]) in _RDF_LISTS
        yield from ((name, member) for member in (child[0] if is_list else [child]))
        if name in ("media:group", "media:content"):
            yield from _flattened(child)
        elif name == "source":
            yield from ((f"source {inner}", each) for inner, each in children(child))


def _best(parts: Parts, names: tuple[str, ...]) -> tuple[str, list[Element]]:
    """Return the first name whose elements hold something, and those elements."""
    for name in names:
        if found := [el for el in parts.get(name, ()) if len(el) or text_of(el)]:
            return name, found
    return "", []


def _reset(element: Element, tag: str, attributes: dict[str, str], text: str) -> Element:
    element.clear()
    element.tag = tag
    for name, value in attributes.items():
        if _NAME.fullmatch(name):
            element.set(name, value[:_MAX_SHORT])
    # Escaped markup would reach feedparser in thousands of fragments, at a call each.
    element.text = etree.CDATA(text) if text else None
    return element


def _text(element: Element, tag: str, default: str, base: str) -> Element:
    """Prepare a title or a text, which Atom calls a text construct."""
    given = attributes_of(element)
    kind = given.get("type", "").lower() or default
    text = _markup(element, escaped="xhtml" in kind) if len(element) else element.text or ""
    if len(element) == 1 and "xhtml" in kind:
        given["base"] = base_of(element[0], base_of(element, base))
    given["type"] = "html" if len(element) or "xhtml" in kind else kind
    return _reset(element, tag, given, text.strip()[: _MAX_SHORT if tag == "title" else MAX_MARKUP])


def _markup(element: Element, *, escaped: bool) -> str:
    """Return XHTML, or HTML that a feed forgot to escape, as HTML."""
    pieces, size = [], 0
    for event, node in etree.iterwalk(element, events=("start", "end")):
        tag = node.tag.rpartition("}")[2].rpartition(":")[2]
        text = (node.text if event == "start" else node.tail) or ""
        text = escape(text[:MAX_MARKUP], False) if escaped else text[:MAX_MARKUP]
        if node is element:
            piece = text if event == "start" else ""
        elif event == "start":
            given = attributes_of(node).items()
            spelled = "".join(f' {name}="{escape(value[:_MAX_SHORT])}"' for name, value in given)
            piece = f"<{tag}{spelled}>{text}"
        else:
            piece = f"</{tag}>{text}"
        pieces.append(piece)
        if (size := size + len(piece)) > MAX_MARKUP:
            break
    return "".join(pieces)


def _author(element: Element) -> Element:
    details = dict(islice(children(element), _MAX_EACH))
    texts = (text_of(details[tag]) for tag in ("name", "email") if tag in details)
    text = (next(filter(None, texts), "") or text_of(element))[:_MAX_AUTHOR]
    # feedparser's own pattern takes only four letters of a top-level domain.
    name = re.fullmatch(r"\S+@\S+ \((.+)\)|(.+?) ?[(<]\S+@\S+[)>]", text)
    _reset(element, "author", {}, "")
    etree.SubElement(element, "name").text = name[1] or name[2] if name else text
    return element


def _listed(element: Element, tag: str) -> Element:
    """Prepare a category, a link or a file."""
    given = {name: value for name, value in attributes_of(element).items() if value.strip()}
    text = (element.text or "").strip()[:_MAX_SHORT]
    if "resource" in given:
        given["url"] = given["resource"]
    if "rel" in given:
        given["rel"] = given["rel"].strip().lower().removeprefix(_IANA)
    if given.get("rel") == "enclosure":
        # feedparser would call it a web page.
        given.setdefault("type", "")
    # feedparser overlooks an enclosure's text, and drops the semicolon of `&wap;start=20`.
    as_text = tag == "enclosure" or (tag == "link" and re.search(r"&(?!amp;)\w+;", text))
    if as_text and not given.keys() & {"href", "url"}:
        given["href"] = text.replace("&amp;", "&")
    return _reset(element, tag, given, text)
