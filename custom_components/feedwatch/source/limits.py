"""The limits that XML and JSON documents share."""

from collections.abc import Generator

type Steps[T] = Generator[None, None, T]
"""Work that pauses often, so that feeds can take turns on one thread."""

MAX_ITEMS = 50_000
MAX_DEPTH = 256
MAX_TAGS = 4_000_000
"""Eighty for each item at the limit. More would only be there to keep the reader busy."""
MAX_MARKUP = 200_000
"""Characters of one text that are read. Parsers hold the GIL in proportion to it."""


def finished[T](steps: Steps[T]) -> T:
    """Do all steps, and return their result."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: T = end.value
        return result
