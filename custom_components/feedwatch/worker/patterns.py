"""Users' regular expressions, within a limit of memory, for an engine that can be stopped."""

import re

import regex

MAX_SIZE = 50_000
"""Of all patterns in one filter. A unit takes up to 500 bytes."""

# Ignoring case adds to a set each letter that folds to several, such as ß.
_SET_SIZE = 50
# A repeat with a least count, and the character before it. Verbose mode allows space and comments.
_REQUIRED_REPEAT = re.compile(r"(?<=(.))(?:\+|\{(?=((?:[\d\s]|#.*?\n)+)))", re.DOTALL)
_RECURSION = re.compile(r"\(\?(?:R|[+-]?\d|&|P[>&])")


class PatternTooLargeError(ValueError):
    """Patterns would take too much memory."""


class Patterns:
    """The patterns of one filter. No cache keeps them, so their memory is freed with it."""

    def __init__(self) -> None:
        self._compiled: dict[str, regex.Pattern[str]] = {}
        self._size = 0

    def compile(self, pattern: str) -> regex.Pattern[str]:
        """Compile a pattern, or raise ValueError with the reason. Blocks."""
        if pattern not in self._compiled:
            size = self._size + _size_of(pattern)
            if size > MAX_SIZE or _RECURSION.search(pattern):
                raise PatternTooLargeError
            flags = regex.IGNORECASE | regex.FULLCASE
            try:
                self._compiled[pattern] = regex.compile(pattern, flags, cache_pattern=False)
            except (regex.error, RecursionError, LookupError) as error:
                raise ValueError(str(error)) from None
            self._size = size
        return self._compiled[pattern]


def _size_of(pattern: str) -> int:
    """At least the size of a compiled pattern, in which the engine writes out required repeats.

    This parses nothing, so no syntax can mislead it: a repeated group may be the whole pattern.
    """
    size, copies = len(pattern) + _SET_SIZE * pattern.count("["), 1
    for before, digits in _REQUIRED_REPEAT.findall(pattern):
        count = int(re.sub(r"#.*|\s", "", digits) or 1)
        if before in ")}" or before.isspace():
            copies *= count + 1
        else:
            size += count * (_SET_SIZE if before == "]" else 1)
    return size * copies
