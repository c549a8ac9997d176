"""When a feed is due. Times are epoch seconds, and the caller passes `now`."""

from .state import PollState

MIN_RETRY_SECONDS = 300
MAX_RETRY_SECONDS = 3600
FAILURES_TO_SLOW_DOWN = 10


def period_seconds(fetches_per_day: int) -> int:
    """The time from one poll to the next."""
    return 86400 // fetches_per_day


def is_due(now: float, last_poll_at: float | None, period: int) -> bool:
    """Whether a period has passed. A last poll in the future is a wrong clock, and counts."""
    return last_poll_at is None or not last_poll_at <= now < last_poll_at + period


def next_due_at(now: float, last_poll_at: float | None, period: int) -> float:
    """When a period will have passed, or `now` if it has."""
    if last_poll_at is None or is_due(now, last_poll_at, period):
        return now
    return last_poll_at + period


def retry_seconds(period: int) -> int:
    """The time from a failed poll to the next attempt."""
    return min(max(period // 10, MIN_RETRY_SECONDS), MAX_RETRY_SECONDS)


def _wait_after_attempt(state: PollState, period: int) -> int:
    retry = retry_seconds(period)
    if state.failures == 0:
        # A stop cut the poll short. The server did nothing wrong, so no period is skipped.
        return min(retry, period)
    if state.failures >= FAILURES_TO_SLOW_DOWN:
        return max(retry, period)
    return retry


def is_feed_due(now: float, state: PollState, period: int) -> bool:
    """Whether the last good poll is due and no later attempt is too young."""
    return is_due(now, state.last_poll_at, period) and is_due(
        now, state.last_attempt_at, _wait_after_attempt(state, period)
    )


def feed_due_at(now: float, state: PollState, period: int) -> float:
    """When the feed becomes due, or `now` if it is."""
    return max(
        next_due_at(now, state.last_poll_at, period),
        next_due_at(now, state.last_attempt_at, _wait_after_attempt(state, period)),
    )


def is_due_in_full(now: float, state: PollState) -> bool:
    """Whether a poll goes without validators. Some servers answer 304 whatever they have."""
    return is_due(now, state.answered_in_full_at, 86400)


def may_release(now: float, state: PollState, period: int) -> bool:
    """Whether a failed poll announces some of the backlog: once a period, not once a retry."""
    return is_due(now, state.released_at or state.last_poll_at, period)


def due_since(now: float, state: PollState, period: int) -> float | None:
    """Like `feed_due_at`, but in the past for a feed that is overdue. None if nothing tells."""
    waits = (
        (state.last_poll_at, period),
        (state.last_attempt_at, _wait_after_attempt(state, period)),
    )
    return max((at + wait for at, wait in waits if at is not None and at <= now), default=None)
