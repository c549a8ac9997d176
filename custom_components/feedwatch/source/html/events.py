"""HTML as the events of lxml's parser: a tree could grow many times as large as bad markup."""

import threading
from collections.abc import Mapping
from typing import Protocol

from lxml import etree

from ..limits import MAX_DEPTH

_CHUNK = 2**13
_MAX_TAG = 2**19
# Making a parser takes longer than reading a short text, so each thread keeps one.
_idle = threading.local()


class Handler(Protocol):
    """Collects what it needs from the events."""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        """Enter an element."""

    def end(self, tag: str) -> None:
        """Leave an element."""

    def data(self, text: str) -> None:
        """Take text."""


def read_html(markup: str, handler: Handler) -> bool:
    """Read as far as the work stays in proportion to the size. Tell whether that was all."""
    parser: _Parser = vars(_idle).pop("parser", None) or _Parser()
    is_read = parser.read(f"<body>{markup}".encode(errors="ignore"), handler)
    if is_read:
        _idle.parser = parser
    return is_read


class _Parser:
    """lxml's parser and its target. One that has stopped midway cannot read another text."""

    _handler: Handler

    def __init__(self) -> None:
        self._lxml = etree.HTMLParser(target=self, encoding="utf-8")
        self._depth = self._since_event = 0

    def read(self, utf8: bytes, handler: Handler) -> bool:
        self._handler, self._depth = handler, 0
        for start in range(0, len(utf8), _CHUNK):
            # libxml2 compares a stray end tag with every open element, and lxml holds the GIL
            # for all the attributes of a tag.
            if self._depth > MAX_DEPTH or self._since_event > _MAX_TAG:
                return False
            self._since_event += _CHUNK
            self._lxml.feed(utf8[start : start + _CHUNK])
        self._lxml.close()
        return True

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        self._since_event = 0
        self._handler.start(tag, attributes)

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._handler.end(tag)

    def data(self, text: str) -> None:
        self._since_event = 0
        self._handler.data(text)

    def close(self) -> None:
        del self._handler
        self._since_event = 0
