"""Lists of feeds in OPML, as other readers export and import them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from lxml import etree

from .encoding import Encoded
from .errors import FeedError
from .item import MAX_CATEGORIES, MAX_CATEGORY, MAX_TITLE
from .opml_settings import LIST_SELECTOR, NAMESPACE, Carried, settings_in
from .text import one_line
from .xml.elements import Element, attributes_of, name_of, parse_xml

type Kind = Literal["feed", "comment", "list"]

MAX_MIB = 5

# A thousand feeds need about 6,000, and each episode that a podcast app lists a dozen.
_MAX_ATTRIBUTES = 500_000
_START = re.compile(rb"<opml[\s>]", re.IGNORECASE)
_END = re.compile(rb"</(?:opml|body)\s*>", re.IGNORECASE)
_MAX_OF_AN_OUTLINE = 128
_OUTLINE = re.compile(rb"(?=<outline\s)", re.IGNORECASE)
# Exporters leave quotes and HTML in values unescaped. A value ends at the quote that another
# attribute or the tag's end follows, and at the latest before the feed's address.
_VALUE = re.compile(
    rb"""=\s*+ (?P<quote>["']) (?P<text>(?:
        [^"'<\s]{1,4096}+
        | </?[a-z]\w*+ (?:\s++ (?!xmlurl) [\w-]++ (?:=(?:"[^"<>]*+"|'[^'<>]*+'|[^\s"'<>]++))?+)*+
          \s*+/?>
        | (?! \sxmlurl\s?=\s?\1 )
          (?! \1 (?: \s++[\w:.-]++\s*+= | [\w:.-]++=\1 | \s*+(?:/?>|-->|</body|\Z) ) ) .
    ){0,65536}+) (?P<end>\1|(?=\sxmlurl)|\Z)?""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_MAX_VALUE = 8192
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Outline:
    """A feed in a list. `folders` are the names of all folders that it is in, outermost first."""

    url: str
    name: str
    folders: tuple[str, ...] = ()
    kind: Kind = "feed"
    """What it is, if it has an address and is no subscription."""
    settings: Carried = field(default_factory=dict, hash=False)


def read_opml(data: bytes | str) -> list[Outline]:
    """Return every outline that has an address. Blocks, and raises only FeedError."""
    content_type = ""
    if isinstance(data, str):
        # Text has been decoded already, whatever its declaration says.
        data, content_type = data.encode(errors="replace"), "text/xml; charset=utf-8"
    if len(data) > MAX_MIB * 2**20:
        raise FeedError("opml_too_large", limit=MAX_MIB)
    data = Encoded.of(data, content_type).text().encode()
    # Half a list is refused, because the feeds that it lacks would not be missed.
    if not (start := _START.search(data)) or not _END.search(data, start.end()):
        raise FeedError("not_opml")
    if data.count(b"=") > _MAX_ATTRIBUTES:
        raise FeedError("not_opml")
    head, *outlines = _OUTLINE.split(data[start.start() :])
    root = parse_xml(b"".join((head, *map(_escaped, outlines))))
    return list(_outlines(root, (), is_comment=False))


def write_opml(outlines: Iterable[Outline]) -> str:
    """Return an OPML 2.0 document. A feed is listed in each of its folders."""
    root = etree.Element("opml", version="2.0", nsmap={"feedwatch": NAMESPACE})
    etree.SubElement(etree.SubElement(root, "head"), "title").text = "Feedwatch"
    parents = {"": etree.SubElement(root, "body")}
    for outline in outlines:
        url, name = _NOT_XML.sub("", outline.url), _NOT_XML.sub("", outline.name)
        given = {"type": "rss", "text": name, "title": name, "xmlUrl": url}
        if watched := outline.settings.get("listSelector"):
            given[LIST_SELECTOR] = _NOT_XML.sub("", watched["list_selector"])
        for folder in dict.fromkeys(_NOT_XML.sub("", label) for label in outline.folders or ("",)):
            if folder not in parents:
                parents[folder] = etree.SubElement(
                    parents[""], "outline", text=folder, title=folder
                )
            etree.SubElement(parents[folder], "outline", given)
    xml: bytes = etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
    return xml.decode()


def _escaped(outline: bytes) -> bytes:
    """Return a start tag, and what follows it up to the next, with its values whole."""
    pieces, position = [], 0
    for value in _VALUE.finditer(outline):
        if b">" in (name := outline[position : value.start()]):
            break
        if value["end"] is None:
            raise FeedError("not_opml")
        text = value["text"][:_MAX_VALUE].replace(b'"', b"&quot;").replace(b"<", b"&lt;")
        pieces.append(b'%s="%s" ' % (name, text))
        position = value.end()
    rest = outline[position:]
    is_closed = not pieces or b">" in rest.partition(b"<")[0]
    return b"".join((*pieces, b"" if is_closed else b"/>", rest))


def _outlines(parent: Element, folders: tuple[str, ...], *, is_comment: bool) -> Iterator[Outline]:
    for element in parent.iterchildren("*"):
        given = attributes_of(element, _MAX_OF_AN_OUTLINE) if name_of(element) == "outline" else {}
        name = one_line(given.get("text", ""), MAX_TITLE) or one_line(
            given.get("title", ""), MAX_TITLE
        )
        form = given.get("type", "").lower()
        if form == "podcast-episode":
            continue
        is_off = is_comment or given.get("iscomment", "").lower() == "true"
        # A web page leads to its feed, but a folder's page is no subscription.
        keys = ("xmlurl",) if len(element) and not form else ("xmlurl", "url", "htmlurl")
        if url := next(filter(None, (given.get(key, "").strip() for key in keys)), ""):
            # OPML 2.0 can also name folders as paths: "/News/Local,/Sport".
            paths = re.split("[,/]", given.get("category", "")[:1000])
            is_list = form == "include" or (form == "link" and url.lower().endswith(".opml"))
            kind: Kind = "comment" if is_off else "list" if is_list else "feed"
            written = {key: element.get(key) for key in element.keys()[:_MAX_OF_AN_OUTLINE]}
            # Overcast has no folders, and puts all podcasts in one outline called "feeds".
            labels = () if "overcastid" in given else _with(folders, paths)
            yield Outline(url, name, labels, kind, settings_in(written))
        inner = folders if url or form in ("rss", "atom") else _with(folders, [name])
        yield from _outlines(element, inner, is_comment=is_off)


def _with(folders: tuple[str, ...], names: list[str]) -> tuple[str, ...]:
    more = (one_line(name, MAX_CATEGORY) for name in names if name)
    return (*folders, *filter(None, more))[:MAX_CATEGORIES]
