"""Quiet hours, as the clock on the wall shows them."""

from bisect import bisect_left
from dataclasses import dataclass
from datetime import datetime, time, timedelta, tzinfo


@dataclass(frozen=True, slots=True)
class QuietHours:
    """From `start` up to `end`, over midnight if `end` is the earlier. The two differ."""

    start: time
    end: time


def is_quiet(now: float, hours: QuietHours, zone: tzinfo) -> bool:
    """Whether `now` lies in the quiet hours."""
    clock = datetime.fromtimestamp(now, zone).time()
    if hours.start < hours.end:
        return hours.start <= clock < hours.end
    return clock >= hours.start or clock < hours.end


def after_quiet(now: float, hours: QuietHours | None, zone: tzinfo) -> float:
    """Return `now`, or the end of the quiet hours that it lies in."""
    if hours is None or not is_quiet(now, hours, zone):
        return now
    today = datetime.fromtimestamp(now, zone).date()
    # When the clocks change, a time of day has two readings.
    readings = (
        int(datetime.combine(today + timedelta(days), hours.end, zone).replace(fold=f).timestamp())
        for days in (0, 1, 2)
        for f in (0, 1)
    )
    end = min(at for at in readings if at > now and not is_quiet(at, hours, zone))
    if is_quiet(end - 1, hours, zone):
        return end
    # The clocks skipped the end, so the quiet was over when they jumped.
    seconds = range(int(now), end)
    return seconds[bisect_left(seconds, True, key=lambda at: not is_quiet(at, hours, zone))]
