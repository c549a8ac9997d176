"""Times and durations as users give them to actions."""

from datetime import datetime, time, timedelta
from typing import Any

import probatio
from homeassistant.helpers import config_validation as cv
from homeassistant.util import dt as dt_util

from ..messages import RefusedError

_BAD = (probatio.Invalid, OverflowError, TypeError, ValueError)
MAX_YEARS = 100


def moment(value: Any) -> float:
    """A date and time, which is local if it has no zone."""
    try:
        return dt_util.as_utc(
            cv.datetime(value if isinstance(value, datetime) else str(value))
        ).timestamp()
    except _BAD:
        raise RefusedError("invalid_time", value=str(value)[:50]) from None


def upcoming(value: Any) -> float:
    """Like `moment`, but a time of day alone means the next time that the clock shows it."""
    clock = value if isinstance(value, time) else dt_util.parse_time(str(value))
    if clock is None:
        return moment(value)
    now = dt_util.now()
    days = (datetime.combine(now.date() + timedelta(days), clock, now.tzinfo) for days in (0, 1))
    return next(at for day in days if (at := day.timestamp()) >= now.timestamp())


def duration(value: Any, max_days: int = MAX_YEARS * 365) -> float:
    """A duration in seconds."""
    try:
        length: timedelta = cv.positive_time_period(value)
        if length > timedelta(max_days):
            raise ValueError(value)
    except _BAD:
        raise RefusedError("invalid_duration", limit=max_days) from None
    return length.total_seconds()
