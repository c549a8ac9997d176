"""A web page as a tree, within limits that keep the work in line with its size."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from lxml import etree, html
from lxml.html import HtmlElement

from ..address import absolute, without_secrets
from ..encoding import Encoded
from ..errors import FeedError
from ..http.fetch import MAX_PAGE_MIB
from ..limits import MAX_DEPTH
from ..text import CONTROLS

MAX_ELEMENTS = 100_000
MAX_ATTRIBUTES = 500

_OF_THE_HEAD = ("base", "link", "meta", "noscript", "title")
# Servers that do not know a file's type call it text or bytes, so those may be pages too.
_PAGE_TYPE = re.compile(r"$|text/|application/(?:xhtml\+xml|xml|octet-stream)$")
# lxml reads these, but refuses to move a text that holds one.
_NOT_XML = re.compile(
    rb"&#(?:0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d)"
    rb"|x0*(?:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-f]));?|\xef\xbf[\xbe\xbf]",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class WebPage:
    """A page that was read. Relative addresses start from `base`."""

    root: HtmlElement
    url: str = field(repr=False)
    base: str
    has_scripts: bool


def parse_page(body: bytes, content_type: str, url: str, encoding: str | None = None) -> WebPage:
    """Read a page, without its comments, scripts and styles. Blocks. Raises FeedError."""
    media_type = content_type.partition(";")[0].strip().lower()
    if body.startswith(b"%PDF-"):
        raise FeedError("not_a_page", type="application/pdf")
    if not _PAGE_TYPE.match(media_type):
        raise FeedError("not_a_page", type=media_type[:100])
    if len(body) > MAX_PAGE_MIB * 2**20:
        raise FeedError("page_too_large", limit=MAX_PAGE_MIB)
    markup = Encoded.of(body, content_type, encoding).text().encode()
    markup = b"<html>" + _NOT_XML.sub(b"", markup.translate(None, CONTROLS))
    etree.fromstring(markup, etree.HTMLParser(target=_Limits(), encoding="utf-8"))
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    # lxml.html's own parser chooses a class in Python each time that an element is touched.
    parser.set_element_class_lookup(etree.ElementDefaultClassLookup(element=HtmlElement))
    root = etree.fromstring(markup, parser)
    has_scripts = root.find(".//script") is not None
    etree.strip_elements(root, "script", "style", "template", "svg", with_tail=False)
    _close_head(root)
    _add_table_bodies(root)
    # A token in the query must not be copied into a relative link.
    base = without_secrets(url)
    base = absolute(root.xpath("string(//base/@href)"), base) or base
    return WebPage(root, url, base, has_scripts)


def too_complex() -> FeedError:
    """Return the refusal of a page that would take too long."""
    return FeedError(
        "page_too_complex", elements=MAX_ELEMENTS, depth=MAX_DEPTH, attributes=MAX_ATTRIBUTES
    )


def words_of(element: HtmlElement) -> str:
    """Return the text in an element on one line, to measure or to search it."""
    return " ".join(element.text_content().split())


def texts_of(root: HtmlElement) -> Iterator[tuple[HtmlElement, str, str]]:
    """Yield each text with its element, and whether it is that one's `text` or its `tail`."""
    for event, element in etree.iterwalk(root, events=("start", "end")):
        side = "text" if event == "start" else "tail"
        if (text := getattr(element, side)) and not text.isspace():
            yield element, side, text


def remove(root: HtmlElement, elements: Iterable[HtmlElement]) -> None:
    """Take elements out, but not the text after them. One at a time would copy that each time."""
    for element in list(elements):
        element.tag = "removed"
    etree.strip_elements(root, "removed", with_tail=False)


def markup_of(element: HtmlElement) -> str:
    """Return an element as HTML."""
    markup: str = html.tostring(element, encoding="unicode", with_tail=False)
    return markup


def _close_head(root: HtmlElement) -> None:
    """If a page leaves out `<body>`, libxml2 puts the newer elements that start it in the head."""
    if strays := [element for element in root.findall("head/*") if element.tag not in _OF_THE_HEAD]:
        if (body := root.find("body")) is None:
            body = etree.SubElement(root, "body")
        body[:0] = strays


def _add_table_bodies(root: HtmlElement) -> None:
    """Browsers do, so a selector that is copied from one names them."""
    for table in root.xpath("//table[tr]"):
        rows, body = table.findall("tr"), table.makeelement("tbody")
        rows[0].addprevious(body)
        body.extend(rows)


class _Limits:
    """A parser's target that refuses a page before a tree is built of it."""

    def __init__(self) -> None:
        self._depth = self._elements = 0

    def start(self, _tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        self._elements += 1
        if (
            self._depth >= MAX_DEPTH
            or self._elements > MAX_ELEMENTS
            or len(attributes) > MAX_ATTRIBUTES
        ):
            raise too_complex()

    def end(self, _tag: str) -> None:
        self._depth -= 1

    def close(self) -> None:
        """Finish. lxml requires this method."""
