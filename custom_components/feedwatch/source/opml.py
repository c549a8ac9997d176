"""Lists of feeds in OPML, as other readers export and import them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import listparser
from lxml import etree

from .encoding import to_utf8
from .errors import FeedError
from .item import MAX_CATEGORIES, MAX_CATEGORY, MAX_TITLE
from .limits import MAX_DEPTH
from .mend import mend
from .text import one_line

MAX_MIB = 5

_ROOT = re.compile(rb"<opml[\s>]", re.IGNORECASE)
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
    try:
        data = to_utf8(data, content_type)
    except ValueError:
        raise FeedError("not_opml") from None
    if not (root := _ROOT.search(data)):
        raise FeedError("not_opml")
    # listparser reads with an HTML parser, which would take `&copy=1` in an address for an entity.
    data, complete = mend(data[root.start() :])
    if not complete:
        raise FeedError("not_opml")
    _check_depth(data)
    # Bytes, because it would download a string that looks like an address.
    feeds = listparser.parse(b"\xef\xbb\xbf" + data)["feeds"]
    return [
        Outline(feed["url"], one_line(feed["title"], MAX_TITLE), _folders(feed["categories"]))
        for feed in feeds
    ]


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


def _check_depth(data: bytes) -> None:
    """Every feed gets a copy of its folders, so their depth multiplies the memory."""
    depth = 0
    for tag in re.finditer(rb"<(/?)[^<>]*?(/?)>", data):
        depth += -1 if tag[1] else not tag[2]
        if depth > MAX_DEPTH:
            raise FeedError("too_deep", limit=MAX_DEPTH)


def _folders(paths: list[list[str]]) -> tuple[str, ...]:
    names = (one_line(name, MAX_CATEGORY) for path in paths[:MAX_CATEGORIES] for name in path)
    return tuple(dict.fromkeys(filter(None, names)))[:MAX_CATEGORIES]
