"""From sanitised HTML to the words that a reader gets from it, and from plain text to HTML."""

import re
from collections.abc import Iterator, Mapping
from html import escape
from itertools import count

from ..text import tidy
from .events import HtmlReader

BLOCKS = frozenset(
    {
        *("address", "article", "aside", "blockquote", "br", "caption", "dd", "details", "div"),
        *("dl", "dt", "figcaption", "figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6"),
        *("header", "hr", "li", "main", "nav", "ol", "p", "pre", "section", "summary", "table"),
        *("tr", "ul"),
    }
)
ADDRESS = re.compile(r"https?://(?:[^\s<>\"()]|\([^\s<>\"()]{0,99}\)){1,4096}(?<![.,;:!?'\]])")

_REWORDED = {"a", "del", "rp", "rt", "s", "sub", "sup"}
_RAISED = str.maketrans("0123456789+-\u2212()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾")
_POWER = re.compile(r"[0-9+\u2212()-]+")
_NOTE_MARK = re.compile(r"\s*[0-9]{1,3}\s*")
# The ends of ordinals and abbreviations, signs such as ™, and marks that are set apart already.
_JOINS_ITS_WORD = re.compile(r"(?:[^\W\d]{2,}|[aeoºª]|\W+|\[.*|[\W\d]*,[\W\d]*)")
_FILE_NAME = re.compile(r".*\.(?:jpe?g|png|gif|webp)|[a-z-]*[_\d][\w-]*", re.I | re.ASCII)
_SENTENCE = re.compile(r"\S+ \S+ .*[.!?…][\"'”)]?")
_CAPTION = 300
"""Beside no more text than this, a picture is the item, and its hover text belongs to it."""
# Newsletters fill the preview of a mail program with characters that cannot be seen.
_PADDING = re.compile(r"(?:[\u034f\u200c]\s*){3,}")
_AFTER_A_NUMBER = re.compile(r"\x00\s*")
_REDDIT_FOOTER = re.compile(r"\s?submitted by \S+(?: to \S+)?\s\[link\] \[[^]\n]{1,20}\]$")


def plain_text(html: str) -> str:
    """Return what sanitised HTML says, with one paragraph a line."""
    reader = _Words()
    reader.read(f"<body>{html}".encode(errors="ignore"))
    words = _AFTER_A_NUMBER.sub(" ", "".join(reader.parts))
    words = tidy(_PADDING.sub(" ", words) if "\u200c" in words or "\u034f" in words else words)
    if (own := without_footer(words)) != words or len(words) > _CAPTION:
        return own
    if not words and (struck := tidy(" ".join(reader.struck))):
        return f"~~{struck}~~"
    if words:
        said = [title for title, _ in reader.pictures if _SENTENCE.fullmatch(title)]
    else:
        said = [title or alt for title, alt in reader.pictures]
    more = dict.fromkeys(text for text in map(tidy, said) if text not in words)
    return "\n".join([words, *more]).strip()


def html_of(plain: str) -> str:
    """Return plain text as sanitised HTML: each line a paragraph, and each address a link."""

    def paragraph(line: str) -> Iterator[str]:
        position = 0
        for address in ADDRESS.finditer(line):
            url = escape(address[0])
            yield escape(line[position : address.start()], quote=False)
            yield f'<a href="{url}" target="_blank" rel="noopener noreferrer">{url}</a>'
            position = address.end()
        yield escape(line[position:], quote=False)

    return "".join(f"<p>{''.join(paragraph(line))}</p>" for line in plain.splitlines() if line)


def without_footer(words: str) -> str:
    """Leave out the line that Reddit ends each text with."""
    return _REDDIT_FOOTER.sub("", words) if "[link]" in words else words


class _Words(HtmlReader):
    """Collects the text, and beside it what is struck out and what pictures say."""

    def __init__(self) -> None:
        super().__init__()
        self.parts = [""]
        self.struck: list[str] = []
        self.pictures: list[tuple[str, str]] = []
        """The hover text and the alternative text of each."""
        self._preformatted = 0
        self._open: list[tuple[int, Mapping[str, str]]] = []
        """Where each open element starts whose text may be reworded, and its attributes."""
        self._lists: list[tuple[Mapping[str, str], list[tuple[int, str]]]] = []
        """Each open list's attributes, and the place and stated number of its items."""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        super().start(tag, attributes)
        if tag in BLOCKS:
            self.parts.append("\n")
            self._preformatted += tag == "pre"
            if tag in ("ol", "ul"):
                self._lists.append((attributes, []))
            elif tag == "li" and self._lists:
                self._lists[-1][1].append((len(self.parts) - 1, attributes.get("value", "")))
        elif tag in _REWORDED:
            self._open.append((len(self.parts), attributes))
        elif tag == "img":
            title, alt = (attributes.get(name, "").strip() for name in ("title", "alt"))
            self.pictures.append((_unless_a_file(title), _unless_a_file(alt)))

    def end(self, tag: str) -> None:
        super().end(tag)
        if tag in BLOCKS:
            if tag in ("ol", "ul"):
                self._number(*self._lists.pop(), ordered=tag == "ol")
            self.parts.append("\n")
            self._preformatted -= tag == "pre"
        elif tag in _REWORDED:
            start, attributes = self._open.pop()
            text = "".join(self.parts[start:])
            self.parts[start:] = [self._reworded(tag, attributes, text, self.parts[start - 1][-1:])]
        elif tag in ("td", "th"):
            self.parts.append(" ")

    def data(self, text: str) -> None:
        super().data(text)
        self.parts.append(text if self._preformatted else text.replace("\n", " "))

    def _reworded(self, tag: str, attributes: Mapping[str, str], text: str, previous: str) -> str:
        """Return what stands in plain text for an element that follows a certain character."""
        if tag in ("del", "s"):
            self.struck.append(text)
            return "\n" if "\n" in text else ""
        if tag in ("rp", "rt") or attributes.get("class") == "embed":
            return ""
        if tag == "a":
            is_note = "#" in attributes.get("href", "") and _NOTE_MARK.fullmatch(text)
            return f"[{text.strip()}]" if is_note and not previous.isspace() else text
        if tag == "sub":
            return f"_{text}" if previous.isdigit() and text[:1].isdigit() else text
        return _raised(text, previous)

    def _number(
        self, given: Mapping[str, str], items: list[tuple[int, str]], *, ordered: bool
    ) -> None:
        """Put each item's number before its first words, even if they are in a paragraph."""
        step = -1 if "reversed" in given else 1
        numbers = count(int(given.get("start") or (len(items) if step < 0 else 1)), step)
        for place, value in items if ordered else ():
            numbers = count(int(value), step) if value else numbers
            number = next(numbers)
            is_letter = given.get("type") in ("a", "A") and 0 < number <= 26
            self.parts[place] = (
                f"\n{chr(ord(given['type']) + number - 1) if is_letter else number}.\0"
            )


def _raised(text: str, previous: str) -> str:
    """Keep a power a power, and a footnote's mark apart from a number."""
    mark = text.strip()
    if _POWER.fullmatch(mark):
        return text.translate(_RAISED)
    if "," in mark and previous.isdigit():
        return f"[{mark}]"
    if not mark or not previous.strip() or _JOINS_ITS_WORD.fullmatch(mark):
        return text
    return text.replace(mark, f"^{mark}" if len(mark) == 1 else f"^({mark})")


def _unless_a_file(text: str) -> str:
    return "" if _FILE_NAME.fullmatch(text) else text
