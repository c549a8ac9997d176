"""Times and durations as users give them to actions."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

import probatio
from homeassistant.helpers import config_validation as cv
from homeassistant.util import dt as dt_util

from ..notices.messages import RefusedError

_BAD = (probatio.Invalid, OverflowError, TypeError, ValueError)
MAX_YEARS = 100


def requested_time(given: Mapping[str, Any]) -> float | None:
    """The time that the field `at` or `delay` asks for. A time in the past means now."""
    now = dt_util.utcnow().timestamp()
    if "at" in given and "delay" in given:
        raise RefusedError("at_or_delay")
    if "delay" in given:
        return now + duration(given["delay"])
    if "at" not in given:
        return None
    at = _upcoming(given["at"])
    if at > now + MAX_YEARS * 365 * 86400:
        raise RefusedError("invalid_time", value=given["at"])
    return max(now, at)


def _upcoming(value: Any) -> float:
    """A date and time. A time of day alone means the next time that the clock shows it."""
    now = dt_util.now()
    at = _moment(value, now, (0, 1))
    # A date alone means its midnight. If that has passed, the time was forgotten.
    if at < now.timestamp() and dt_util.parse_date(str(value).strip()):
        raise RefusedError("invalid_time", value=str(value)[:50])
    return at


def recent(value: Any) -> float:
    """A date and time. A time of day alone means the last time that the clock showed it."""
    return _moment(value, dt_util.now(), (0, -1))


def _moment(value: Any, now: datetime, days: tuple[int, int]) -> float:
    """Times with no zone are local."""
    text = str(value).strip()
    if (clock := dt_util.parse_time(text)) is not None:
        today, other = (
            datetime.combine(now.date() + timedelta(day), clock, now.tzinfo).timestamp()
            for day in days
        )
        return today if (today - now.timestamp()) * days[1] >= 0 else other
    try:
        return dt_util.as_utc(cv.datetime(text)).timestamp()
    except _BAD:
        raise RefusedError("invalid_time", value=text[:50]) from None


def duration(value: Any, max_days: int = MAX_YEARS * 365) -> float:
    """A duration in seconds."""
    try:
        length: timedelta = cv.positive_time_period(value)
        if length > timedelta(max_days):
            raise ValueError(value)
    except _BAD:
        raise RefusedError("invalid_duration", limit=max_days) from None
    return length.total_seconds()
