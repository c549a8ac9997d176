"""Which rows are news when a page is watched by another selector."""

from ..identity.recognition import Recognition
from .models import Item

NO_ROWS = ("list_not_found", "page_needs_scripts", "consent_wall")
"""Why a selector finds nothing. An empty list can look like either wall."""

# A page gives the day of a row, but seldom its time.
_DAY = 86400


def came_meanwhile(found: Recognition, since: float, *, was_lost: bool) -> list[Item]:
    """The unknown rows that came after the last good poll. The new list may reach further back.

    If the old list `was_lost`, the new one is its successor, even if they share no row.
    """
    known = [key for key in found.keys if key in found.known]
    older_end = set(found.keys[found.keys.index(known[-1]) :] if known else ())
    newest_known = max((found.items[key].date or 0 for key in known), default=0)

    def is_new(item: Item) -> bool:
        if item.date is None:
            return item.key not in older_end if known else was_lost
        return item.date > since - _DAY or 0 < newest_known < item.date

    return list(filter(is_new, found.unknown))
