"""A JSON Feed cut into its items, so that a known item costs only a digest.

`json` holds the GIL until a value ends, so it is given no more than a window of text. A value that
is longer is walked member by member, and abridged.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from .errors import FeedError
from .limits import MAX_DEPTH, MAX_ITEMS, Steps

_WINDOW = 2**18
_MAX_STEPS = 4 * MAX_ITEMS
_MAX_WALK_DEPTH = 6
_MAX_MEMBERS = 100
_SHORT_MEMBER = 4096
# Numbers stay as they are spelled, for ids.
_DECODER = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)
_NOT_SPACE = re.compile(r"[^ \t\r\n]")
_IN_STRING = re.compile(r'(?:[^"\\]++|\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])*+')
_LAST_WORD = re.compile(r"[\w.+\\-]{0,32}\s*")


@dataclass(slots=True)
class Layout:
    """The JSON of a feed's own members, and of each item. `items` is None without such a list."""

    head: dict[str, str] = field(default_factory=dict)
    items: list[str] | None = None
    complete: bool = False


def split(pieces: Iterator[str]) -> Steps[Layout]:
    """Find the items of a feed, leaving out one that is cut off."""
    layout, walker = Layout(), _Walker(pieces)
    try:
        for key in walker.members():
            if key == '"items"' and walker.peek() == "[":
                layout.items = []
                for _ in walker.members():
                    yield
                    layout.items.append(walker.value(2))
                    if len(layout.items) > MAX_ITEMS:
                        raise FeedError("too_many_items", limit=MAX_ITEMS)
            elif (value := walker.value(1)) and len(layout.head) < _MAX_MEMBERS:
                layout.head[load(key)] = value
        layout.complete = True
    except ValueError:
        if layout.items is None or not walker.at_end():
            meant = layout.items is not None or "jsonfeed.org" in layout.head.get("version", "")
            raise FeedError("broken_feed" if meant else "not_a_feed") from None
    return layout


def load(source: str) -> Any:
    """Return the value of a part of a layout."""
    return _DECODER.decode(source)


class _Walker:
    """A position in a document. Its methods raise ValueError where the JSON does not go on."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self._pieces = pieces
        self._text = ""
        self._at = 0
        self._steps = 0

    def peek(self) -> str:
        """Skip white space, and return the next character, or nothing at the end."""
        while self._fill():
            if match := _NOT_SPACE.search(self._text, self._at):
                self._at = match.start()
                self._fill()
                return match[0]
            self._at = len(self._text)
        return ""

    def at_end(self) -> bool:
        """Tell whether at most half a word is left."""
        self.peek()
        return bool(_LAST_WORD.fullmatch(self._text, self._at))

    def members(self) -> Iterator[str]:
        """Stop before each value of an object or a list, and yield the JSON of its key, if any."""
        closing = "}" if self._take("{[") == "{" else "]"
        while self.peek() != closing:
            self._steps += 1
            if self._steps > _MAX_STEPS:
                raise FeedError("broken_feed")
            key = ""
            if closing == "}":
                key = self._string()
                self._take(":")
            yield key
            if self.peek() != closing:
                self._take(",")
        self._at += 1

    def value(self, depth: int) -> str:
        """Return the JSON of the next value, which lies within `depth` objects and lists."""
        first = self.peek()
        try:
            value, end = _DECODER.raw_decode(self._text, self._at)
        except RecursionError:
            raise FeedError("too_deep", limit=MAX_DEPTH) from None
        except ValueError:
            return self._abridged(first, depth)
        if end - self._at > _WINDOW:
            return self._abridged(first, depth)
        source, self._at = self._text[self._at : end], end
        if depth + source.count("[") + source.count("{") > MAX_DEPTH:
            _check_depth(value, depth)
        return source

    def _abridged(self, first: str, depth: int) -> str:
        if first == '"':
            return self._string()
        if depth >= _MAX_WALK_DEPTH:
            raise ValueError("too long or faulty")
        kept: list[str] = []
        room = 2 * _WINDOW
        for key in self.members():
            member = f"{key}:{self.value(depth + 1)}".removeprefix(":")
            if len(kept) < _MAX_MEMBERS and len(member) <= max(room, _SHORT_MEMBER):
                kept.append(member)
                room -= len(member)
        return f"{first}{','.join(kept)}{'}' if first == '{' else ']'}"

    def _string(self) -> str:
        self._take('"')
        start = self._stretch()
        while self._stretch():
            pass
        self._take('"')
        return f'"{start}"'

    def _stretch(self) -> str:
        self._fill()
        match = _IN_STRING.match(self._text, self._at, self._at + _WINDOW)
        stretch = match[0] if match else ""
        self._at += len(stretch)
        return stretch

    def _take(self, allowed: str) -> str:
        if not (character := self.peek()) or character not in allowed:
            raise ValueError("unexpected character")
        self._at += 1
        return character

    def _fill(self) -> bool:
        """Keep a window of text ahead, and tell whether any is left."""
        while len(self._text) - self._at <= _WINDOW and (piece := next(self._pieces, "")):
            self._text, self._at = self._text[self._at :] + piece, 0
        return self._at < len(self._text)


def _check_depth(value: object, depth: int) -> None:
    level = [value]
    for _ in range(MAX_DEPTH - depth):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
        ]
    if any(isinstance(child, dict | list) for child in level):
        raise FeedError("too_deep", limit=MAX_DEPTH)
