"""Ill-formed XML made well-formed, so that one reader serves both.

libxml2's recovery drops text at a bare ampersand and lets one unclosed `<br>` swallow the rest of
an item. feedparser's lenient mode spells ids differently, keeps half items and has quadratic
patterns. Here damage stays where it is, and what was well-formed keeps its meaning.
"""

import html
import re
from collections import Counter
from html.entities import html5

from .errors import FeedError
from .limits import MAX_DEPTH
from .text import join_surrogates

_MAX_OPEN = 10_000
_MAX_ATTRIBUTES = 128
_MAX_TEXT = 2**20
"""Bytes kept of one text. libxml2 refuses ten million, and far less is read."""

# Every repetition is bounded, because a match holds the GIL.
_NAME = rb"[A-Za-z_][\w.-]{0,99}+(?::[A-Za-z_][\w.-]{0,99}+)?+"
_TOKEN = re.compile(
    rb"(?P<text>(?:[^<&>]{1,1024}+[\x80-\xbf]{0,3}+|&(?:amp|lt|gt|quot|apos);){1,256}+)"
    rb"|</(?P<end>" + _NAME + rb")\s{0,999}+>"
    rb"|(?P<start><(?P<name>" + _NAME + rb")(?P<attributes>"
    rb"""\s(?:=\s?"[^"<]{0,500000}+"|=\s?'[^'<]{0,500000}+'|[^<>=]{1,1024}+|=){0,512}+|/?)>)"""
    rb"|(?P<section><!\[CDATA\[|<!--|<\?)"
    rb"|(?P<loose>(?:&#?\w{1,32};){1,2}+(?:&#(?:5[67]|[xX][dD][c-fC-F])\w{2,3};)?|[<&>])"
)
_ATTRIBUTE = re.compile(
    rb"(?<![\w:.-])(" + _NAME + rb""")\s{0,9}=\s{0,9}(?:"([^"]*)"|'([^']*)'|([^\s"']+))"""
)
_REFERENCE = re.compile(r"&#[0-9]{1,10};|&#[xX][0-9a-fA-F]{1,8};|&\w{1,32};|[<&>\"]")
_SECTION_ENDS = {b"<![CDATA[": b"]]>", b"<!--": b"-->", b"<?": b"?>"}
_CONTROLS = bytes(set(range(0x20)) - set(b"\t\n\r"))
_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ITEMS = {b"item", b"entry", b"atom:entry"}


def mend(data: bytes) -> tuple[bytes, bool]:
    """Return well-formed XML for UTF-8 that starts with its root, and whether it was complete.

    An item that is cut off is left out. An entity that HTML does not know stays as text.
    """
    data = data.translate(None, _CONTROLS)
    for noncharacter in "\ufffe\uffff":
        data = data.replace(noncharacter.encode(), b"")
    writer = _Writer()
    section_ends = dict(_SECTION_ENDS)
    position = 0
    while token := _TOKEN.match(data, position):
        position = token.end()
        match token.lastgroup:
            case "text":
                writer.text(token[0])
            case "start":
                writer.start(token["name"], token["attributes"])
            case "end":
                writer.end(token["end"].lower())
            case "section":
                position = _section(data, token, section_ends, writer)
            case _:
                writer.text(_escape(token[0]))
    return writer.finish()


def _section(data: bytes, token: re.Match[bytes], ends: dict[bytes, bytes], writer: _Writer) -> int:
    """Keep character data, skip a comment or an instruction, and return where it ends."""
    opening = token[0]
    end = data.find(ends[opening], token.end()) if opening in ends else -1
    if end < 0:
        # No later one ends either, and looking again each time would be quadratic.
        ends.pop(opening, None)
        writer.text(_escape(opening))
        return token.end()
    if opening == b"<![CDATA[":
        content = data[token.start() : min(end, token.start() + _MAX_TEXT)]
        writer.text(content.decode(errors="ignore").encode() + b"]]>")
    return end + len(ends[opening])


def _escape(raw: bytes) -> bytes:
    """Spell text so that XML reads it as HTML would."""

    def respell(match: re.Match[str]) -> str:
        known = match[0].startswith("&#") or match[0][1:] in html5
        return html.escape(html.unescape(match[0]) if known else match[0])

    return _FORBIDDEN.sub("", _REFERENCE.sub(respell, join_surrogates(raw.decode()))).encode()


def _attributes(raw: bytes) -> bytes:
    values: dict[bytes, bytes] = {}
    for match in _ATTRIBUTE.finditer(raw[:_MAX_TEXT].decode(errors="ignore").encode()):
        values.setdefault(match[1], match[2] or match[3] or match[4] or b"")
        if len(values) == _MAX_ATTRIBUTES:
            break
    return b"".join(b' %s="%s"' % (name, _escape(value)) for name, value in values.items())


class _Writer:
    """Writes tags so that they balance."""

    def __init__(self) -> None:
        self._out = bytearray()
        self._open: list[tuple[bytes, int, int]] = []
        """Name, and where the start tag begins and ends."""
        self._counts: Counter[bytes] = Counter()
        self._text_size = 0
        self._complete = False

    def text(self, text: bytes) -> None:
        if self._text_size < _MAX_TEXT:
            self._text_size += len(text)
            self._out += text

    def start(self, name: bytes, attributes: bytes) -> None:
        empty = attributes.endswith(b"/")
        if name.lower() in _ITEMS and not empty:
            # The item before it may lack its end tag.
            self.end(name.lower())
            self._complete = False
        begin, self._text_size = len(self._out), 0
        self._out += b"<%s%s >" % (name, attributes and _attributes(attributes.removesuffix(b"/")))
        self._open.append((name, begin, len(self._out)))
        self._counts[name.lower()] += 1
        if len(self._open) > _MAX_OPEN:
            raise FeedError("too_deep", limit=MAX_DEPTH)
        if empty:
            self.end(name.lower())

    def end(self, name: bytes) -> None:
        if not self._counts[name]:
            return
        while (inner := self._open[-1][0].lower()) != name:
            self._close(empty=inner not in _ITEMS and inner != b"channel")
        if len(self._open) > 1:
            self._close()
        else:
            # The root stays open, in case more items follow its end tag.
            self._complete = True

    def finish(self) -> tuple[bytes, bool]:
        for index, (name, begin, _) in enumerate(self._open):
            if name.lower() in _ITEMS:
                del self._out[begin:], self._open[index:]
                break
        while self._open:
            self._close()
        return bytes(self._out), self._complete

    def _close(self, *, empty: bool = False) -> None:
        """End the innermost element. One with no end tag, like `<br>`, is taken to be empty."""
        name, _, end = self._open.pop()
        self._counts[name.lower()] -= 1
        if empty:
            self._out[end - 2] = ord("/")
        else:
            self._out += b"</%s>" % name
            self._text_size = 0
