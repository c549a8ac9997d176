"""A publisher's HTML rewritten as what a browser would show of it, in few kinds of element."""

import re
from collections.abc import Mapping
from html import escape
from typing import NamedTuple

from ..address import host_of
from ..media import is_decoration
from ..text import shorten
from .embeds import is_at_home, is_tiny, player_at, source_of, web_address
from .events import read_html
from .plain import BLOCKS

_AS_DIV = {"address", "article", "aside", "center", "footer", "form", "header", "main", "nav"}
_RENAMED = dict.fromkeys((*_AS_DIV, "section"), "div") | {"strike": "s", "tt": "code"}
_TABLE = {"table", "thead", "tbody", "tfoot", "tr", "td", "th"}
_CONTAINERS = (BLOCKS - _RENAMED.keys() - {"br", "hr"}) | _TABLE
_INLINE = {
    *("abbr", "b", "cite", "code", "del", "em", "i", "ins", "kbd", "mark", "q", "rp", "rt"),
    *("ruby", "s", "small", "strong", "sub", "sup", "u"),
}
TAGS = frozenset({*_CONTAINERS, *_INLINE, "a", "audio", "br", "hr", "img", "source", "video"})

_NUMBER, _WORDS = re.compile(r"[0-9]{1,4}"), re.compile(r".{1,2000}", re.DOTALL)
_LANGUAGE = {"dir": re.compile("ltr|rtl|auto"), "lang": re.compile(r"[a-zA-Z-]{2,20}")}
ATTRIBUTES: Mapping[str, Mapping[str, re.Pattern[str]]] = {
    **dict.fromkeys(_CONTAINERS, _LANGUAGE),
    **dict.fromkeys(("td", "th"), _LANGUAGE | {"colspan": _NUMBER, "rowspan": _NUMBER}),
    "ol": _LANGUAGE
    | {"start": _NUMBER, "reversed": re.compile(r"\w*"), "type": re.compile("[aA]")},
    "li": _LANGUAGE | {"value": _NUMBER},
    "abbr": {"title": _WORDS},
    "img": {"alt": _WORDS, "title": _WORDS, "width": _NUMBER, "height": _NUMBER},
}
"""Those that are copied, if their values have this form."""

_UNSEEN = {
    *("annotation", "annotation-xml", "datalist", "dialog", "mphantom", "noembed", "noframes"),
    *("script", "select", "style", "svg", "template", "textarea", "title"),
}
# Their text is for browsers that cannot show them, but a picture within may be the only one.
_FALLBACKS = {"audio", "iframe", "noscript", "video"}
_HIDDEN = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|(?<![\w-])max-height\s*:\s*0(?:px)?\s*(?:[;!]|$)"
    # What is only transparent may fade in, and what only has no font may hold what has one.
    r"|^(?=.*?opacity\s*:\s*0(?![.\d])).*?(?:font-size|height)\s*:\s*[01](?![.\de])",
    re.IGNORECASE,
)
# KaTeX and MathJax write each formula twice.
_HIDDEN_CLASS = re.compile(r"(?<![\w-])(?:katex-html|MathJax_Preview|preheader)(?![\w-])")
_SHARE_BOX = re.compile(
    r"(?<![\w-])(?:share(?:daddy|this)?(?![a-z])|sharing|sociable|feedflare|addthis|a2a_|sd-sharing"
    r"|social[_-](?:shar|icon|link|button|bookmark))"
)
_SHARE_LINK = re.compile(
    r"/(?:sharer?(?:\.php|Article|-offsite/)?|intent/(?:tweet|post|compose)|submit|pin/create/\w+/?)\?"
    r"|/home\?status=|/share/url\?|whatsapp\.com/send|//wa\.me/\?|^(?:mailto:\?|whatsapp:)"
)
SMILEY = re.compile(r"\b(?:emoji|smiley)\b")
_SUB, _SUP = ("<sub>", "</sub>"), ("<sup>", "</sup>")
# What goes around an operand of MathML, by its parent and its place.
_OPERANDS = {
    ("msub", 2): _SUB,
    ("msup", 2): _SUP,
    ("msubsup", 2): _SUB,
    ("msubsup", 3): _SUP,
    ("mfrac", 1): ("(", ")/"),
    ("mfrac", 2): ("(", ")"),
}
_MAX_LINKS = 200
_MAX_NESTING = 100
_ADDED_TO_A_LINK = len(' rel="noopener noreferrer"')


