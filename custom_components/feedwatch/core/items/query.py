"""Which kept items are asked for."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .filters import Filter


@dataclass(frozen=True, slots=True, kw_only=True)
class ItemQuery:
    """Items must meet all that is given."""

    keys: tuple[str, ...] | None = None
    since: float | None = None
    """Found from this time on. For those that were there before, their date counts."""
    through: int | None = None
    """The id of the last item that was there when the user looked."""
    search: str = ""
    filter: Filter = field(default_factory=Filter)
    unread_only: bool = False
    saved_only: bool = False
    unplayed_only: bool = False
    active_only: bool = False
    audio_only: bool = False
    skip_duplicates: bool = False
    max_per_feed: int | None = None
    oldest_first: bool = False
    alerts_first: bool = False
    """Active alerts come before all other items, the worst first."""


class Cursor(NamedTuple):
    """Where an item stands in the library's order. A page goes on after one."""

    listed_at: float
    date: int
    id: int


def needs_content(wanted: Filter) -> bool:
    """Whether a filter looks at items' whole texts, which are stored apart."""
    return any(rule.field == "content" for rule in wanted.rules)
