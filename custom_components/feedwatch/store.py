"""Storage files: written atomically, tried again when that fails, and never lost unread."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import datetime
from pathlib import Path
from typing import override

from homeassistant.core import CALLBACK_TYPE, CoreState, HassJob, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.event import async_call_later
from homeassistant.helpers.storage import Store
from homeassistant.util import dt as dt_util
from homeassistant.util.hass_dict import HassKey

from .const import DOMAIN, LOGGER
from .issues import Issue, clear_issue, raise_issue
from .store_formats import Json, encode

VERSION = 1
RETRY_SECONDS = 60

_UNWRITABLE: HassKey[set[str]] = HassKey(f"{DOMAIN}_unwritable")


class _Store(Store[Json]):
    """Home Assistant's store, but it tells whether a write worked."""

    error: Exception | None = None

    async def async_write(self, data: Json) -> None:
        """Write now, also while Home Assistant stops, when `async_save` would put it off."""
        await self.async_save(data)
        if self.hass.state is CoreState.stopping:
            await self._async_handle_write_data()  # type: ignore[no-untyped-call]

    @override
    async def _async_write_data(self, data: Json) -> None:
        try:
            await super()._async_write_data(data)
        except (HomeAssistantError, OSError) as error:
            self.error = error
        else:
            self.error = None

    @override
    async def _async_migrate_func(
        self, old_major_version: int, old_minor_version: int, old_data: Json
    ) -> Json:
        # There is one format so far. Home Assistant would rewrite a newer minor version as ours.
        raise HomeAssistantError(f"Unknown storage version {old_major_version}.{old_minor_version}")


class File:
    """One file under `.storage`. `content` gives what it should hold at the time of a write.

    The content is encoded and decoded in a thread, so it must not change afterwards.

    `before` is awaited after the content is taken and before it is written, and the write is
    put off unless it returns True: that keeps one file from running ahead of another.
    """

    def __init__(
        self,
        hass: HomeAssistant,
        name: str,
        content: Callable[[], object] = dict,
        before: Callable[[], Awaitable[bool]] | None = None,
    ) -> None:
        self.key = f"{DOMAIN}.{name}"
        self.unreadable = False
        """The file is there but could not be read, so it is never written."""
        self._hass = hass
        self._in_thread = hass.async_add_executor_job
        self._content = content
        self._before = before
        self._store = _Store(
            hass, VERSION, self.key, private=True, atomic_writes=True, serialize_in_event_loop=False
        )
        self._changed = False
        self._closed = False
        self._lock = asyncio.Lock()
        self._cancel_timer: CALLBACK_TYPE | None = None

    async def async_load[T](self, decode: Callable[[Json], T]) -> T | None:
        """Read the file. None if it is missing, unreadable, or was corrupt and is set aside."""
        try:
            try:
                data = await self._store.async_load()
                value = None if data is None else await self._in_thread(decode, data)
            except AttributeError, LookupError, TypeError, ValueError:
                # Home Assistant sets aside what is not JSON. This is JSON of another shape.
                await self._async_set_aside()
                value = None
        except (HomeAssistantError, OSError) as error:
            self.unreadable = True
            LOGGER.error("Cannot read %s, so it is left as it is: %s", self.key, error)
            raise_issue(self._hass, Issue.STORAGE_UNREADABLE, self.key, file=self.key, error=error)
            return None
        clear_issue(self._hass, Issue.STORAGE_UNREADABLE, self.key)
        return value

    async def async_save(self) -> bool:
        """Write now, and return whether that worked. Cancelling the caller does not stop it."""
        self._changed = True
        return await self.async_flush()

    async def async_flush(self) -> bool:
        """Write what has changed, and return whether the file is now up to date."""
        return await asyncio.shield(self._hass.async_create_task(self._async_write()))

    @callback
    def save_in(self, seconds: float) -> None:
        """Write after a while. A write that is already planned is not put off."""
        self._changed = True
        if self._cancel_timer is None and not self._closed:
            job = HassJob(self._async_on_timer, cancel_on_shutdown=True)
            self._cancel_timer = async_call_later(self._hass, seconds, job)

    @callback
    def save_on_close(self) -> None:
        """Note a change that is not worth a write of its own."""
        self._changed = True

    async def async_close(self) -> None:
        """Write what has changed, for the last time."""
        await self.async_flush()
        self._closed = True
        self._stop_timer()

    async def async_remove(self) -> None:
        """Delete the file, after any write that is under way."""
        self._closed = True
        self._stop_timer()
        async with self._lock:
            await self._store.async_remove()
        self._report(None)
        clear_issue(self._hass, Issue.STORAGE_UNREADABLE, self.key)

    async def _async_on_timer(self, _now: datetime) -> None:
        self._cancel_timer = None
        await self.async_flush()

    def _stop_timer(self) -> None:
        if self._cancel_timer:
            self._cancel_timer()
            self._cancel_timer = None

    async def _async_write(self) -> bool:
        async with self._lock:
            if not self._changed or self._closed or self.unreadable:
                return not self._changed
            self._changed = False
            self._stop_timer()
            content = self._content()
            if self._before is None or await self._before():
                await self._store.async_write(await self._in_thread(encode, content))
                self._report(self._store.error)
                if self._store.error is None:
                    return True
            self.save_in(RETRY_SECONDS)
            return False

    def _report(self, error: Exception | None) -> None:
        """One repair stands for all files, since a full disk stops them all."""
        unwritable = self._hass.data.setdefault(_UNWRITABLE, set())
        if error is not None:
            if not unwritable:
                LOGGER.error("Cannot write %s, and will try again: %s", self.key, error)
                raise_issue(self._hass, Issue.STORAGE_NOT_WRITABLE, file=self.key, error=error)
            unwritable.add(self.key)
        elif self.key in unwritable:
            unwritable.remove(self.key)
            if not unwritable:
                LOGGER.info("All storage files are written again")
                clear_issue(self._hass, Issue.STORAGE_NOT_WRITABLE)

    async def _async_set_aside(self) -> None:
        path = Path(self._store.path)
        aside = path.with_name(f"{path.name}.corrupt.{dt_util.utcnow().isoformat()}")
        await self._in_thread(path.rename, aside)
        LOGGER.error("%s is corrupt and was renamed to %s", self.key, aside.name)
        raise_issue(self._hass, Issue.STORAGE_CORRUPT, self.key, file=self.key, aside=aside.name)