class Rewritten(NamedTuple):
    """HTML that is yet to be sanitised, and what it points to."""

    html: str
    complete: bool
    images: list[str]
    links: list[tuple[str, str]]
    """The words of each, and its address as it was written."""


def rewrite(markup: str, base: str, room: int, *, at_home: bool) -> Rewritten:
    """Write at most `room` characters. Only a text from `at_home` may embed what is there."""
    writer = _Writer(base, room, at_home=at_home)
    is_read = read_html(markup, writer)
    return Rewritten(writer.html(), is_read and writer.room > 0, writer.images, writer.links)


class _Open:
    """An element that has not ended, with what holds within it."""

    __slots__ = ("children", "closing", "fallback", "inline", "layout", "link", "sharing", "tag")

    def __init__(self, tag: str = "", parent: _Open | None = None) -> None:
        self.tag, self.closing, self.children = tag, "", 0
        self.link: tuple[int, str] | None = None
        """Where its words start, and its address."""
        self.fallback: bool = tag in _FALLBACKS or (parent is not None and parent.fallback)
        self.sharing: bool = parent is not None and parent.sharing
        self.layout: bool = parent is not None and parent.layout
        """Whether the table around it only lays out a newsletter."""
        self.inline: int = parent.inline if parent else 0
        """The length of the open inline tags, which a parser may repeat in every block."""


