"""Which kept items are asked for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from .filters import Filter

NO_ALERT = -1


@dataclass(frozen=True, slots=True, kw_only=True)
class ItemQuery:
    """Items must meet all that is given."""

    user_id: str | None = None
    """Whose marks count. None, or a user who is no member, stands for the household."""
    keys: tuple[str, ...] | None = None
    ids: tuple[int, ...] | None = None
    within: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """The library sets this from a scope: by feed, the selections of topics that narrow it."""
    since: float | None = None
    """Found from this time on. For those that were there before, their date counts."""
    stored_since: float | None = None
    stored_before: float | None = None
    through: int | None = None
    """The id of the last item that was there when the user looked."""
    search: str = ""
    filter: Filter = field(default_factory=Filter)
    unread_only: bool = False
    read_only: bool = False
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
    severity: int = NO_ALERT
    """With `alerts_first`, the rank of an active alert."""


def needs_content(wanted: Filter) -> bool:
    """Whether a filter looks at items' whole texts, which are stored apart."""
    return any(rule.field == "content" for rule in wanted.rules)
