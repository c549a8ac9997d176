"""From a row of a list to an item."""

import re
from dataclasses import replace

from lxml.html import HtmlElement

from ....core.digest import digest
from ....core.items.models import Item
from ...address import absolute
from ...dates import parse_date
from ...item import Draft, finish
from ...media import File, file_of
from ..markup import Text, from_html, from_plain
from ..pages import WebPage, markup_of, remove, texts_of, words_of
from .dates import DATE, DateReader
from .noise import remove_noise, without_noise
from .rows import link_of, parts_of, says_more, title_of

_FORMER_PRICE = re.compile(r"(?:old|was|former|strike|compare)[\w-]*price|price[\w-]*(?:old|was)")
_BACKGROUND = re.compile(r"""background[^;]*?url\(\s*["']?([^"')]+)""")
_PDF = re.compile(r"\.pdf\s*(?:$|[?#;&])", re.IGNORECASE)
_BYLINE = re.compile(r"(?:entry|post|article)[_-]+(?:meta|footer)|byline|posted-on|cat-links")
_AFTER_A_DATE = re.compile(r" ?[:|\u2013\u2014-] (\D.*)")
_MAX_ICON = 32
_MAX_BESIDE_A_DATE = 30


def item_of(row: HtmlElement, page: WebPage, dates: DateReader, anchor: str | None) -> Item | None:
    """Read a row, which this changes. `anchor` is its address, should it have no link."""
    remove_noise(row)
    _tidy(row)
    heading = title_of(row)
    if heading is None:
        return None
    link_element = link_of(row, heading)
    link = None if link_element is None else absolute(link_element.get("href"), page.base)
    _cells_to_lines(row)
    published = _take_date(row, heading, dates)
    files = _files(row, page.base)
    title = _take_title(row, heading)
    if published is None:
        title, published = _dated_title(title, dates, is_linked=link is not None)
    remove(row, filter(_is_furniture, parts_of(row)))
    draft = Draft(
        base=page.base,
        source_url=page.url,
        site=None,
        guid="",
        title=title,
        summary=Text(),
        content=Text(markup_of(row), words_of(row), is_html=True, base=page.base),
        authors=(),
        categories=(),
        link=link or anchor,
        addresses=(),
        pictures=_BACKGROUND.findall(";".join(row.xpath(".//@style"))),
        files=files,
        durations=(),
        published=published,
        updated=None,
        fields=(),
    )
    if not title or (item := finish(draft)) is None:
        return None
    # With no link, only the date tells a notice from the same one of a month before.
    traits = (without_noise(item.content), item.price, None if link else published)
    return replace(item, text_digest=digest(repr(traits)) if any(traits) else 0)


def _tidy(row: HtmlElement) -> None:
    """Do without the page's styles: icons go, and a former price is struck out."""
    remove(row, filter(_is_icon, row[0].iterdescendants("img")))
    for element in parts_of(row):
        if _FORMER_PRICE.search(element.get("class", "")[:200].lower()):
            element.tag = "del"
        elif element.tag == "noscript":
            element.tag = "span"
        if _touches_next_word(element):
            element.tail = " "


def _cells_to_lines(row: HtmlElement) -> None:
    for block in row.iterchildren("tr", "td", "li", "dd"):
        for cell in (block, *block.iterchildren("td", "th")):
            cell.tag = "div"


def _is_icon(picture: HtmlElement) -> bool:
    width = picture.get("width", "")[:5]
    return width.isdecimal() and int(width) <= _MAX_ICON


def _touches_next_word(element: HtmlElement) -> bool:
    """Only the page's styles keep such parts apart. The pieces of a price must stay together."""
    if element.tail or element.tag not in ("a", "span") or element.getnext() is None:
        return False
    return (element.text or "")[-1:].isalpha() or (element.getnext().text or "")[:1].isalpha()


def _take_date(row: HtmlElement, heading: HtmlElement, dates: DateReader) -> int | None:
    """Take out the row's own date, which stands apart from its sentences, and return it."""
    times = list(row.iter("time"))
    stated = (parse_date(element.get("datetime"), dates.time_zone) for element in times)
    if seconds := next(filter(None, stated), None):
        remove(row, set(times).difference(heading.iter("time"), row[:1]))
        return seconds
    for element, side, text in texts_of(row):
        words = " ".join(text.split())
        found = DATE.search(words[:200])
        if not found or len(words) - len(found[0]) > _MAX_BESIDE_A_DATE:
            continue
        owner = element if side == "text" else element.getparent()
        is_in_title = owner is heading or heading in owner.iterancestors()
        if not is_in_title and (seconds := dates.read(found)):
            setattr(element, side, f" {words.replace(found[0], '').strip(' |,:-')} ")
            return seconds
    return None


def _take_title(row: HtmlElement, heading: HtmlElement) -> str:
    """Return the title. If it is all that its element says, only the pictures stay in the text."""
    words = from_html(markup_of(heading)) if len(heading) else from_plain(words_of(heading))
    title, _, rest = words.plain.partition("\n")
    if not rest:
        pictures = list(heading.iter("img"))
        heading.clear(keep_tail=True)
        heading.tag = "span" if heading.tag in ("a", "span") else "div"
        for picture in pictures:
            picture.tail = None
            heading.append(picture)
    return title


def _dated_title(title: str, dates: DateReader, *, is_linked: bool) -> tuple[str, int | None]:
    """A date before a title is the row's. One within a link's title is that of its subject."""
    found = DATE.match(title) if is_linked else DATE.search(title)
    if not found or (seconds := dates.read(found)) is None:
        return title, None
    rest = _AFTER_A_DATE.fullmatch(title, found.end()) if found.start() == 0 else None
    return rest[1] if rest else title, seconds


def _is_furniture(element: HtmlElement) -> bool:
    """Bylines and "Read more" are no part of the text."""
    is_more = element.tag == "a" and not len(element) and says_more(element)
    return is_more or _BYLINE.search(element.get("class", "")) is not None


def _files(row: HtmlElement, base: str) -> list[File]:
    links = (
        absolute(link.get("href"), base)
        for link in row.iter("a")
        if _PDF.search(link.get("href", "")) or "pdf" in link.get("type", "")
    )
    return [file for url in links if (file := file_of(url, "application/pdf", ""))]
