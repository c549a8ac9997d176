"""The wall clock, and times as users read them."""

from homeassistant.util import dt as dt_util


def now() -> float:
    """The wall clock."""
    return dt_util.utcnow().timestamp()


def iso_time(at: float | None) -> str | None:
    """A time for events and responses."""
    return None if at is None else dt_util.utc_from_timestamp(at).isoformat(timespec="seconds")


def local_time(at: float) -> str:
    """A time for a sentence."""
    return dt_util.as_local(dt_util.utc_from_timestamp(at)).strftime("%Y-%m-%d %H:%M:%S")
