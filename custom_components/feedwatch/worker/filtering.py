"""Runs a filter over items, on a thread."""

from collections.abc import Container, Mapping
from functools import cached_property
from time import thread_time
from typing import TYPE_CHECKING

from homeassistant.core import HomeAssistant

from ..core.items.filters import Filter
from ..core.items.models import Item
from ..core.items.rules import RuleContext
from .pool import raise_if_cancelled

if TYPE_CHECKING:
    from .patterns import Patterns

SECONDS_AN_ITEM = 0.25
SECONDS_A_QUERY = 1.0
# A plain pattern needs less than this, so the size of a library alone ends no query.
QUERY_SECONDS_AN_ITEM = 0.0002


class FilterRun:
    """A filter at work for one poll, trigger or query. Make it on the event loop.

    An item for which the patterns take too long passes. A `strict` run raises TimeoutError
    instead, and also when they take too long for all its items together.
    """

    def __init__(self, hass: HomeAssistant, wanted: Filter, *, strict: bool = False) -> None:
        self._wanted = wanted
        self._home = hass.config.latitude, hass.config.longitude
        self._strict = strict
        self._query_seconds_left = SECONDS_A_QUERY
        self._item_seconds_left = SECONDS_AN_ITEM

    def passing[K](self, items: Mapping[K, Item], inactive: Container[K] = ()) -> list[K]:
        """The keys of the items that pass. Blocks."""
        return [key for key, item in items.items() if self.passes(item, active=key not in inactive)]

    def passes(self, item: Item, *, active: bool = True) -> bool:
        """Whether an item passes. Blocks."""
        raise_if_cancelled()
        self._item_seconds_left = SECONDS_AN_ITEM
        self._query_seconds_left += QUERY_SECONDS_AN_ITEM
        try:
            return self._wanted.passes(item, RuleContext(self._search, self._home, active))
        except TimeoutError:
            if self._strict:
                raise
            return True

    @cached_property
    def _patterns(self) -> Patterns:
        from .patterns import Patterns  # The engine is large, so it loads on first use.

        return Patterns()

    def _search(self, pattern: str, text: str) -> bool:
        if self._item_seconds_left <= 0 or (self._strict and self._query_seconds_left <= 0):
            raise TimeoutError
        try:
            compiled = self._patterns.compile(pattern)
            started = thread_time()
            found = compiled.search(text, concurrent=True, timeout=self._item_seconds_left)
        except MemoryError, ValueError:
            # An earlier release may have stored a pattern that is too large.
            raise TimeoutError from None
        spent = thread_time() - started
        self._item_seconds_left -= spent
        self._query_seconds_left -= spent
        return found is not None
