"""Rows that SQLite hands out and that cannot be decoded, as after a flipped bit.

Such a row is passed over and reported, and stays where it is.
"""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from .formats import MISSHAPEN

type DamagedRow = tuple[str, object]
"""A table, and what identifies the row in it."""

_damaged: ContextVar[set[DamagedRow]] = ContextVar("damaged")


def readable[T](table: str, rows: Iterable[Sequence[Any]], decode: Callable[..., T]) -> Iterator[T]:
    """Yield `decode(*row)` for each row where that works. A row's first column identifies it."""
    for row in rows:
        try:
            yield decode(*row)
        except (*MISSHAPEN, zlib.error):
            _damaged.get(set()).add((table, row[0]))


@contextmanager
def noting_damage(damaged: set[DamagedRow]) -> Iterator[None]:
    """Add the rows that `readable` passes over on this thread to a set."""
    with _damaged.set(damaged):
        yield
