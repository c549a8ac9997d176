"""When a feed is asked once more before an alert expires, and how far its silence is trusted."""

from collections.abc import Iterable

from ..schedule.state import PollState

LOOK_AHEAD_SECONDS = 30
LOOK_GAP_SECONDS = 300
FRESH_SECONDS = 60
"""How long a good poll vouches that an alert was not extended."""
BLIND_SECONDS = 3600


def look_at(ends: Iterable[int], state: PollState, looked_at: float) -> float | None:
    """When to poll ahead of one of these ends. A feed that fails has its retries."""
    if state.failures or state.last_poll_at is None:
        return None
    for end in sorted(ends):
        at = max(end - LOOK_AHEAD_SECONDS, looked_at + LOOK_GAP_SECONDS)
        # The margin is for the time from an end to the moment at which it is taken in.
        if at < end and state.last_poll_at < end - FRESH_SECONDS + 15:
            return at
    return None


def is_fresh(state: PollState, now: float) -> bool:
    """Whether the last poll was good, and a moment ago."""
    return not state.failures and 0 <= now - (state.last_poll_at or 0) <= FRESH_SECONDS


def blind_at(state: PollState) -> float | None:
    """From when failing polls leave it unknown whether there is an alert."""
    return state.failing_since and state.failing_since + BLIND_SECONDS
