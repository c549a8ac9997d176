"""An item's text in the forms that are kept: HTML, plain words, a summary and its links."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from ..core.items.models import MAX_CONTENT, MAX_SUMMARY, Link
from .address import absolute
from .html.markup import Text
from .html.plain import ADDRESS, plain_text, without_footer
from .html.sanitise import body_of, cut_notice
from .text import one_line, shorten

MAX_LINKS = 20
MAX_LINK_TEXT = 200

_UNMARKED_BREAK = re.compile(r"(?<![.,:;!?…。])(?<![.!?…][\"'”\u2019»)])\n")


class Shown(NamedTuple):
    """A text as it is shown. `html` is empty for plain text."""

    plain: str
    html: str
    images: list[str]
    links: list[tuple[str, str]]
    """The words of each, and its address as it was written."""
    base: str


def show(text: Text, base: str, rest: str | None, source_url: str) -> Shown:
    """Read a text that came from `source_url`. One past the limit ends in a link to the `rest`."""
    if text.is_html:
        html, images, links = body_of(text.source, base, rest, source_url)
        return Shown(plain_text(html), html, images, links, base)
    plain = without_footer(text.source)
    if len(plain) > MAX_CONTENT:
        ending = cut_notice(rest)
        plain = f"{shorten(plain, MAX_CONTENT - len(ending) - 1)}\n{ending}"
    addresses = islice(ADDRESS.finditer(plain), 10 * MAX_LINKS) if "://" in plain else ()
    return Shown(plain, "", [], [(match[0], match[0]) for match in addresses], base)


def summary_of(text: Shown) -> str:
    """Put text on one line. The dishes of a menu must not run together."""
    start = text.plain[: MAX_SUMMARY * 4]
    return one_line(_UNMARKED_BREAK.sub(" · ", start) if text.html else start, MAX_SUMMARY)


def links_in(texts: Iterable[Shown]) -> tuple[Link, ...]:
    """Return the first links that lead to different places."""
    words_by_url: dict[str, str] = {}
    for text in texts:
        for words, href in text.links:
            # A footnote's mark leads nowhere else.
            has_room = len(words_by_url) < MAX_LINKS and href[0] != "#"
            if has_room and (url := absolute(href, text.base)):
                # A linked picture has no words, but a link to the same place often follows it.
                words_by_url[url] = words_by_url.get(url) or one_line(words, MAX_LINK_TEXT)
    return tuple(Link(words, url) for url, words in words_by_url.items())
