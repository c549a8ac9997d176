"""What an RSS or Atom feed says about itself."""

from html import escape
from typing import NamedTuple

from ...core.items.models import Document
from ..address import absolute
from ..errors import FeedError
from ..item import MAX_TITLE
from ..media import first_picture
from ..text import one_line
from .elements import Element, attributes_of, children, parse_xml, text_of
from .item import Inherited
from .split import Layout
from .standard import authors_of, cover_of, links_of, page_among, parts_of, text_in

_ABOUT_THE_FEED = ("title", "dc:title", "link", "author", "itunes:author", "itunes:image")
_LOGOS = ("image", "logo", "icon", "webfeeds:logo", "webfeeds:icon")
_MAX_NAMESPACES = 64


class Head(NamedTuple):
    """A feed without its items."""

    document: Document
    inherited: Inherited
    namespaces: str
    """The declarations in force, for an item that is parsed on its own."""


def read_head(xml: str, layout: Layout, url: str) -> Head:
    """Read what lies around a document's items."""
    root = parse_xml(xml.encode())
    channel = next((child for name, child in children(root) if name == "channel"), root)
    if layout.kind == "rdf" and channel is root and not layout.items:
        raise FeedError("not_a_feed")
    # A channel without an end tag is left empty, with its elements beside it.
    parts = parts_of(channel if len(channel) else root)
    about = {name: parts[name] for name in _ABOUT_THE_FEED if name in parts}
    atom = layout.kind == "feed"
    stated = absolute(channel.base, url)
    link = page_among(links_of(about), stated or url)
    # RSS names no base. Its relative links point into the site, wherever the feed is hosted.
    base = stated or (None if atom else link) or url
    logos = [_logo(element) for name in _LOGOS for element in parts.get(name, ())]
    document = Document(
        title=one_line(text_in(about, "title", base, atom=atom).plain, MAX_TITLE),
        link=link,
        image=first_picture((cover_of(about), *logos), base),
        entries=(),
        complete=layout.complete,
        moved_to=next(
            (absolute(text_of(new)) for new in parts.get("itunes:new-feed-url", ())), None
        ),
    )
    inherited = Inherited(
        url=url,
        title=document.title,
        logo=document.image,
        base=base,
        base_is_stated=bool(stated),
        site=link,
        authors=authors_of(about),
        cover=cover_of(about),
    )
    return Head(document, inherited, _namespaces(channel))


def _logo(element: Element) -> str | None:
    """Return the address as RSS 2.0, RSS 1.0 or Atom gives it."""
    return element.findtext("{*}url") or attributes_of(element).get("resource") or element.text


def _namespaces(channel: Element) -> str:
    return "".join(
        f' xmlns{f":{prefix}" if prefix else ""}="{escape(uri[:200])}"'
        for prefix, uri in list(channel.nsmap.items())[:_MAX_NAMESPACES]
        if len(prefix or "") < 100
    )
