"""The one small file that holds what the due-check reads, for all feeds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from math import inf
from pathlib import Path
from typing import Any

from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.event import async_call_later
from homeassistant.helpers.storage import Store
from homeassistant.util import dt as dt_util

from ..const import DOMAIN
from ..core.items.clock import AgeClock
from ..core.schedule.hosts import Hold
from ..core.schedule.state import PollState
from ..notices.issues import Issue, clear_issue
from . import formats as f
from .file import set_aside
from .reports import report_corrupt, unreadable

NAME = f"{DOMAIN}.schedule"
VERSION = 1
WRITE_EVERY_SECONDS = 300
URGENT_WRITE_EVERY_SECONDS = 60
SHORTEST_WAIT_SECONDS = 2


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredSchedule:
    """The file's content."""

    feeds: Mapping[str, PollState]
    holds: Mapping[str, Hold] = field(default_factory=dict)
    refreshes: tuple[str, ...] = ()
    day: str = ""
    items_that_day: int = 0
    has_database: bool = False
    """Tells a database that was lost from one that is yet to be made."""
    clock: AgeClock | None = None


read_schedule = f.record(
    StoredSchedule,
    feeds=f.by_name(f.read_state),
    holds=f.by_name(lambda row: Hold(*f.many(f.number)(row))),
    refreshes=f.texts,
    day=f.text,
    items_that_day=f.whole,
    has_database=f.flag,
    clock=f.reader_of(AgeClock),
)


def schedule_store(hass: HomeAssistant) -> Store[dict[str, Any]]:
    """Home Assistant's store for the file."""
    return Store(hass, VERSION, NAME, private=True, atomic_writes=True)


class ScheduleFile:
    """Written every few minutes, and on stop. `content` gives what it should hold."""

    def __init__(self, hass: HomeAssistant, content: Callable[[], StoredSchedule]) -> None:
        self._hass = hass
        self._content = content
        self._store = schedule_store(hass)
        self._written_at, self._due_at = -inf, inf
        self._cancel_timer: CALLBACK_TYPE | None = None

    async def async_load(self) -> StoredSchedule:
        """The stored schedule, or an empty one."""
        stored = StoredSchedule(feeds={})
        try:
            if (data := await self._store.async_load()) is not None:
                stored = read_schedule(data)
        except f.MISSHAPEN:
            # Home Assistant sets aside what is not JSON. This is JSON of another shape.
            path, stamp = Path(self._store.path), dt_util.utcnow().isoformat()
            aside = await self._hass.async_add_executor_job(set_aside, path, stamp)
            report_corrupt(self._hass, NAME, aside)
        except (HomeAssistantError, OSError) as error:
            # Without it, the holds that servers have asked for would be broken.
            raise unreadable(self._hass, NAME, error) from None
        clear_issue(self._hass, Issue.STORAGE_UNREADABLE, NAME)
        return stored

    @callback
    def save_soon(self, *, urgent: bool = False) -> None:
        """Write as soon as the last write is old enough."""
        now = self._hass.loop.time()
        pause = URGENT_WRITE_EVERY_SECONDS if urgent else WRITE_EVERY_SECONDS
        if (at := max(self._written_at + pause, now + SHORTEST_WAIT_SECONDS)) < self._due_at:
            self._stop_timer()
            job = HassJob(self.async_save, cancel_on_shutdown=True)
            self._due_at, self._cancel_timer = at, async_call_later(self._hass, at - now, job)

    async def async_save(self, _fired_at: datetime | None = None) -> None:
        """Write now."""
        self._stop_timer()
        self._written_at = self._hass.loop.time()
        await self._store.async_save(f.encode(self._content()))

    def _stop_timer(self) -> None:
        if self._cancel_timer:
            self._cancel_timer()
        self._due_at, self._cancel_timer = inf, None
