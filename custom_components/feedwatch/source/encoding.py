"""Bytes in any encoding as UTF-8, which is feedparser's work."""

from feedparser.encodings import convert_to_utf8, parse_content_type

_NON_ASCII = bytes(range(0x80, 0x100))


def to_utf8(body: bytes, content_type: str = "") -> bytes:
    """Return a document in UTF-8, without its byte-order mark and XML declaration."""
    # A charset that Python does not know leaves the choice to the document itself.
    charset = parse_content_type(content_type)[1] or "unstated"
    # White space would hide the declaration, and half a character at a cut would discredit it.
    body = body.lstrip().rstrip(_NON_ASCII)
    # feedparser's pattern for the declaration backtracks over the whole first line.
    body = body[:200].replace(b"?>", b"?>\n", 1) + body[200:]
    data: bytes = convert_to_utf8({"content-type": f"application/xml;charset={charset}"}, body, {})
    return data.partition(b"?>")[2].lstrip()
