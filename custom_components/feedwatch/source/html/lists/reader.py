"""A list on a page as a document, like any feed's."""

import re
from collections.abc import Callable, Collection, Sequence
from datetime import UTC, tzinfo
from itertools import pairwise
from urllib.parse import quote, urlsplit

from lxml.html import HtmlElement

from ....core.digest import digest
from ....core.items.models import Document, Entry
from ...address import without_secrets
from ...errors import FeedError
from ...item import MAX_TITLE
from ...text import one_line
from ..pages import WebPage, markup_of
from ..walls import wall_of
from .dates import DateReader
from .items import item_of
from .noise import is_advert
from .rows import row_at
from .selectors import select

MAX_ROWS = 5000


def read_list(
    page: WebPage,
    selector: str,
    known: Collection[int] = (),
    *,
    time_zone: tzinfo = UTC,
    raise_if_cancelled: Callable[[], None] = lambda: None,
) -> Document:
    """Read the rows that a selector finds. Blocks. Raises FeedError, also if there are none.

    An entry whose digest is `known` comes back without its item.
    """
    found = select(page.root, selector)
    starts = set(found)
    found = [element for element in found if starts.isdisjoint(element.iterancestors())]
    if len(found) > MAX_ROWS:
        raise FeedError("too_many_items", limit=MAX_ROWS)
    text = " ".join(text for element in found for text in element.itertext())
    dates = DateReader.for_list(text, time_zone)
    entries = []
    for element, anchor in zip(found, _anchors(page, found), strict=True):
        raise_if_cancelled()
        if (row := row_at(element, starts)) is None:
            continue
        row_digest = digest(f"{page.base} {anchor} {markup_of(row)}")
        if row_digest in known:
            entries.append(Entry(row_digest, None))
        elif not is_advert(row[0]) and (item := item_of(row, page, dates, anchor)):
            entries.append(Entry(row_digest, item))
    if not entries:
        raise FeedError(wall_of(page) or "list_not_found")
    title = one_line(page.root.findtext(".//title") or "", MAX_TITLE)
    return Document(title=title, link=without_secrets(page.url), entries=entries)


def _anchors(page: WebPage, found: Sequence[HtmlElement]) -> list[str | None]:
    """The address of each row within the page, where it has a name of its own.

    A name that counts the rows passes to another with each new one. And a page's query may hold a
    token, but without it the address is another page's.
    """
    names = [_name_of(element) for element in found]
    numbers = [int(match[0]) for name in names if (match := re.search(r"\d{1,9}$", name))]
    counts_rows = numbers[:1] in ([0], [1]) and all(b == a + 1 for a, b in pairwise(numbers))
    if counts_rows or urlsplit(page.url).query:
        return [None] * len(found)
    return [f"{without_secrets(page.url)}#{quote(name)}" if name else None for name in names]


def _name_of(element: HtmlElement) -> str:
    """A row's own `id`, that of its heading, or that of an empty anchor just before it."""
    names: list[str] = element.xpath(
        "@id | (h2 | h3 | h4 | a)/@id | a/@name"
        " | preceding-sibling::*[1][self::a and not(@href)]/@*[name() = 'id' or name() = 'name']"
    )
    return names[0] if names else ""
