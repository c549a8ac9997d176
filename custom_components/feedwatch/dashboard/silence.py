"""Whether a feed has been silent for far longer than is usual for it."""

from collections.abc import Sequence

DAY = 86400
USUAL_OF_ITEMS = 20
TIMES_USUAL = 5
# A busy feed may take a week off, and no feed's usual gap excuses two years.
LEAST_SECONDS = 7 * DAY
MOST_SECONDS = 730 * DAY


def usual_gap(times: Sequence[float]) -> float | None:
    """The mean time between items, given newest first. Bursts would make a median zero."""
    if len(times) < 2 or times[0] == times[-1]:
        return None
    return (times[0] - times[-1]) / (len(times) - 1)


def is_silent(last_item_at: float | None, gap: float | None, now: float) -> bool:
    """A feed whose items have no time is never known to be silent."""
    patience = MOST_SECONDS if gap is None else TIMES_USUAL * gap
    limit = min(max(patience, LEAST_SECONDS), MOST_SECONDS)
    return last_item_at is not None and now - last_item_at > limit
