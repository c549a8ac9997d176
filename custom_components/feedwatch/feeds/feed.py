"""One feed while Home Assistant runs: its settings, and what its entities show."""

import asyncio
from typing import Any

from homeassistant.config_entries import ConfigSubentry
from homeassistant.core import HomeAssistant

from ..core.schedule.due import period_seconds
from ..polling.feed import PolledFeed
from ..polling.schedule import Schedule
from ..source.address import host_of
from .settings import ADDED_AT, settings_of


class Feed(PolledFeed):
    """A subentry's feed."""

    def __init__(
        self, hass: HomeAssistant, schedule: Schedule, subentry: ConfigSubentry, device_id: str
    ) -> None:
        super().__init__(hass, schedule, subentry.subentry_id, device_id)
        self.paused = False
        self.chores: set[asyncio.Task[Any]] = set()
        """The work that follows from a change of its settings."""
        self.configure(subentry)

    def configure(self, subentry: ConfigSubentry) -> None:
        """Take the subentry's settings. It changes in place, so `data` is kept to compare with."""
        self.data = subentry.data
        self.settings = settings_of(self.data, subentry.title, detected=self.record.declares_alerts)
        self.detects_alerts = "alerts" not in self.data and not self.settings.alerts
        self.added_at = subentry.data.get(ADDED_AT)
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
