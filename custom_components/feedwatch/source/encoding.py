"""Bytes as UTF-8. feedparser chooses the encoding, but for one piece of a document at a time.

Decoding 26 MB at once holds the GIL for half a second, and one stray byte would make feedparser
read all the other items in a wrong encoding too.
"""

import codecs
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from feedparser.encodings import convert_to_utf8, parse_content_type

_PIECE = 2**17
_DECLARATION = re.compile(rb"""<\?xml\s[^>]{0,200}?encoding\s*=\s*["']([\w.:-]{1,40})["']""")
_BOUNDARY = re.compile(rb"[\s<>\"]")
_MAX_PROLOG = 256 * 1024


@dataclass(frozen=True, slots=True)
class Encoded:
    """A document whose markup is ASCII, with the encodings that its server and it claim."""

    data: bytes
    served: str
    declared: str

    @classmethod
    def of(cls, body: bytes, content_type: str, chosen: str | None = None) -> Encoded:
        """Take a body as it was served."""
        if (marked := json.detect_encoding(body)) != "utf-8":
            # A byte-order mark outranks every label, and UTF-16 cannot be searched as bytes.
            chunks = (body[start : start + _PIECE] for start in range(0, len(body), _PIECE))
            texts = codecs.iterdecode(chunks, marked, "replace")
            return cls(b"".join(text.encode() for text in texts), "utf-8", "utf-8")
        if chosen and is_known(chosen):
            return cls(body, chosen, chosen)
        declaration = _DECLARATION.search(body, 0, _MAX_PROLOG)
        declared = _credible(declaration[1].decode() if declaration else "") or "utf-8"
        return cls(body, _credible(parse_content_type(content_type)[1]) or declared, declared)

    def to_utf8(self, piece: bytes) -> bytes:
        """Convert a part of the document that starts and ends between characters."""
        headers = {"content-type": f"application/xml; charset={self.served}"}
        labelled = f'<?xml version="1.0" encoding="{self.declared}"?>\n'.encode() + piece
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
    """Tell whether a label names an encoding that a document can be read in."""
    return bool(_credible(label))


def _credible(label: str) -> str:
    """Return a label unless the markup disproves it, as it does .NET's habitual `utf-16`."""
    try:
        return label if b"<a>+-\\n.".decode(label) == "<a>+-\\n." else ""
    except LookupError, ValueError:
        return ""
