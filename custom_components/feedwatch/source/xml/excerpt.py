"""The part of an item that feedparser is given: well-formed, bounded and in a known order.

feedparser is slow, several of its steps are quadratic, and of rival elements it keeps whichever
comes last. So it gets the best element of each kind, cut to size, and nothing that it would alter.
"""

import re
from collections.abc import Iterator
from html import escape

from lxml import etree

from ..address import absolute
from ..limits import MAX_MARKUP
from .elements import Element, attributes_of, base_of, children, text_of

_TITLES = ("title", "dc:title", "media:title", "itunes:title")
_SUMMARIES = (
    *("description", "summary", "itunes:summary", "media:description", "dc:description"),
    *("dcterms:abstract", "itunes:subtitle"),
)
_CONTENTS = ("content:encoded", "content", "xhtml:body", "body", "fullitem")
_AUTHORS = ("dc:creator", "author", "dc:author", "itunes:author")
_CATEGORIES = ("category", "dc:subject", "media:category")
_FILES = ("link", "enclosure", "enc:enclosure", "media:content", "media:thumbnail", "itunes:image")
GIVEN = frozenset((*_TITLES, *_SUMMARIES, *_CONTENTS, *_AUTHORS, *_CATEGORIES, *_FILES))

_PLAIN_BY_DEFAULT = ("summary", "itunes:summary", "itunes:subtitle", "media:description")
_ATTRIBUTES = ("href", "url", "rel", "type", "length", "filesize", "medium", "width", "term")
_MAX_EACH = 100
_MAX_SHORT = 4100
_MAX_AUTHOR = 200
_NAMESPACES = (
    'xmlns:media="http://search.yahoo.com/mrss/" '
    'xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"'
)
_RSS = f'<rss version="2.0" {_NAMESPACES}><channel><item>{{}}</item></channel></rss>'
_ATOM = f'<feed xmlns="http://www.w3.org/2005/Atom" {_NAMESPACES}><entry>{{}}</entry></feed>'

type Parts = dict[str, list[Element]]


def parts_of(item: Element) -> Parts:
    """Return an item's elements by name, with those that Media RSS nests."""
    parts: Parts = {}
    for name, element in _flattened(item):
        if len(same := parts.setdefault(name, [])) < _MAX_EACH:
            same.append(element)
    return parts


def excerpt(parts: Parts, base: str, *, atom: bool) -> bytes:
    """Return a feed of one item."""
    pieces = [
        *(_author(element) for _, element in _best(parts, _AUTHORS)),
        *(_copy("category", el, base) for name in _CATEGORIES for el in parts.get(name, ())),
        *(_copy(n.removeprefix("enc:"), el, base) for n in _FILES for el in parts.get(n, ())),
        # These come last, because feedparser lets their `xml:base` apply to all that follows.
        *(_construct("title", *best, base) for best in _best(parts, _TITLES)[:1]),
        *(_construct("summary", *best, base) for best in _best(parts, _SUMMARIES)[:1]),
        *(_construct("content", *best, base) for best in _best(parts, _CONTENTS)[:1]),
    ]
    return (_ATOM if atom else _RSS).format("".join(pieces)).encode()


def _flattened(element: Element) -> Iterator[tuple[str, Element]]:
    for name, child in children(element):
        yield name, child
        if name in ("media:group", "media:content"):
            yield from _flattened(child)


def _best(parts: Parts, names: tuple[str, ...]) -> list[tuple[str, Element]]:
    """Return the elements of the first name that holds something."""
    for name in names:
        if found := [(name, el) for el in parts.get(name, ()) if len(el) or text_of(el)]:
            return found
    return []


def _construct(tag: str, name: str, element: Element, base: str) -> str:
    """Write a title or a text, which Atom calls a text construct."""
    attributes = attributes_of(element)
    plain = tag == "title" or name == "content" or name in _PLAIN_BY_DEFAULT
    kind = attributes.get("type", "").lower() or ("text" if plain else "html")
    text = element.text or ""
    if len(element):
        kind, text = "html", _markup(element, escaped="xhtml" in kind)
    elif "xhtml" in kind:
        kind = "html"
    kept = {"type": kind[:100], "xml:base": base_of(element, base)}
    if attributes.get("mode") == "base64":
        kept["mode"] = "base64"
    text = text.strip()[: _MAX_SHORT if tag == "title" else MAX_MARKUP]
    # Escaped markup would reach feedparser in thousands of fragments, at a call each.
    return f"<{tag}{_spelled(kept)}><![CDATA[{text.replace(']]>', ']]]]><![CDATA[>')}]]></{tag}>"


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
            piece = f"<{tag}{_spelled(attributes_of(node))}>{text}"
        else:
            piece = f"</{tag}>{text}"
        pieces.append(piece)
        if (size := size + len(piece)) > MAX_MARKUP:
            break
    return "".join(pieces)


def _author(element: Element) -> str:
    details = dict(children(element))
    for tag in ("name", "email"):
        if tag in details and (text := text_of(details[tag])[:_MAX_AUTHOR]):
            return f"<author><{tag}>{escape(text)}</{tag}></author>"
    text = text_of(element)[:_MAX_AUTHOR]
    # feedparser's own pattern takes only four letters of a top-level domain.
    name = re.fullmatch(r"\S+@\S+ \((.+)\)|(.+?) ?[(<]\S+@\S+[)>]", text)
    return f"<author><name>{escape(name[1] or name[2] if name else text)}</name></author>"


def _copy(tag: str, element: Element, base: str) -> str:
    given = attributes_of(element)
    kept = {name: given[name] for name in _ATTRIBUTES if name in given}
    if "resource" in given:
        kept["url"] = given["resource"]
    if "base" in given:
        for name in kept.keys() & {"href", "url"}:
            kept[name] = absolute(kept[name], base_of(element, base)) or ""
    text = escape((element.text or "").strip()[:_MAX_SHORT])
    return f"<{tag}{_spelled(kept)}>{text}</{tag}>"


def _spelled(attributes: dict[str, str]) -> str:
    return "".join(f' {name}="{escape(value[:_MAX_SHORT])}"' for name, value in attributes.items())
