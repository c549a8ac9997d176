"""Users' regular expressions, with an engine that can be stopped."""

import re
from functools import lru_cache
from math import prod
from time import thread_time

import regex

from ..core.items.rules import Search

SECONDS_AN_ITEM = 0.25
MAX_REPEATS = 100_000

_LEAST_REPEATS = re.compile(r"(?<!\\[pPNx])\{[\s#]*(\d[\d\s]*)")


@lru_cache(maxsize=256)
def compiled(pattern: str) -> regex.Pattern[str]:
    """Compile a pattern, or raise ValueError with the reason. Blocks."""
    # The engine writes out each required repeat, with no limit on time or memory.
    counts = (int("".join(count.split())) or 1 for count in _LEAST_REPEATS.findall(pattern))
    if prod(counts) > MAX_REPEATS:
        raise ValueError("too many repeats")
    try:
        return regex.compile(pattern, regex.IGNORECASE | regex.FULLCASE)
    except (regex.error, RecursionError, LookupError) as error:
        raise ValueError(str(error)) from None


def searcher() -> Search:
    """A search for one item. All its patterns share the time limit."""
    deadline = thread_time() + SECONDS_AN_ITEM

    def search(pattern: str, text: str) -> bool:
        if (left := deadline - thread_time()) <= 0:
            raise TimeoutError
        try:
            return compiled(pattern).search(text, concurrent=True, timeout=left) is not None
        except MemoryError:
            raise TimeoutError from None

    return search
