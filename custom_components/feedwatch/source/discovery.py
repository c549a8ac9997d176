"""The feeds that a web page advertises."""

from collections.abc import Mapping
from dataclasses import dataclass

from .address import absolute, clean_address
from .encoding import Encoded
from .errors import FeedError
from .html_events import HtmlReader
from .item import MAX_TITLE
from .text import one_line

MAX_FEEDS = 50

# YouTube advertises its feeds after most of a megabyte of scripts.
_MAX_PAGE = 4 * 2**20
_TYPES = {f"application/{name}" for name in ("rss+xml", "atom+xml", "rdf+xml", "feed+json")}
# Other things have these types too, such as WordPress's API, so the address has to say "feed".
_VAGUE_TYPES = {"application/json", "application/xml", "text/xml"}


@dataclass(frozen=True, slots=True)
class FeedLink:
    """A feed that a page names. `title` is empty if the page gives none."""

    url: str
    title: str


def find_feeds(body: bytes, content_type: str, url: str) -> list[FeedLink]:
    """Return the feeds that a page advertises, in its order. Blocks."""
    links = _Links()
    links.read(b"".join((b"<html>", *Encoded.of_page(body[:_MAX_PAGE], content_type).pieces())))
    base = absolute(links.base, url) or url
    feeds: dict[str, FeedLink] = {}
    for href, title in links.found:
        try:
            address = clean_address(absolute(href.removeprefix("feed:"), base) or "").url
        except FeedError:
            continue
        feeds.setdefault(address, FeedLink(address, one_line(title, MAX_TITLE)))
    return list(feeds.values())


class _Links(HtmlReader):
    """Collects the links to feeds."""

    def __init__(self) -> None:
        super().__init__()
        self.base: str | None = None
        self.found: list[tuple[str, str]] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        super().start(tag, attributes)
        if tag == "base":
            self.base = self.base or attributes.get("href")
        elif tag in ("link", "a") and len(self.found) < MAX_FEEDS and _is_feed(attributes):
            self.found.append((attributes.get("href", ""), attributes.get("title", "")))


def _is_feed(attributes: Mapping[str, str]) -> bool:
    media_type = attributes.get("type", "").partition(";")[0].strip().lower()
    if not {"alternate", "feed"} & set(attributes.get("rel", "alternate").lower().split()):
        return False
    name = attributes.get("href", "").lower().partition("?")[0].rstrip("/").rpartition("/")[2]
    named = any(word in name for word in ("feed", "rss", "atom"))
    return media_type in _TYPES or (media_type in _VAGUE_TYPES and named)
