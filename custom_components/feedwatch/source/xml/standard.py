"""The elements that RSS and Atom share: texts, authors, categories, links and files."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from html import escape
from io import BytesIO
from itertools import islice

import feedparser
from lxml import etree

from ..address import absolute
from ..html.markup import Text, from_either, from_html, from_plain
from ..limits import MAX_MARKUP
from ..text import repaired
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
_CATEGORIES = ("category", "dc:subject", "media:category")
_LINKS = ("link", "enclosure", "enc:enclosure")
STANDARD = frozenset(_AUTHORS + _CATEGORIES + _LINKS).union(
    ("media:content", "media:thumbnail", "itunes:image"), *_TEXTS.values()
)

_RDF_LISTS = ("rdf:bag", "rdf:seq")
_IANA = "http://www.iana.org/assignments/relation/"
_MAX_EACH = 100
_MAX_SHORT = 4100
_MAX_AUTHOR = 200

type Parts = dict[str, list[Element]]
type Attributes = dict[str, str]


def parts_of(item: Element) -> Parts:
    """Return an item's elements by name, with those that Media RSS and RDF nest."""
    parts: Parts = {}
    for name, element in islice(_flattened(item), MAX_CHILDREN):
        if len(same := parts.setdefault(name, [])) < _MAX_EACH:
            same.append(element)
    return parts


def text_in(parts: Parts, role: str, base: str, *, atom: bool) -> Text:
    """Return the `title`, `summary` or `content`, from the best element that holds one."""
    name, found = _best(parts, _TEXTS[role])
    if not found:
        return Text()
    element, given = found[0], attributes_of(found[0])
    kind = given.get("type", "").lower() or _TEXTS[role][name]
    base = absolute(given.get("base"), base) or base
    if len(element) == 1 and "xhtml" in kind:
        base = base_of(element[0], base)
    value = _markup(element, escaped="xhtml" in kind) if len(element) else element.text or ""
    value = value.strip()[: _MAX_SHORT if role == "title" else MAX_MARKUP]
    kind = "html" if len(element) or "xhtml" in kind else kind
    return replace(_text(value, kind, given.get("mode", ""), atom=atom), base=base)


def authors_of(parts: Parts) -> tuple[str, ...]:
    """Return the authors' names, or their e-mail addresses where they have none."""
    # An entry that was copied from another feed may name its authors only in its `source`.
    authors = _best(parts, _AUTHORS)[1] or parts.get("source author", [])
    return tuple(filter(None, map(_author, authors)))


def categories_of(parts: Parts) -> list[str]:
    """Return the terms of Atom and the texts of RSS."""
    elements = (element for name in _CATEGORIES for element in parts.get(name, ()))
    terms = (term for tag in elements for term in (attributes_of(tag).get("term"), tag.text))
    return [repaired(term) for term in terms if term]


def links_of(parts: Parts) -> list[Attributes]:
    """Return the links and enclosures, each with its `url` and `rel`."""
    links = []
    for name in _LINKS:
        for link in files_of(parts, name):
            rel = link.get("rel", "alternate").lower().removeprefix(_IANA)
            links.append(link | {"rel": rel if name == "link" else "enclosure"})
    return links


def files_of(parts: Parts, name: str) -> list[Attributes]:
    """Return the attributes of the elements that point somewhere, each with its `url`."""
    files = []
    for element in parts.get(name, ()):
        given = {
            key: text for key, value in attributes_of(element).items() if (text := value.strip())
        }
        url = given.get("resource") or given.get("url") or given.get("href")
        # An address in the text is often escaped twice.
        url = url or repaired((element.text or "").strip()[:_MAX_SHORT]).replace("&amp;", "&")
        files.append(given | {"url": re.sub(r"^(https?://)/+", r"\1", url)})
    return files


def address_of(file: Attributes, base: str) -> str | None:
    """Return where a link or a file is."""
    return absolute(file["url"], absolute(file.get("base"), base) or base)


def page_among(links: list[Attributes], base: str) -> str | None:
    """Return the first link to a web page, or else to another form of the item."""
    pages = [link for link in links if link["rel"] == "alternate"]
    pages.sort(key=lambda link: "html" not in link.get("type", "html").lower())
    return next(filter(None, (address_of(link, base) for link in pages)), None)


def cover_of(parts: Parts) -> str:
    """Return the iTunes picture, as it was written."""
    covers = map(attributes_of, parts.get("itunes:image", ()))
    return next(filter(None, (cover.get("href") or cover.get("url") for cover in covers)), "")


def _flattened(element: Element) -> Iterator[tuple[str, Element]]:
    for name, child in children(element):
        is_list = name.startswith("dc:") and len(child) and name_of(child[0]) in _RDF_LISTS
        yield from ((name, member) for member in (child[0] if is_list else [child]))
        if name in ("media:group", "media:content"):
            yield from _flattened(child)
        elif name == "source":
            yield from ((f"source {inner}", part) for inner, part in children(child))


def _best(parts: Parts, names: Iterable[str]) -> tuple[str, list[Element]]:
    """Return the first name whose elements hold something, and those elements."""
    for name in names:
        if found := [part for part in parts.get(name, ()) if len(part) or text_of(part)]:
            return name, found
    return "", []


def _text(value: str, kind: str, mode: str, *, atom: bool) -> Text:
    """Read a text of a stated type. Only Atom says for certain that one is plain."""
    if kind in ("html", "text/html") and mode != "base64":
        return from_html(repaired(value))
    if kind == "text" and not mode and (atom or "<" not in value):
        return (from_plain if atom else from_either)(repaired(value))
    # feedparser knows the other forms: base64, media types, and HTML that claims to be plain.
    feed = etree.Element("feed" if atom else "rss")
    summary = etree.SubElement(etree.SubElement(feed, "item"), "summary", type=kind, mode=mode)
    summary.text = etree.CDATA(value)
    # Given plain bytes, it would first try them as the name of a file.
    xml = BytesIO(etree.tostring(feed, encoding="utf-8"))
    parsed = feedparser.parse(xml, sanitize_html=False, resolve_relative_uris=False)
    detail = parsed.entries[0].summary_detail
    if "html" in detail.type:
        return from_html(detail.value)
    if not detail.type.startswith("text/"):
        return Text()
    return (from_plain if atom else from_either)(detail.value)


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


def _author(element: Element) -> str:
    details = dict(islice(children(element), _MAX_EACH))
    texts = (text_of(details[tag]) for tag in ("name", "email") if tag in details)
    text = repaired((next(filter(None, texts), "") or text_of(element))[:_MAX_AUTHOR])
    name = re.fullmatch(r"\S+@\S+ \((.+)\)|(.+?) ?[(<]\S+@\S+[)>]", text)
    return name[1] or name[2] if name else text
