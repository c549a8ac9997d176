"""The one small file that holds the schedule of all feeds."""

from collections.abc import Callable

from homeassistant.core import HomeAssistant, callback

from .store import File
from .store_formats import StoredSchedule, read_schedule

NAME = "schedule"
WRITE_EVERY_SECONDS = 60
# Long enough for the file of the feed that has just been polled to be written first.
SHORTEST_WAIT_SECONDS = 2


class ScheduleFile(File):
    """Written at most once a minute, and on stop."""

    def __init__(self, hass: HomeAssistant, schedule: Callable[[], StoredSchedule]) -> None:
        super().__init__(hass, NAME, self._take)
        self._schedule = schedule
        self._written_at = float("-inf")

    async def async_read(self) -> StoredSchedule:
        """The stored schedule, or an empty one."""
        return await self.async_load(read_schedule) or StoredSchedule(feeds={})

    @callback
    def save_soon(self) -> None:
        """Write as soon as the last write is a minute old."""
        wait = self._written_at + WRITE_EVERY_SECONDS - self._hass.loop.time()
        self.save_in(max(wait, SHORTEST_WAIT_SECONDS))

    def _take(self) -> StoredSchedule:
        self._written_at = self._hass.loop.time()
        return self._schedule()