class _Writer:
    def __init__(self, base: str, room: int, *, at_home: bool) -> None:
        self._pieces: list[str] = []
        self.images: list[str] = []
        self.links: list[tuple[str, str]] = []
        self.room = room
        self._shows_something = False
        self._base, self._at_home = base, at_home
        self._words: list[str] = []
        self._open = [_Open()]
        self._unseen = 0
        """How many of the open elements are left out."""
        self._last_picture = ""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self._unseen or self.room <= 0 or tag in _UNSEEN or _is_hidden(attributes):
            self._unseen += 1
            return
        parent = self._open[-1]
        parent.children += 1
        self._open.append(_Open(tag, parent))
        if around := _OPERANDS.get((parent.tag, parent.children)):
            is_single = tag in ("mi", "mn")
            self._enclose(*(mark.strip("()") if is_single else mark for mark in around))
        if attributes and tag != "img" and _SHARE_BOX.search(attributes.get("class", "")):
            self._open[-1].sharing = True
        tag = _RENAMED.get(tag, tag)
        if len(self._open) > _MAX_NESTING and (tag in _CONTAINERS or tag in _INLINE):
            tag = "br" if tag in BLOCKS else "span"
        self._element(tag, attributes)
        if attributes and "line-through" in attributes.get("style", ""):
            self._enclose("<s>", "</s>")

    def end(self, tag: str) -> None:
        if self._unseen:
            self._unseen -= 1
            return
        element = self._open.pop()
        self._pieces.append(element.closing)
        if element.link and len(self.links) < _MAX_LINKS:
            self.links.append(("".join(self._words[element.link[0] :]), element.link[1]))

    def data(self, text: str) -> None:
        if self._unseen or self._open[-1].fallback or self.room <= 0:
            return
        self._words.append(text)
        if not text.isspace():
            self._shows_something, self._last_picture = True, ""
        spelled = escape(text, quote=False).replace("\xa0", "&nbsp;")
        if len(spelled) > self.room:
            self._pieces.append(re.sub(r"&\w*(?=…$)", "", shorten(spelled, self.room)))
        else:
            self._pieces.append(spelled)
        self.room -= len(spelled)

    def html(self) -> str:
        """What was written, with the end tags of what is still open."""
        closings = (element.closing for element in reversed(self._open))
        return "".join((*self._pieces, *closings)).strip() if self._shows_something else ""

    def _element(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag in _CONTAINERS:
            self._container(tag, attributes)
        elif tag in _INLINE:
            self._enclose(f"<{tag}{_copied(tag, attributes)}>", f"</{tag}>", inline=True)
        elif tag == "a":
            self._link(attributes.get("href", "").strip())
        elif tag in ("br", "hr"):
            self._words.append(" ")
            self._enclose(f"<{tag}>", "")
        elif tag == "img":
            self._picture(attributes)
        elif tag in ("audio", "video", "source"):
            self._player(tag, attributes)
        elif tag in ("iframe", "embed"):
            self._frame(attributes)
        elif tag == "msqrt":
            self._enclose("√(", ")")

    def _container(self, tag: str, attributes: Mapping[str, str]) -> None:
        element = self._open[-1]
        if tag == "table":
            element.layout = attributes.get("role") == "presentation"
        tag = "div" if element.layout and tag in _TABLE else tag
        self._words.append(" ")
        self.room -= 2 * element.inline
        self._enclose(f"<{tag}{_copied(tag, attributes)}>", f"</{tag}>")

    def _link(self, href: str) -> None:
        element = self._open[-1]
        if not href or element.fallback:
            return
        element.link = len(self._words), href
        element.sharing |= "?" in href and bool(_SHARE_LINK.search(href))
        if url := href[:500] if href.startswith("mailto:") else web_address(href, self._base):
            self.room -= _ADDED_TO_A_LINK
            self._enclose(f'<a href="{escape(url)}" target="_blank">', "</a>", inline=True)

    def _picture(self, attributes: Mapping[str, str]) -> None:
        if SMILEY.search(attributes.get("class", "")):
            self.data(attributes.get("alt", ""))
        elif not self._open[-1].sharing and not is_tiny(attributes):
            url = self._embeddable(source_of(attributes), is_picture=True)
            # A page that loads a picture lazily has it again for browsers with no scripts.
            if url and url != self._last_picture:
                self._last_picture = url
                given = f'src="{escape(url)}"{_copied("img", attributes)}'
                self._enclose(f'<img {given} loading="lazy" referrerpolicy="no-referrer">', "")

    def _player(self, tag: str, attributes: Mapping[str, str]) -> None:
        urls = {
            "src": self._embeddable(attributes.get("src") or attributes.get("data-src")),
            "poster": self._embeddable(attributes.get("poster"), is_picture=True),
        }
        given = "".join(f' {name}="{escape(url)}"' for name, url in urls.items() if url)
        if tag != "source":
            self._enclose(f'<{tag}{given} controls="" preload="none">', f"</{tag}>")
        elif given:
            self._enclose(f"<source{given}>", "")

    def _frame(self, attributes: Mapping[str, str]) -> None:
        url = None if is_tiny(attributes) else web_address(source_of(attributes), self._base)
        if not url or is_decoration(url) or self._open[-2].fallback:
            return
        page, picture = player_at(url)
        self._shows_something = True
        self.room -= _ADDED_TO_A_LINK
        self._enclose(f'<a href="{escape(page)}" target="_blank" class="embed">', "")
        if picture:
            self._picture({"src": picture})
        else:
            self._enclose(escape(host_of(page).removeprefix("www.")), "")
        self._pieces.append("</a>")

    def _embeddable(self, reference: str | None, *, is_picture: bool = False) -> str | None:
        """Return an address that a browser may load with no click."""
        url = web_address(reference, self._base)
        if not url or (is_picture and is_decoration(url)):
            return None
        if is_picture:
            self.images.append(url)
        if not self._at_home and is_at_home(url):
            return None
        self._shows_something = True
        return url

    def _enclose(self, opening: str, closing: str, *, inline: bool = False) -> None:
        """Write what goes before the open element's content, and note what goes after it."""
        element, size = self._open[-1], len(opening) + len(closing)
        self.room -= size
        if self.room > 0:
            self._pieces.append(opening)
            element.closing = closing + element.closing
            element.inline += size * inline


def _is_hidden(attributes: Mapping[str, str]) -> bool:
    return bool(
        attributes
        and (
            attributes.get("hidden", "until-found") != "until-found"
            or _HIDDEN.search(attributes.get("style", ""))
            or _HIDDEN_CLASS.search(attributes.get("class", ""))
        )
    )


def _copied(tag: str, attributes: Mapping[str, str]) -> str:
    if not attributes:
        return ""
    return "".join(
        f' {name}="{escape(attributes[name])}"'
        for name, form in ATTRIBUTES.get(tag, {}).items()
        if name in attributes and form.fullmatch(attributes[name])
    )
