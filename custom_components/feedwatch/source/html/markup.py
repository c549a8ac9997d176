"""A text as a feed gives it, whether it is HTML or plain."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from ..limits import MAX_MARKUP
from ..text import join_surrogates, tidy, unescape
from .events import read_html
from .plain import BLOCKS, html_of, plain_text
from .rewrite import SMILEY, TAGS
from .sanitise import sanitise

_MAX_LITERAL = 200_000
_UNSEEN = {"audio", "iframe", "noscript", "script", "style", "svg", "template", "title", "video"}
_CLOSING_TAG = re.compile(r"</\w+>|<br ?/?>")
_CDATA = re.compile(r"\s*<!\[CDATA\[(.*)\]\]>\s*", re.DOTALL)
_NAMES = {*TAGS, *BLOCKS, *_UNSEEN, "body", "center", "font", "html", "input", "span", "wbr"}
_SHORT, _LONG = ("|".join(n for n in _NAMES if (len(n) > 1) == long) for long in (False, True))
# A tag has a value, closes itself, or has a name of HTML's and ends. `a<b and c>d` has none.
_DOUBTFUL_TAG = re.compile(
    rf"<(?!(?:{_SHORT})(?:\s*>|\s+\w+=)|(?:{_LONG})(?:>|\s[^<>]*?[=>]))"
    r"""(?![^<>]*?(?:/>|=\s?["'])|[^<>\s]*+\s[\w-]++=[^<>]*>)([a-z][\w:-]*+)"""
    r"(?=([^<>]*+>)?)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Text:
    """HTML, or plain text with one paragraph a line."""

    source: str = ""
    literal: str = ""
    """Its words with the tags merely stripped.

    Items are known again by these, so they must be the same in every release.
    """
    is_html: bool = False
    base: str = ""
    """What the feed says that relative addresses start from."""

    @property
    def plain(self) -> str:
        """What it says."""
        return plain_text(sanitise(self.source, "")) if self.is_html else self.source

    @property
    def markup(self) -> str:
        """The same as HTML, not yet sanitised."""
        return self.source if self.is_html else html_of(self.source)


def from_plain(text: str) -> Text:
    """Read plain text."""
    if not text:
        return Text()
    plain = tidy(text[:MAX_MARKUP])
    literal = plain if len(text) <= _MAX_LITERAL else tidy(text[:_MAX_LITERAL])
    return Text(_unwrapped(plain).strip(), literal)


@lru_cache(maxsize=1)  # Many feeds give the same text as summary and as content.
def from_html(markup: str) -> Text:
    """Read what claims to be HTML."""
    # Text with no tag was not written as HTML, so its line breaks are meant.
    if "<" not in markup:
        return from_plain(unescape(markup[:MAX_MARKUP]))
    reader = _Literal()
    read_html(join_surrogates(markup[:_MAX_LITERAL]), reader)
    literal = tidy("".join(reader.parts))
    markup = _with_stray_signs_escaped(_unwrapped(markup[:MAX_MARKUP]))
    if "<" not in markup:
        return Text(tidy(unescape(markup)), literal)
    return Text(join_surrogates(markup), literal, is_html=True)


def from_either(text: str) -> Text:
    """Read text that should be plain, but that feeds often escape twice or fill with HTML."""
    if _CLOSING_TAG.search(text):
        return from_html(text)
    return from_plain(unescape(text))


def joined(pictures: Text, words: Text) -> Text:
    """Return a text that has no words of its own, followed by another."""
    if not pictures.is_html:
        return pictures if pictures.source and not words.source else words
    return Text(pictures.source + words.markup, words.literal, True, pictures.base)


def _unwrapped(text: str) -> str:
    """Take off the marks of character data, which a feed has escaped along with the text."""
    return wrapped[1] if (wrapped := _CDATA.fullmatch(text)) else text


def _with_stray_signs_escaped(markup: str) -> str:
    """In `level<minimum` and `List<T>` no tag starts, and none of that name ends."""
    if not _DOUBTFUL_TAG.search(markup):
        return markup
    ended = set(re.findall(r"</([\w:-]+)", markup.lower()))
    return _DOUBTFUL_TAG.sub(
        lambda tag: tag[0] if tag[2] and tag[1].lower() in ended else f"&lt;{tag[1]}", markup
    )


class _Literal:
    """Collects the text between the tags."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self._unseen = 0
        self._preformatted = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._cross(tag, 1)
        if tag == "img" and SMILEY.search(attributes.get("class", "")):
            self.data(attributes.get("alt", ""))

    def end(self, tag: str) -> None:
        self._cross(tag, -1)

    def data(self, text: str) -> None:
        if not self._unseen:
            self.parts.append(text if self._preformatted else text.replace("\n", " "))

    def _cross(self, tag: str, step: int) -> None:
        if tag in _UNSEEN:
            self._unseen += step
        elif tag in ("td", "th"):
            self.parts.append(" ")
        elif tag in BLOCKS:
            self.parts.append("\n")
            self._preformatted += step * (tag == "pre")
