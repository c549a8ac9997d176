"""Bytes as UTF-8. feedparser chooses among a document's labels, for one piece of it at a time.

Decoding 28 MB at once holds the GIL for a third of a second, and one stray byte would make
feedparser read all the other items in a wrong encoding too.
"""

import codecs
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from feedparser.encodings import convert_to_utf8, parse_content_type

from .limits import Steps

_PIECE = 2**17
_BOUNDARY = re.compile(rb"[\s<>\"]")
# XML's declaration or a page's `meta`. After a feed's start, one is only quoted.
_OWN_LABEL = re.compile(
    rb"""<(?:\?xml|meta)\s[^<>]{0,200}?(?:encoding|charset)\s*=\s*["']?(?P<label>[\w.:-]{1,40})"""
    rb"|<(?:\w{1,20}:)?(?:rss|feed|rdf|opml)[\s>]|\A\s*+\{",
    re.IGNORECASE,
)
# What browsers take a label to mean. UTF-8 goes before an encoding that accepts nearly any bytes.
_MEANINGS = {
    **dict.fromkeys(("big5", "cn-big5"), ("big5hkscs", "cp950")),
    **dict.fromkeys(("euc_kr", "ks_c_5601-1989", "windows-949"), ("cp949",)),
    **dict.fromkeys(("gb2312", "gb_2312", "gb_2312-80", "gbk"), ("gb18030",)),
    "cp1252": ("utf-8", "cp1252"),
    "euc_jp": ("euc_jis_2004",),
    "shift_jis": ("utf-8", "cp932"),
}


@dataclass(frozen=True, slots=True)
class Encoded:
    """A document whose markup is ASCII, with the encodings that are claimed, or chosen, for it."""

    data: bytes
    claimed: tuple[str, ...] = ()
    chosen: str = ""

    @classmethod
    def of(cls, body: bytes, content_type: str, chosen: str | None = None) -> Steps[Encoded]:
        """Take a body as it was served."""
        if (marked := json.detect_encoding(body)) != "utf-8":
            # A byte-order mark outranks every label, and UTF-16 cannot be searched as bytes.
            chunks = (body[start : start + _PIECE] for start in range(0, len(body), _PIECE))
            converted = []
            for text in codecs.iterdecode(chunks, marked, "replace"):
                converted.append(text.encode())
                yield
            return cls(b"".join(converted), chosen="utf-8")
        if meant := _meaning(chosen or ""):
            return cls(body, chosen=next((name for name in meant if name != "utf-8"), "utf-8"))
        own = _OWN_LABEL.search(body, 0, 2 * _PIECE)
        declared = _meaning(own["label"].decode()) if own and own["label"] else ()
        return cls(body, _meaning(parse_content_type(content_type)[1]) + declared)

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


def _meaning(label: str) -> tuple[str, ...]:
    """Return nothing for a label that the markup disproves, like .NET's habitual `utf-16`."""
    if (label := label.strip().lower().removeprefix("x-")) in _MEANINGS:
        return _MEANINGS[label]
    try:
        name = codecs.lookup(label).name
        fits = b"<a>+-\\n.".decode(name, "replace") == "<a>+-\\n."
    except LookupError, ValueError:
        return ()
    return _MEANINGS.get(name, (name,)) if fits else ()
