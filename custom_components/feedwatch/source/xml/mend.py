"""Ill-formed XML made well-formed, so that one reader serves both.

libxml2's recovery drops text at a bare ampersand and lets one unclosed `<br>` swallow the rest of
an item. feedparser's lenient mode spells ids differently and has quadratic patterns. Here damage
stays where it is, and what was well-formed keeps its meaning.
"""

import html
import re
from collections import Counter
from html.entities import html5

from ..text import CONTROLS, join_surrogates

_MAX_ATTRIBUTES = 128
_MAX_VALUES = 2**16
"""Characters in the values of one tag, after which only the start of each is kept."""
_MAX_OPEN = 40_000

# Every repetition is bounded, because a match holds the GIL.
_NAME = r"[A-Za-z_][\w.-]{0,99}+(?::[A-Za-z_][\w.-]{0,99}+)?+"
# A value may hold `<` only if its closing quote is where one belongs.
_VALUE = "|".join(
    rf"=\s?{q}(?:[^{q}<]{{0,999999}}+{q}|[^{q}]{{0,65536}}+{q}(?=[\s/>]))" for q in "\"'"
)
_TOKEN = re.compile(
    rf"</(?P<end>{_NAME})\s{{0,999}}+>"
    rf"|(?P<start><(?P<name>{_NAME})(?P<attributes>"
    rf"\s(?:{_VALUE}|[^<>=]{{1,256}}+|=){{0,300}}+|/?)>)"
    r"|(?P<section><!\[CDATA\[|<!--|<\?)"
    # Text never ends within a reference, or between the two halves of an emoji.
    r"|<?(?:[^<&]{1,256}+|&#?\w{0,32}+;?){0,256}+(?:&#(?:5[67]|[xX][dD][c-fC-F])\w{2,3};)?",
    re.ASCII,
)
_ATTRIBUTE = re.compile(
    rf"""(?<![\w:.-])({_NAME})\s{{0,9}}=\s{{0,9}}(?:"([^"]*)"|'([^']*)'|([^\s"']+))""", re.ASCII
)
_BARE_AMPERSAND = re.compile(r"&(?!#[0-9]{1,10};|#[xX][0-9a-fA-F]{1,8};|\w{1,32};)", re.ASCII)
_FOREIGN_REFERENCE = re.compile(r"&(?!(?:amp|lt|gt|quot);)#?\w+;", re.ASCII)
_SECTION_ENDS = {"<![CDATA[": "]]>", "<!--": "-->", "<?": "?>"}
_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def mend(utf8: bytes) -> str:
    """Return well-formed XML for text that starts with its root element.

    An entity that HTML does not know stays as text.
    """
    xml = _FORBIDDEN.sub("", utf8.translate(None, CONTROLS).decode(errors="replace"))
    writer = _Writer()
    section_ends = dict(_SECTION_ENDS)
    position = 0
    while position < len(xml) and (token := _TOKEN.match(xml, position)):
        position = token.end()
        match token.lastgroup:
            case "start":
                writer.start(token["name"], token["attributes"])
            case "end":
                writer.end(token["end"].lower())
            case "section":
                position = _section(token, section_ends, writer)
            case _:
                writer.text(_escape(token[0]))
    return writer.finish()


def _section(token: re.Match[str], ends: dict[str, str], writer: _Writer) -> int:
    """Keep character data, skip a comment or an instruction, and return where it ends."""
    opening = token[0]
    end = token.string.find(ends[opening], token.end()) if opening in ends else -1
    if end < 0:
        # No later one ends either, and looking again each time would be quadratic.
        ends.pop(opening, None)
        writer.text("" if opening == "<![CDATA[" else _escape(opening))
        return token.end()
    end += len(ends[opening])
    if opening == "<![CDATA[":
        writer.text(token.string[token.start() : end])
    return end


def _escape(text: str) -> str:
    """Spell text so that XML reads its references as HTML would."""

    def respell(match: re.Match[str]) -> str:
        known = match[0].startswith("&#") or match[0][1:] in html5
        return _FORBIDDEN.sub("", html.escape(html.unescape(match[0]) if known else match[0]))

    text = _FOREIGN_REFERENCE.sub(respell, _BARE_AMPERSAND.sub("&amp;", join_surrogates(text)))
    return text.replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def _attributes(text: str) -> str:
    values: dict[str, str] = {}
    room = _MAX_VALUES
    for match in _ATTRIBUTE.finditer(text):
        value = (match[2] or match[3] or match[4] or "")[: max(room, 500)]
        room -= len(values.setdefault(match[1], value))
        if len(values) == _MAX_ATTRIBUTES:
            break
    return "".join(f' {name}="{_escape(value)}"' for name, value in values.items())


class _Writer:
    """Writes tags so that they balance."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._open: list[tuple[str, int]] = []
        """The name of each open element, and which piece its start tag is."""
        self._counts: Counter[str] = Counter()

    def text(self, text: str) -> None:
        self._pieces.append(text)

    def start(self, name: str, attributes: str) -> None:
        self._open.append((name, len(self._pieces)))
        self._counts[name.lower()] += 1
        self._pieces.append(f"<{name}{_attributes(attributes.removesuffix('/'))}>")
        if attributes.endswith("/") or len(self._open) > _MAX_OPEN:
            self.end(name.lower())

    def end(self, name: str) -> None:
        if not self._counts[name]:
            return
        while self._open[-1][0].lower() != name:
            # An element with no end tag, like `<br>`, is taken to be empty.
            _, index = self._pop()
            self._pieces[index] = f"{self._pieces[index][:-1]}/>"
        # The root stays open for whatever follows it.
        if len(self._open) > 1:
            self._pieces.append(f"</{self._pop()[0]}>")

    def finish(self) -> str:
        return "".join(self._pieces) + "".join([f"</{name}>" for name, _ in reversed(self._open)])

    def _pop(self) -> tuple[str, int]:
        self._counts[self._open[-1][0].lower()] -= 1
        return self._open.pop()
