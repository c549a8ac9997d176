"""A JSON Feed cut into its items by ijson, which can pause and keeps what precedes a cut."""

import marshal
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import ijson

from .errors import FeedError
from .limits import MAX_DEPTH, MAX_ITEMS, MAX_MARKUP, MAX_TAGS, Steps
from .text import CONTROLS

_ABOUT_THE_FEED = {
    "version",
    "title",
    "home_page_url",
    "feed_url",
    "author",
    "authors",
    "icon",
    "favicon",
    "items",
}
_MAX_VALUES = 200_000
_MAX_STRING = 6 * MAX_MARKUP + 100
_SHORT = 4096
_CHUNK = 2**15
_NUMBER_OR_LAST_COMMA = re.compile(rb"[-\dNI,](?:(?<=,)(?=\s*+[]}])|(?<!,)[\w.+-]*)")
_PAIR_OR_HALF = re.compile(rb"\\u(?i:d[89ab]\w\w\\ud[c-f]\w\w|(d[89a-f][\da-f]{2}))")
_NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


class Layout:
    """A feed's own members, and its items, marshalled to stay small. None without such a list."""

    def __init__(self) -> None:
        self.head: dict[str, Any] = {}
        self.items: list[bytes] | None = None
        self.complete = False
        self._key = ""
        self._depth = self._values = self._size = 0
        self._floor = 1
        """The depth at which a value is whole: 1 for a member of the feed, 2 for an item."""
        self._builder = ijson.ObjectBuilder()

    def take(self, event: str, value: Any) -> None:
        """Follow one event of the parser."""
        before, self._depth = self._depth, self._depth + _NESTING.get(event, 0)
        if before > self._floor:
            self._build(event, value)
        elif not before or self._depth < before:
            self._floor, self.complete = 1, not self._depth
        elif event == "map_key":
            self._key = value
        elif before == 1 and (self._key, event) == ("items", "start_array"):
            self._floor, self.items = 2, []
        else:
            self._builder, self._values, self._size = ijson.ObjectBuilder(), 0, 0
            self._build(event, value)

    def _build(self, event: str, value: Any) -> None:
        if isinstance(value, str):
            value = value[: MAX_MARKUP if self._size < 3 * MAX_MARKUP else _SHORT]
            self._size += len(value)
        self._builder.event(event, value)
        self._values += 1
        if self._depth > MAX_DEPTH:
            raise FeedError("too_deep", limit=MAX_DEPTH)
        if self._values > _MAX_VALUES or self._size > 20 * MAX_MARKUP:
            raise FeedError("broken_feed")
        if self._depth == self._floor == 2 and self.items is not None:
            self.items.append(marshal.dumps(self._builder.value, 2))
            if len(self.items) > MAX_ITEMS:
                raise FeedError("too_many_items", limit=MAX_ITEMS)
        elif self._depth == 1 and self._key in _ABOUT_THE_FEED:
            self.head[self._key] = self._builder.value


def split(pieces: Iterable[bytes]) -> Steps[Layout]:
    """Find the items of a feed in UTF-8, leaving out one that is cut off."""
    layout, events, count, faulty = Layout(), ijson.sendable_list(), 0, False
    # Without `use_float`, a number of 5,000 digits that got through would crash the interpreter.
    parser = ijson.basic_parse_coro(events, use_float=True)
    for chunk in _mended(pieces):
        try:
            # An empty chunk is only a pause, but would tell ijson that the document has ended.
            if chunk:
                parser.send(chunk)
        except ijson.JSONError:
            faulty = True
        for event in events:
            layout.take(*event)
        if (count := count + len(events)) > MAX_TAGS:
            raise FeedError("broken_feed")
        if faulty or layout.complete:
            break
        events.clear()
        yield
    with suppress(ijson.JSONError):
        parser.close()
    if not layout.complete and (faulty or layout.items is None):
        meant = layout.items is not None or "jsonfeed.org" in str(layout.head.get("version"))
        raise FeedError("broken_feed" if meant else "not_a_feed")
    return layout


def _mended(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Respell what ijson refuses or fails on, and what feeds made from templates often hold.

    That is a line break or half an emoji in a string, a comma before a closing bracket, and a huge
    string or number. Numbers become strings, which also keeps the spelling of an id.
    """
    rest = b""
    for piece in pieces:
        text = rest + piece.translate(None, CONTROLS)
        # With no escaped quotes left, every second part is a string.
        parts = text.replace(rb"\\", rb"\u005c").replace(rb"\"", rb"\u0022").split(b'"')
        if len(parts) % 2:
            cut = max(parts[-1].rfind(b","), len(parts[-1]) - _CHUNK, 0)
            parts[-1], rest = parts[-1][:cut], parts[-1][cut:]
        else:
            rest = b'"' + _abridged(parts.pop())
        parts[::2] = _between_strings(b"\0".join(parts[::2])).split(b"\0")
        if len(parts) > 1:
            parts[1::2] = _in_strings(b'"'.join(parts[1::2])).split(b'"')
        text = b'"'.join(parts)
        yield from (text[start : start + _CHUNK] for start in range(0, len(text) + 1, _CHUNK))
    yield _between_strings(rest.partition(b'"')[0])


def _abridged(start: bytes) -> bytes:
    """Cut the start of a string to size, between characters, and keep an escape that has begun."""
    if len(start) <= _MAX_STRING:
        return start
    kept = start[:_MAX_STRING].decode(errors="ignore").encode()
    return kept[:-6] + kept[-6:].partition(b"\\")[0] + b"\\" * start.endswith(b"\\")


def _between_strings(text: bytes) -> bytes:
    return _NUMBER_OR_LAST_COMMA.sub(
        lambda match: b"" if match[0] == b"," else b'"%s"' % match[0], text
    )


def _in_strings(text: bytes) -> bytes:
    text = text.replace(b"\n", rb"\n").replace(b"\r", rb"\r").replace(b"\t", rb"\t")
    # Half an emoji moves to a private plane, where UTF-8 can hold it and texts leave it out.
    return _PAIR_OR_HALF.sub(
        lambda match: chr(0x100000 + int(match[1], 16)).encode() if match[1] else match[0], text
    )
