"""HTML that is safe to put into a page. nh3 has the last word, whatever was written before."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import nh3

from ...core.items.models import MAX_CONTENT
from ..limits import MAX_MARKUP
from .embeds import is_at_home, web_address
from .plain import html_of
from .rewrite import ATTRIBUTES, TAGS, rewrite

_ADDRESSES = {"a": {"href"}, "img": {"src"}, "audio": {"src"}, "source": {"src"}}
_ADDRESSES["video"] = {"src", "poster"}
_PLAYER = {"controls": {""}, "preload": {"none"}}
_cleaner = partial(
    nh3.Cleaner,
    tags=TAGS,
    attributes={"*": set()}
    | {tag: {*ATTRIBUTES.get(tag, ()), *_ADDRESSES.get(tag, ())} for tag in TAGS},
    tag_attribute_values={
        "a": {"target": {"_blank"}, "class": {"embed"}},
        "img": {"loading": {"lazy"}, "referrerpolicy": {"no-referrer"}},
        "audio": _PLAYER,
        "video": _PLAYER,
    },
    link_rel="noopener noreferrer",
    url_schemes={"http", "https", "mailto"},
    url_relative="deny",
)
_CLEANER = _cleaner()


class Body(NamedTuple):
    """Sanitised HTML, with the addresses of its pictures, and its links as they were written."""

    html: str
    images: list[str]
    links: list[tuple[str, str]]


def sanitise(
    markup: str, base: str, *, rest: str | None = None, source_url: str | None = None
) -> str:
    """Return what is worth showing of HTML, and safe to. Empty if that is nothing.

    A text past the limit ends in a link to the `rest`. It embeds nothing from the home network,
    unless it came from there: from `source_url`, or else from `base`.
    """
    return body_of(markup, base, rest, base if source_url is None else source_url).html


def body_of(markup: str, base: str, rest: str | None, source_url: str) -> Body:
    """Sanitise HTML, and tell what it points to."""
    write = partial(rewrite, markup[:MAX_MARKUP], base, at_home=is_at_home(source_url))
    written, ending = write(MAX_CONTENT), ""
    if not written.complete or len(markup) >= MAX_MARKUP:
        ending = html_of(cut_notice(rest))
        written = write(MAX_CONTENT - len(ending))
    html = _CLEANER.clean(written.html + ending)
    return Body(html, written.images, written.links)


def cut_notice(rest: str | None) -> str:
    """Return the last line of a text that was cut. It needs no translation."""
    return f"[…] {web_address(rest, '') or ''}".strip()


def without_addresses(html: str, refuses: Callable[[str], bool]) -> str:
    """Take the addresses that are refused out of the links, pictures and players of a body."""

    def kept(tag: str, name: str, value: str) -> str | None:
        return None if name in _ADDRESSES.get(tag, ()) and refuses(value) else value

    return _cleaner(attribute_filter=kept).clean(html) if html else ""
