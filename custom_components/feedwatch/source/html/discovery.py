"""Where a web page says that its feeds are, and where else they may be."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import urljoin, urlsplit

from ..address import absolute, clean_address
from ..encoding import Encoded
from ..errors import FeedError
from ..item import MAX_TITLE
from ..text import one_line
from .events import read_html

MAX_FEEDS = 50

# YouTube advertises its feeds after most of a megabyte of scripts.
_MAX_PAGE = 4 * 2**20
_TYPES = {f"application/{name}" for name in ("rss+xml", "atom+xml", "rdf+xml", "feed+json")}
# Other things have these types too, such as WordPress's API, so the address has to say "feed".
_VAGUE_TYPES = {"application/json", "application/xml", "text/xml"}
_REFRESH = re.compile(r"""[\d.\s]*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.IGNORECASE)
_FEED_ADDRESS = re.compile(
    r"(?:^feed:|(?:\b(?:feed|rss2?|atom)(?:/|\.(?:xml|php|json))?|\bindex\.xml)(?:$|\?)"
    r"|//feeds?\.)",
    re.IGNORECASE,
)
_FEED_WORDS = re.compile(r"\b(?:rss|atom|feed)\b", re.IGNORECASE)
_MAX_LABEL = 40
_USUAL_PATHS = ("feed", "feed.xml", "rss.xml", "index.xml", "atom.xml")


@dataclass(frozen=True, slots=True)
class FeedLink:
    """A feed that a page names. `title` is empty if the page gives none."""

    url: str
    title: str = ""


@dataclass(frozen=True, slots=True)
class Page:
    """What leads from a page to its feeds, from the surest down."""

    advertised: list[FeedLink]
    refresh: list[FeedLink]
    """Where it sends a browser: a feed, or another page."""
    linked: list[FeedLink]
    """Plain links that look like feeds."""
    usual: list[FeedLink]


def read_page(
    body: bytes, content_type: str, url: str, header: Iterable[Mapping[str, str]] = ()
) -> Page:
    """Read a page, and the links of its `Link` header. Blocks."""
    links = _Links()
    read_html(Encoded.of(body[:_MAX_PAGE], content_type).text(), links)
    for attributes in header:
        links.start("link", attributes)
    base = absolute(links.base, url) or url
    # A link whose address says "feed" is likelier than one to a page about feeds.
    linked = sorted(links.linked, key=lambda link: not _FEED_ADDRESS.search(link.url))
    # Beside an empty answer or a file, some other feed of the site is not what was meant.
    folders = _folders(url) if body and "html" in content_type.lower() else []
    usual = (FeedLink(folder + name) for folder in folders for name in _USUAL_PATHS)
    return Page(
        *(_resolved(found, base) for found in (links.advertised, links.refresh, linked, usual))
    )


def _folders(url: str) -> list[str]:
    """A section of a site may have its own feed. Deeper down, a page is mostly an article."""
    path = urlsplit(url).path
    folder = urljoin(url, "." if "." in path.rpartition("/")[2] else f"./{path.split('/')[-1]}/")
    folders = [folder, urljoin(url, "/")]
    return folders if urlsplit(folder).path.count("/") <= 2 else folders[::-1]


def _resolved(links: Iterable[FeedLink], base: str) -> list[FeedLink]:
    feeds: dict[str, FeedLink] = {}
    for link in links:
        try:
            address = clean_address(absolute(link.url.removeprefix("feed:"), base) or "").url
        except FeedError:
            continue
        feeds.setdefault(address, FeedLink(address, one_line(link.title, MAX_TITLE)))
    return list(feeds.values())


class _Links:
    """Collects addresses as they are written."""

    def __init__(self) -> None:
        self.base: str | None = None
        self.advertised: list[FeedLink] = []
        self.refresh: list[FeedLink] = []
        self.linked: list[FeedLink] = []
        self._href = self._label = ""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        href, title = attributes.get("href", ""), attributes.get("title", "")
        if tag == "base":
            self.base = self.base or href
        elif tag in ("link", "a") and _is_advertised(attributes):
            _add(self.advertised, href, title)
        elif tag == "a":
            self._href, self._label = href[:2000].partition("#")[0].strip(), title
        elif tag == "img":
            self.data(attributes.get("alt", ""))
        elif tag == "meta" and attributes.get("http-equiv", "").lower() == "refresh":
            target = _REFRESH.match(attributes.get("content", ""))
            self.refresh = self.refresh or ([FeedLink(target[1])] if target else [])

    def data(self, text: str) -> None:
        if self._href and len(self._label) <= _MAX_LABEL:
            self._label = " ".join(f"{self._label} {text[:1000]}".split())

    def end(self, tag: str) -> None:
        if tag == "a" and self._href:
            # A long label is a headline.
            says_feed = len(self._label) <= _MAX_LABEL and _FEED_WORDS.search(self._label)
            if says_feed or _FEED_ADDRESS.search(self._href):
                _add(self.linked, self._href, self._label)
            self._href = ""


def _add(links: list[FeedLink], href: str, title: str) -> None:
    if len(links) < MAX_FEEDS:
        links.append(FeedLink(href, title))


def _is_advertised(attributes: Mapping[str, str]) -> bool:
    media_type = attributes.get("type", "").partition(";")[0].strip().lower()
    if not {"alternate", "feed"} & set(attributes.get("rel", "alternate").lower().split()):
        return False
    name = attributes.get("href", "").lower().partition("?")[0].rstrip("/").rpartition("/")[2]
    named = any(word in name for word in ("feed", "rss", "atom"))
    return media_type in _TYPES or (media_type in _VAGUE_TYPES and named)
