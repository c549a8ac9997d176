"""When each feed will be polled next, as its sensor shows it."""

from collections.abc import Callable, Iterable
from math import inf

from ..core.schedule.scheduler import Scheduler


class Forecast:
    """`on_change` is told each feed whose time is set."""

    def __init__(self, scheduler: Scheduler, on_change: Callable[[str], None]) -> None:
        self.is_stale = True
        """Whether the queue has changed since all its feeds were looked at."""
        self._scheduler = scheduler
        self._on_change = on_change
        self._attempts: dict[str, float] = {}

    @property
    def first(self) -> float | None:
        """The next attempt of any feed."""
        first = min(self._attempts.values(), default=inf)
        return None if first == inf else first

    def of(self, feed_id: str) -> float | None:
        """A feed's next attempt. None for never."""
        at = self._attempts.get(feed_id, inf)
        return None if at == inf else at

    def update_one(self, feed_id: str, now: float) -> None:
        """Set a feed's time as if no other were in its way."""
        self._set(feed_id, self._scheduler.next_attempt_at(feed_id, now))

    def update(self, feed_ids: Iterable[str], now: float) -> None:
        """Bring the times up to date, for these feeds and all in the queue."""
        exact = {feed_id: self._scheduler.next_attempt_at(feed_id, now) for feed_id in feed_ids}
        self.is_stale = False
        for feed_id, at in (exact | self._scheduler.forecast(now)).items():
            shown = self.of(feed_id)
            # A long queue drifts a little with every poll. That is not worth a thousand states.
            has_drifted = not (at and shown) or abs(at - shown) >= 1
            if at != shown and (feed_id in exact or has_drifted):
                self._set(feed_id, at)

    def remove(self, feed_id: str) -> None:
        """Forget a feed."""
        self._attempts.pop(feed_id, None)

    def _set(self, feed_id: str, at: float | None) -> None:
        self._attempts[feed_id] = at or inf
        self._on_change(feed_id)
