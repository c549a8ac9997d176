"""Bytes as UTF-8. feedparser chooses the encoding, but for one piece of a document at a time.

Decoding 26 MB at once holds the GIL for a quarter of a second, and one stray byte would make
feedparser read all the other items in a wrong encoding too.
"""

import codecs
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from feedparser.encodings import convert_to_utf8, parse_content_type

from .limits import Steps, finished

_PIECE = 2**17
_DECLARATION = re.compile(rb"""<\?xml\s[^>]{0,200}?encoding\s*=\s*["']([\w.:-]{1,40})["']""")
_META = re.compile(rb"""(?i)<meta\s[^<>]{0,200}?charset\s*=\s*["']?([\w.:-]{1,40})""")
_BOUNDARY = re.compile(rb"[\s<>\"]")
# What browsers take a label to mean. UTF-8 goes before an encoding that accepts nearly any bytes.
_MEANINGS = {
    "big5": ("big5hkscs",),
    "cp1252": ("utf-8", "cp1252"),
    "euc_jp": ("euc_jis_2004",),
    "euc_kr": ("cp949",),
    "gb2312": ("gb18030",),
    "gbk": ("gb18030",),
    "shift_jis": ("utf-8", "cp932"),
}


@dataclass(frozen=True, slots=True)
class Encoded:
    """A document whose markup is ASCII, with the encodings that are claimed, or chosen, for it."""

    data: bytes
    claimed: tuple[str, ...] = ()
    chosen: str = ""

    @classmethod
    def of(cls, body: bytes, content_type: str, chosen: str | None = None) -> Encoded:
        """Take a body as it was served. A byte-order mark outranks every label."""
        return finished(cls.in_steps(body, content_type, chosen))

    @classmethod
    def in_steps(cls, body: bytes, content_type: str, chosen: str | None) -> Steps[Encoded]:
        """Do what `of` does, with pauses."""
        if (marked := json.detect_encoding(body)) != "utf-8":
            # UTF-16 cannot be searched as bytes.
            chunks = (body[start : start + _PIECE] for start in range(0, len(body), _PIECE))
            converted = []
            for text in codecs.iterdecode(chunks, marked, "replace"):
                converted.append(text.encode())
                yield
            return cls(b"".join(converted), chosen="utf-8")
        if meant := _meaning(chosen or ""):
            return cls(body, chosen=meant[-1])
        served = _meaning(parse_content_type(content_type)[1])
        return cls(body, served + _labelled(_DECLARATION, body))

    @classmethod
    def of_page(cls, body: bytes, content_type: str) -> Encoded:
        """Take a web page, which names its encoding in a `meta` element."""
        page = cls.of(body, content_type)
        return replace(page, claimed=page.claimed + _labelled(_META, body))

    def to_utf8(self, piece: bytes) -> bytes:
        """Convert a part of the document that starts and ends between characters."""
        if self.chosen:
            return piece.decode(self.chosen, "replace").encode()
        first, second, *_ = *dict.fromkeys(self.claimed), "utf-8", "utf-8"
        headers = {"content-type": f"application/xml; charset={first}"}
        labelled = f'<?xml version="1.0" encoding="{second}"?>\n'.encode() + piece
        converted: bytes = convert_to_utf8(headers, labelled, {})
        return converted.partition(b"\n")[2]

    def pieces(self) -> Iterator[bytes]:
        """Yield the whole document in UTF-8."""
        start = 0
        while start < len(self.data):
            boundary = _BOUNDARY.search(self.data, start + _PIECE, start + 2 * _PIECE)
            end = boundary.start() if boundary else start + 2 * _PIECE
            yield self.to_utf8(self.data[start:end])
            start = end


def is_known(label: str) -> bool:
    """Tell whether a label names an encoding that can be chosen. UTF-16 needs no choosing."""
    return bool(_meaning(label))


def _labelled(pattern: re.Pattern[bytes], body: bytes) -> tuple[str, ...]:
    label = pattern.search(body, 0, 2 * _PIECE)
    return _meaning(label[1].decode()) if label else ()


def _meaning(label: str) -> tuple[str, ...]:
    """Return nothing for a label that the markup disproves, like .NET's habitual `utf-16`."""
    try:
        name = codecs.lookup(label.strip().lower().removeprefix("x-")).name
        fits = b"<a>+-\\n.".decode(name, "replace") == "<a>+-\\n."
    except LookupError, ValueError:
        return ()
    return _MEANINGS.get(name, (name,)) if fits else ()
