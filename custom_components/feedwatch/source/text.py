"""Plain text, fit for a notification or for speech, from HTML and from untidy text."""

import html
import re
from collections.abc import Mapping
from dataclasses import dataclass

from .html_events import HtmlReader
from .limits import MAX_MARKUP

HALVES = r"\ud800-\udfff\U0010d800-\U0010dfff"
"""Half an emoji, as it is and as `json_split` passes it on."""

_MAX_IMAGES = 20
_BLOCK = re.compile(
    r"address|article|aside|blockquote|br|caption|d[dlt]|details|div|fig(?:caption|ure)|footer"
    r"|h[1-6r]|header|li|main|nav|[ou]l|p|pre|section|summary|table|tr"
)
_UNSEEN = {"audio", "iframe", "noscript", "script", "style", "svg", "template", "title", "video"}
_UNPRINTABLE = re.compile(rf"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ufffe\uffff{HALVES}]")
_ENTITY = re.compile(r"&#?\w{1,32};")
_CLOSING_TAG = re.compile(r"</\w+>|<br ?/?>")
_SURROGATE_PAIR = re.compile(
    r"&#(5[56]\d{3}|xd[89ab][\da-f]{2});&#(5[67]\d{3}|xd[c-f][\da-f]{2});", re.I | re.A
)
_TINY = re.compile(r"\s*[0-2](?:px)?\s*")


@dataclass(frozen=True, slots=True)
class Text:
    """Text with one paragraph a line, and the addresses of its pictures as they were written."""

    plain: str = ""
    images: tuple[str, ...] = ()


def from_plain(text: str) -> Text:
    """Tidy the white space of plain text and drop what cannot be shown or stored."""
    lines = _UNPRINTABLE.sub("", text[:MAX_MARKUP]).splitlines()
    return Text("\n".join(words for line in lines if (words := " ".join(line.split()))))


def from_html(markup: str) -> Text:
    """Return what a browser would show of a piece of HTML."""
    markup = join_surrogates(markup[:MAX_MARKUP])
    # Text with no tag was not written as HTML, so its line breaks are meant.
    if "<" not in markup:
        return from_plain(unescape(markup))
    reader = _Reader()
    reader.read(f"<body>{markup}".encode(errors="ignore"))
    return Text(from_plain("".join(reader.parts)).plain, tuple(reader.images))


def from_either(text: str) -> Text:
    """Read text that should be plain, but that feeds often escape twice or fill with HTML."""
    if _CLOSING_TAG.search(text):
        return from_html(text)
    return from_plain(unescape(text))


def unescape(text: str) -> str:
    """Resolve only references that end in a semicolon, which spares `?a=1&copy=2`."""
    return _ENTITY.sub(lambda match: html.unescape(match[0]), join_surrogates(text))


def join_surrogates(markup: str) -> str:
    """Replace an emoji that was escaped as its two UTF-16 halves by the emoji."""

    def join(match: re.Match[str]) -> str:
        halves = "".join(chr(int(half.lower().replace("x", "0x"), 0)) for half in match.groups())
        return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    return _SURROGATE_PAIR.sub(join, markup)


def shorten(text: str, limit: int) -> str:
    """Cut text to `limit` characters, at the end of a word if one is near."""
    if len(text) <= limit:
        return text
    end = max(text.rfind(" ", 0, limit), text.rfind("\n", 0, limit))
    return f"{text[: end if end > limit * 0.8 else limit - 1].rstrip()}…"


def one_line(text: str, limit: int) -> str:
    """Return text on a single line of at most `limit` characters."""
    return shorten(from_plain(text[: limit * 4]).plain.replace("\n", " "), limit)


class _Reader(HtmlReader):
    """Collects text and pictures."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.images: list[str] = []
        self._unseen = 0
        self._preformatted = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        super().start(tag, attributes)
        self._cross(tag, 1)
        if tag == "img" and len(self.images) < _MAX_IMAGES:
            self._image(attributes)

    def end(self, tag: str) -> None:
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
        elif _BLOCK.fullmatch(tag):
            self.parts.append("\n")
            self._preformatted += step * (tag == "pre")

    def _image(self, attributes: Mapping[str, str]) -> None:
        if re.search(r"\b(?:emoji|smiley)\b", attributes.get("class", "")):
            self.data(attributes.get("alt", ""))
        elif not any(_TINY.fullmatch(attributes.get(side, "")) for side in ("width", "height")):
            # Where a page loads pictures lazily, `src` is a placeholder.
            self.images.append(attributes.get("data-src") or attributes.get("src", ""))
