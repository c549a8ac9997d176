"""Which of a feed's items a topic holds."""

from dataclasses import dataclass, field
from functools import cached_property

from ..alerts.model import Point
from ..digest import digest
from .fields import DISTANCE
from .filters import Filter
from .words import fold_for_search, split_search

MAX_TOPICS = 100


@dataclass(frozen=True)
class Selection:
    """What an item must meet. It is false if every item does."""

    filter: Filter = field(default_factory=Filter)
    texts: tuple[str, ...] = ()
    """Folded words and phrases, all of which the item must hold as a search finds them."""

    def __bool__(self) -> bool:
        return bool(self.filter or self.texts)

    @cached_property
    def _digest(self) -> str:
        return f"{digest(repr((self.filter.digest, self.texts))):016x}"

    def name_in(self, feed_id: str, home: Point) -> str:
        """Its stored matches go by this name, which holds all that decides them."""
        place = f" {home[0]} {home[1]}" if self.filter.tests(DISTANCE) else ""
        return f"{feed_id} {self._digest}{place}"


def sought_in_items(search: str, feed_name: str) -> tuple[str, ...]:
    """The words and phrases of a search that a feed's name does not already hold."""
    terms, name = split_search(search), fold_for_search(feed_name)
    return tuple(text for text in (*terms.words, *terms.phrases) if text not in name)
