"""What an RSS or Atom feed says about itself."""

import re
from html import escape
from typing import NamedTuple

from ...core.digest import digest
from ...core.settings import MAX_FEEDS
from ..address import absolute
from ..encoding import Encoded
from ..errors import FeedError
from ..item import MAX_TITLE
from ..limits import Steps
from ..media import first_picture
from ..text import one_line
from .elements import Element, attributes_of, children, parse_xml
from .item import Inherited, authors_of, cover_of, link_of, title_of
from .split import Layout, source_of
from .standard import parse, parts_of, trim

_ABOUT_THE_FEED = ("title", "dc:title", "link", "author", "itunes:author", "itunes:image")
_LOGOS = ("image", "logo", "icon", "webfeeds:logo", "webfeeds:icon")
_MAX_NAMESPACES = 64
# The date of the last change, and the room between the items.
_PASSING = re.compile(rb"<(lastBuildDate|pubDate|updated|dc:date)>[^<]{0,99}</\1>|>\s{2,}+<")


class Head(NamedTuple):
    """A feed without its items."""

    title: str
    image: str | None
    inherited: Inherited
    namespaces: str
    """The declarations in force, for an item that is parsed on its own."""


# The rest of a head seldom changes, and reading it is a fifth of the work on one new item.
_known: dict[int, Head] = {}


def read_head(encoded: Encoded, layout: Layout, url: str) -> Steps[Head]:
    """Read what lies around a document's items."""
    source = source_of(layout.head, encoded.data)
    context = repr((url, encoded.claimed, encoded.chosen, bool(layout.items))).encode()
    key = digest(context + _PASSING.sub(b"><", source))
    if (head := _known.get(key)) is None:
        head = yield from _read(encoded.to_utf8(source), layout, url)
        if len(_known) > MAX_FEEDS:
            _known.clear()
        _known[key] = head
    return head


def _read(xml: bytes, layout: Layout, url: str) -> Steps[Head]:
    root = yield from parse_xml(xml)
    channel = next((child for name, child in children(root) if name == "channel"), root)
    if layout.kind == "rdf" and channel is root and not layout.items:
        raise FeedError("not_a_feed")
    # A channel without an end tag is left empty, with its elements beside it.
    parts = parts_of(channel if len(channel) else root)
    atom = layout.kind == "feed"
    stated = absolute(channel.base, url)
    logos = [_logo(each) for name in _LOGOS for each in parts.get(name, ())]
    about = {name: parts[name] for name in _ABOUT_THE_FEED if name in parts}
    feed = parse((yield from trim(about, stated or url, atom=atom)))
    link = link_of(feed, stated or url)
    # RSS names no base. Its relative links point into the site, wherever the feed is hosted.
    base = stated or (None if atom else link) or url
    return Head(
        one_line(title_of(feed, atom=atom), MAX_TITLE),
        first_picture((cover_of(feed), *logos), base),
        Inherited(base, bool(stated), link, authors_of(feed), cover_of(feed)),
        _namespaces(channel),
    )


def _logo(element: Element) -> str | None:
    """Return the address as RSS 2.0, RSS 1.0 or Atom gives it."""
    return element.findtext("{*}url") or attributes_of(element).get("resource") or element.text


def _namespaces(channel: Element) -> str:
    return "".join(
        f' xmlns{f":{prefix}" if prefix else ""}="{escape(uri[:200])}"'
        for prefix, uri in list(channel.nsmap.items())[:_MAX_NAMESPACES]
        if len(prefix or "") < 100
    )
