"""HTML as the events of lxml's parser: a tree could grow many times as large as bad markup."""

from collections.abc import Mapping

from lxml import etree

from ..limits import MAX_DEPTH

_CHUNK = 2**13
_MAX_TAG = 2**19


class HtmlReader:
    """Reads HTML for a subclass, which collects what it needs from the events."""

    def __init__(self) -> None:
        self._depth = 0
        self._since_event = 0

    def read(self, utf8: bytes) -> bool:
        """Read as far as the work stays in proportion to the size. Tell whether that was all."""
        parser = etree.HTMLParser(target=self, encoding="utf-8")
        for start in range(0, len(utf8), _CHUNK):
            # libxml2 compares a stray end tag with every open element, and lxml holds the GIL
            # for all the attributes of a tag.
            if self._depth > MAX_DEPTH or self._since_event > _MAX_TAG:
                return False
            self._since_event += _CHUNK
            parser.feed(utf8[start : start + _CHUNK])
        parser.close()
        return True

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        """Enter an element."""
        self._depth += 1
        self._since_event = 0

    def end(self, tag: str) -> None:
        """Leave an element."""
        self._depth -= 1

    def data(self, text: str) -> None:
        """Pass text."""
        self._since_event = 0

    def close(self) -> None:
        """Finish. lxml requires this method."""
