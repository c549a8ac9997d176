"""The words, pictures and links of a text, whether it is HTML or plain."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

from ..limits import MAX_MARKUP
from ..text import join_surrogates, tidy, unescape
from .events import HtmlReader

_MAX_IMAGES = 20
_MAX_LINKS = 200
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "br", "caption", "dd", "details", "div", "dl"),
    *("dt", "figcaption", "figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr"),
    *("li", "main", "nav", "ol", "p", "pre", "section", "summary", "table", "tr", "ul"),
}
_UNSEEN = {"audio", "iframe", "noscript", "script", "style", "svg", "template", "title", "video"}
_CLOSING_TAG = re.compile(r"</\w+>|<br ?/?>")
_ADDRESS = re.compile(r"https?://(?:[^\s<>\"()]|\([^\s<>\"()]{0,99}\)){1,4096}(?<![.,;:!?'\]])")
_TINY = re.compile(r"\s*[0-2](?:px)?\s*")
# Where a page loads pictures lazily, `src` is a placeholder.
_LAZY = ("src", "lazy-src", "original", "original-src", "lazy", "lazyload", "srcset", "lazy-srcset")
_SOURCES = (*(f"data-{name}" for name in _LAZY), "src", "srcset")
_SHARE_BOX = re.compile(
    r"(?<![\w-])(?:share(?:daddy|this)?(?![a-z])|sharing|sociable|feedflare|addthis|a2a_|sd-sharing"
    r"|social[_-](?:shar|icon|link|button|bookmark))"
)
_SHARE_LINK = re.compile(
    r"/(?:sharer?(?:\.php|Article|-offsite/)?|intent/(?:tweet|post|compose)|submit|pin/create/\w+/?)\?"
    r"|/home\?status=|/share/url\?|whatsapp\.com/send|//wa\.me/\?|^(?:mailto:\?|whatsapp:)"
)


@dataclass(frozen=True, slots=True)
class Text:
    """Text with one paragraph a line, and its addresses as they were written."""

    plain: str = ""
    images: tuple[str, ...] = ()
    links: tuple[tuple[str, str], ...] = ()
    """The words and the address of each."""
    is_html: bool = False
    """If not, a line may end only because it was full."""
    base: str = ""
    """What the feed says that relative addresses start from."""


def from_plain(text: str) -> Text:
    """Read plain text, in which an address stands for a link."""
    plain = tidy(text)
    if "://" not in plain:
        return Text(plain)
    addresses = islice(_ADDRESS.finditer(plain), _MAX_LINKS)
    return Text(plain, links=tuple((match[0], match[0]) for match in addresses))


def from_html(markup: str) -> Text:
    """Return what a browser would show of a piece of HTML."""
    markup = markup[:MAX_MARKUP]
    # Text with no tag was not written as HTML, so its line breaks are meant.
    if "<" not in markup:
        return from_plain(unescape(markup))
    reader = _Reader()
    reader.read(f"<body>{join_surrogates(markup)}".encode(errors="ignore"))
    return Text(tidy("".join(reader.parts)), tuple(reader.images), tuple(reader.links), True)


def from_either(text: str) -> Text:
    """Read text that should be plain, but that feeds often escape twice or fill with HTML."""
    if _CLOSING_TAG.search(text):
        return from_html(text)
    return from_plain(unescape(text))


class _Reader(HtmlReader):
    """Collects text, pictures and links."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.images: list[str] = []
        self.links: list[tuple[str, str]] = []
        self._unseen = 0
        self._preformatted = 0
        self._link: tuple[int, str] | None = None
        """The first part and the address of the link that is open."""
        self._sharing = 0
        """The depth of the share button, or of the row of them, that is open."""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        super().start(tag, attributes)
        self._cross(tag, 1)
        if not attributes:
            return
        if tag == "img":
            self._image(attributes)
        elif tag == "video" and "poster" in attributes:
            self._image({"src": attributes["poster"]})
        elif "class" in attributes and not self._sharing and _SHARE_BOX.search(attributes["class"]):
            self._sharing = self._depth
        if tag == "a" and (href := attributes.get("href")) and not self._unseen:
            self._link = len(self.parts), href
            if "?" in href and not self._sharing and _SHARE_LINK.search(href):
                self._sharing = self._depth

    def end(self, tag: str) -> None:
        if self._sharing == self._depth:
            self._sharing = 0
        if tag == "a" and self._link and len(self.links) < _MAX_LINKS:
            self.links.append(("".join(self.parts[self._link[0] :]), self._link[1]))
            self._link = None
        super().end(tag)
        self._cross(tag, -1)

    def data(self, text: str) -> None:
        super().data(text)
        if not self._unseen:
            self.parts.append(text if self._preformatted else text.replace("\n", " "))

    def _cross(self, tag: str, step: int) -> None:
        if tag in _UNSEEN:
            self._unseen += step
        elif tag in ("td", "th"):
            self.parts.append(" ")
        elif tag in _BLOCKS:
            self.parts.append("\n")
            self._preformatted += step * (tag == "pre")

    def _image(self, attributes: Mapping[str, str]) -> None:
        if len(self.images) == _MAX_IMAGES:
            return
        if re.search(r"\b(?:emoji|smiley)\b", attributes.get("class", "")):
            self.data(attributes.get("alt", ""))
        elif not self._sharing and not any(
            _TINY.fullmatch(attributes.get(side, "")) for side in ("width", "height")
        ):
            for name in _SOURCES:
                if (value := attributes.get(name, "").strip()) and not value.startswith("data:"):
                    self.images.append(value.split()[0].rstrip(",") if "srcset" in name else value)
                    return
