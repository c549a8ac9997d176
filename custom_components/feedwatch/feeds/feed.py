"""One feed while Home Assistant runs: its settings, and what its entities show."""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple

from homeassistant.config_entries import ConfigSubentry
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect

from ..const import SIGNAL_FEED
from ..core.items.decide import FeedRecord
from ..core.news import Origin
from ..core.schedule.due import period_seconds
from ..core.schedule.state import PollState, Problem, has_failed_for_a_day
from ..notices.issues import ABOUT_POLLS, Issue, clear_issue, raise_issue
from ..notices.messages import describe
from ..polling.schedule import Schedule
from ..source.address import host_of
from ..storage.feeds import FeedSummary
from .settings import ADDED_AT, settings_of


class ActiveAlerts(NamedTuple):
    """What the alert sensor shows."""

    number: int = 0
    severity: str | None = None
    headlines: tuple[str, ...] = ()


class Feed:
    """A subentry's feed."""

    def __init__(
        self, hass: HomeAssistant, schedule: Schedule, subentry: ConfigSubentry, device_id: str
    ) -> None:
        self.id = subentry.subentry_id
        self.device_id = device_id
        self.record = FeedRecord()
        self.summary = FeedSummary()
        self.alerts = ActiveAlerts()
        self.paused = False
        self.poll: asyncio.Task[Any] | None = None
        """The running poll, up to its outcome. Cancelling it loses nothing."""
        self.chores: set[asyncio.Task[Any]] = set()
        """The work that follows from a change of its settings."""
        self._hass = hass
        self._schedule = schedule
        self.configure(subentry)

    @property
    def name(self) -> str:
        """The name that the user sees."""
        return self.settings.name

    @property
    def origin(self) -> Origin:
        """The feed as its news names it."""
        return Origin(self.id, self.device_id, self.name, self.settings.url)

    @property
    def state(self) -> PollState:
        """How its polls have gone."""
        return self._schedule.state(self.id)

    @property
    def problem(self) -> Problem | None:
        """Why the feed is not working."""
        return self.state.problem

    @property
    def next_attempt_at(self) -> float | None:
        """When it will be polled. None for never."""
        return self._schedule.forecast.of(self.id)

    def configure(self, subentry: ConfigSubentry) -> None:
        """Take the subentry's settings. It changes in place, so `data` is kept to compare with."""
        self.data = subentry.data
        self.settings = settings_of(subentry.data, subentry.title)
        self.added_at: float | None = subentry.data.get(ADDED_AT)
        self.host = host_of(self.settings.url)
        self.period = period_seconds(self.settings.fetches_per_day)

    def add_chore(self, task: asyncio.Task[Any]) -> None:
        """Note work that `async_settle` waits for."""
        self.chores.add(task)
        task.add_done_callback(self.chores.discard)

    async def async_settle(self) -> None:
        """Return when the feed's items agree with its settings."""
        while self.chores:
            await asyncio.wait(self.chores)

    @callback
    def update_issues(self) -> None:
        """Make the feed's repairs agree with its state."""
        state, current = self.state, None
        if state.problem and state.problem.reason in ("unauthorized", "forbidden"):
            current = Issue.FEED_AUTH
        elif state.gone:
            current = Issue.FEED_GONE
        elif state.duplicate:
            current = Issue.FEED_DUPLICATE
        elif has_failed_for_a_day(state):
            current = Issue.FEED_FAILING
        for kind in ABOUT_POLLS:
            if kind is current:
                raise_issue(
                    self._hass, kind, self.id, name=self.name, error=describe(state.problem)
                )
            else:
                clear_issue(self._hass, kind, self.id)
        if not self.summary.backlog:
            clear_issue(self._hass, Issue.BACKLOG_OVERFLOW, self.id)

    @callback
    def listen(self, listener: Callable[[], None]) -> CALLBACK_TYPE:
        """Call `listener` when this feed changes, and not for the thousand others."""
        return async_dispatcher_connect(self._hass, SIGNAL_FEED.format(self.id), listener)

    @callback
    def notify(self) -> None:
        """Tell the feed's entities and the dashboards."""
        self._schedule.notify(self.id)
