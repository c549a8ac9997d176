"""Lists of feeds in OPML, as other readers export and import them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lxml import etree

from .encoding import Encoded
from .errors import FeedError
from .item import MAX_CATEGORIES, MAX_CATEGORY, MAX_TITLE
from .limits import finished
from .text import one_line
from .xml.elements import Element, attributes_of, name_of, parse_xml

MAX_MIB = 5

# Freeing more holds the GIL too long. A thousand feeds need about 6,000.
_MAX_ATTRIBUTES = 200_000
_START = re.compile(rb"<opml[\s>]", re.IGNORECASE)
_END = re.compile(rb"</(?:opml|body)\s*>", re.IGNORECASE)
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Outline:
    """A feed in a list. `folders` are the names of all folders that it is in, outermost first."""

    url: str
    name: str
    folders: tuple[str, ...] = ()


def read_opml(data: bytes | str) -> list[Outline]:
    """Return the feeds of a list, each address once. Blocks, and raises only FeedError."""
    content_type = ""
    if isinstance(data, str):
        # Text has been decoded already, whatever its declaration says.
        data, content_type = data.encode(errors="replace"), "text/xml; charset=utf-8"
    if len(data) > MAX_MIB * 2**20:
        raise FeedError("opml_too_large", limit=MAX_MIB)
    data = b"".join(Encoded.of(data, content_type).pieces())
    # Half a list is refused, because the feeds that it lacks would not be missed.
    if not (start := _START.search(data)) or not _END.search(data, start.end()):
        raise FeedError("not_opml")
    if data.count(b"=") > _MAX_ATTRIBUTES:
        raise FeedError("not_opml")
    feeds: dict[str, Outline] = {}
    for outline in _outlines(finished(parse_xml(data[start.start() :])), ()):
        first = feeds.get(outline.url, outline)
        folders = tuple(dict.fromkeys(first.folders + outline.folders))[:MAX_CATEGORIES]
        feeds[outline.url] = Outline(outline.url, first.name or outline.name, folders)
    return list(feeds.values())


def write_opml(outlines: Iterable[Outline]) -> str:
    """Return an OPML 2.0 document. A feed is listed in each of its folders."""
    root = etree.Element("opml", version="2.0")
    etree.SubElement(etree.SubElement(root, "head"), "title").text = "Feedwatch"
    parents = {"": etree.SubElement(root, "body")}
    for outline in outlines:
        url, name = _NOT_XML.sub("", outline.url), _NOT_XML.sub("", outline.name)
        for folder in dict.fromkeys(_NOT_XML.sub("", f) for f in outline.folders or ("",)):
            if folder not in parents:
                parents[folder] = etree.SubElement(
                    parents[""], "outline", text=folder, title=folder
                )
            etree.SubElement(
                parents[folder], "outline", type="rss", text=name, title=name, xmlUrl=url
            )
    xml: bytes = etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
    return xml.decode()


def _outlines(parent: Element, folders: tuple[str, ...]) -> Iterator[Outline]:
    for element in parent.iterchildren("*"):
        given = attributes_of(element) if name_of(element) == "outline" else {}
        name = one_line(given.get("text", ""), MAX_TITLE) or one_line(
            given.get("title", ""), MAX_TITLE
        )
        is_feed = given.get("type", "").lower() in ("rss", "atom")
        if url := (given.get("xmlurl") or (given.get("url") if is_feed else None) or "").strip():
            # OPML 2.0 can also name folders as paths: "/News/Local,/Sport".
            paths = re.split("[,/]", given.get("category", "")[:1000])
            yield Outline(url, name, _with(folders, paths))
        yield from _outlines(element, folders if url or is_feed else _with(folders, [name]))


def _with(folders: tuple[str, ...], names: list[str]) -> tuple[str, ...]:
    more = (one_line(name, MAX_CATEGORY) for name in names if name)
    return (*folders, *filter(None, more))[:MAX_CATEGORIES]
