"""Whether a feed has been silent for far longer than is usual for it."""

from collections.abc import Sequence

DAY = 86400
USUAL_OF_ITEMS = 20
TIMES_USUAL = 5
# A busy feed may take a week off, and no feed's usual gap excuses two years.
LEAST_SECONDS = 7 * DAY
MOST_SECONDS = 730 * DAY
# Fewer dates say little about what is usual, and excuse half a year at most.
FEW_DATES = 5
MOST_SECONDS_OF_FEW = 180 * DAY


def usual_gap(times: Sequence[float]) -> float | None:
    """The mean time between items, given newest first. Bursts would make a median zero."""
    if len(times) < 2 or times[0] == times[-1]:
        return None
    return (times[0] - times[-1]) / (len(times) - 1)


def is_silent(times: Sequence[float], now: float) -> bool:
    """A feed whose items have no time is never known to be silent."""
    gap = usual_gap(times)
    most = MOST_SECONDS if gap and len(times) >= FEW_DATES else MOST_SECONDS_OF_FEW
    patience = min(max(TIMES_USUAL * gap, LEAST_SECONDS), most) if gap else most
    return bool(times) and now - times[0] > patience
