"""`feedwatch.db` for the event loop: its two threads, and the repairs about it.

It belongs to Home Assistant and not to the config entry, so a reload loses nothing unsaved.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Concatenate

from homeassistant.const import EVENT_HOMEASSISTANT_CLOSE
from homeassistant.core import CALLBACK_TYPE, Event, HassJob, HomeAssistant, callback
from homeassistant.exceptions import ConfigEntryNotReady, HomeAssistantError
from homeassistant.helpers.event import async_call_later
from homeassistant.helpers.singleton import singleton
from homeassistant.helpers.storage import STORAGE_DIR
from homeassistant.util import dt as dt_util

from ..const import DOMAIN, LOGGER
from ..notices.issues import Issue, clear_issue, raise_issue
from . import version_1
from .damage import DamagedRow, noting_damage
from .file import (
    DatabaseFile,
    NewerVersionError,
    QueryConnection,
    is_corrupt,
    is_unwritable,
    set_aside,
)
from .reports import report_corrupt, report_damaged_rows, unreadable
from .salvage import Losses, replace_damaged

NAME = f"{DOMAIN}.db"
RETRY_SECONDS = 60

type SetAside = dict[str, tuple[str, Losses | None]]
"""For each corrupt file, its new name, and the losses if anything was carried over."""


class StorageError(HomeAssistantError):
    """The database could not be read or changed."""

    def __init__(self, error: object) -> None:
        self.cause = str(error)
        super().__init__(
            translation_domain=DOMAIN,
            translation_key="storage_failed",
            translation_placeholders={"error": self.cause},
        )


class Database:
    """Runs the functions of this folder. Cancelling a caller stops none that has begun.

    One thread makes the changes and Feedwatch's own reads, in the order of the calls. Another
    answers users' queries, so that no poll, run or delivery waits for one.
    """

    def __init__(self, hass: HomeAssistant) -> None:
        self.was_missing = False
        """Whether the last opening found no database, and nothing to say why."""
        self._hass = hass
        self._path = Path(hass.config.path(STORAGE_DIR, NAME))
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix=f"{DOMAIN}_db")
        self._file: DatabaseFile | None = None
        self._query_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix=f"{DOMAIN}_query")
        self._query_connection = QueryConnection(self._path)
        self._query_lock = asyncio.Lock()
        self._damaged_rows: set[DamagedRow] = set()
        self._corrupt = self._held = self._unwritable = self._ended = False
        self._cancel_retry: CALLBACK_TYPE | None = None
        hass.bus.async_listen_once(EVENT_HOMEASSISTANT_CLOSE, self._async_end)

    async def async_open(self) -> bool:
        """Open it for the config entry's set-up. Return False if it was open already."""
        self.was_missing = False
        if self._file and not self._corrupt:
            return False
        aside: SetAside = {}
        try:
            async with self._without_queries():
                await self._run_on(self._thread, partial(self._open, dt_util.utcnow(), aside))
        except (NewerVersionError, OSError, sqlite3.Error) as error:
            if is_unwritable(error) or not self._path.exists():
                self._report(error)
                raise ConfigEntryNotReady(str(error)) from None
            raise unreadable(self._hass, NAME, error) from None
        finally:
            for name, (new_name, losses) in aside.items():
                report_corrupt(self._hass, name, new_name, losses)
        self._report(None)
        clear_issue(self._hass, Issue.STORAGE_UNREADABLE, NAME)
        version_1.carry_over_repairs(self._hass)
        return True

    async def async_read[**P, T](
        self, job: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a quick function that changes nothing, after all changes that were asked for."""
        return await self._async_run(lambda file: file.read(lambda db: job(db, *args, **kwargs)))

    async def async_query[**P, T](
        self, job: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a function that changes nothing and may be slow. It sees each finished change."""
        async with self._query_lock:
            if self._file and self._file.is_shared:
                return await self._async_run(
                    lambda _: self._query_connection.read(lambda db: job(db, *args, **kwargs)),
                    self._query_thread,
                )
            return await self.async_read(job, *args, **kwargs)

    async def write_or_defer[**P, T](
        self, job: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a function as one transaction.

        On a full disk it runs again later, or fails if `MAX_UNSAVED` changes wait for that.
        """
        return await self._async_run(
            lambda file: file.write_or_defer(lambda db: job(db, *args, **kwargs))
        )

    async def write_or_fail[**P, T](
        self, job: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Like `write_or_defer`, but on a full disk it fails and changes nothing."""
        return await self._async_run(
            lambda file: file.write_or_fail(lambda db: job(db, *args, **kwargs))
        )

    @callback
    def write_soon[**P](
        self, job: Callable[Concatenate[Connection, P], object], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Task[None]:
        """Like `write_or_defer`, to note what has happened already. A failure is logged.

        It may exceed `MAX_UNSAVED`: a run or a delivery that went unnoted would be repeated.
        """

        def change(file: DatabaseFile) -> None:
            file.write_or_defer(lambda db: job(db, *args, **kwargs), bounded=False)

        async def write() -> None:
            try:
                await self._async_run(change)
            except StorageError as error:
                LOGGER.error("Cannot change %s: %s", NAME, error.cause)

        return self._hass.async_create_task(write(), f"{DOMAIN} write")

    async def async_shrink(self) -> None:
        """Give unused room back."""
        async with self._without_queries():
            await self._async_run(DatabaseFile.shrink)

    async def async_hold(self) -> None:
        """Keep the files fit to be copied."""
        self._held = True
        if self._file:
            async with self._without_queries():
                await self._async_run(lambda file: file.hold(True))

    async def async_release(self) -> None:
        """End the hold, and take the locks again.

        A process loses its locks on a file when any part of it closes that file, as a backup does.
        Another program would then take the database for unused, and delete its log.
        """
        self._held = False
        await self._async_reconnect()

    async def async_delete(self) -> None:
        """Delete it, and any files of an earlier format."""
        async with self._without_queries():
            await self._run_on(self._thread, self._delete)
        self._report(None)

    def _open(self, now: datetime, aside: SetAside) -> None:
        self._close()
        old = version_1.OldFiles(self._path.parent)
        if not self._corrupt:
            try:
                self._file = DatabaseFile(self._path, old.copy)
            except sqlite3.DatabaseError as error:
                if not is_corrupt(error):
                    raise
        if self._file is None:
            aside[NAME] = replace_damaged(self._path, now)
            self._corrupt = False
            self._file = DatabaseFile(self._path, old.copy)
        self._file.hold(self._held)
        self.was_missing = self._file.is_new and not aside and not old.paths
        aside.update({path.name: (set_aside(path, now.isoformat()), None) for path in old.corrupt})
        old.delete()

    def _close(self) -> None:
        if file := self._file:
            self._file = None
            file.close()

    def _delete(self) -> None:
        self._close()
        for suffix in ("-wal", "-shm", ""):
            self._path.with_name(NAME + suffix).unlink(missing_ok=True)
        version_1.OldFiles(self._path.parent).delete()

    async def _async_reconnect(self) -> None:
        async with self._without_queries():
            if self._file and not self._held:
                await self._async_run(DatabaseFile.reconnect)

    @asynccontextmanager
    async def _without_queries(self) -> AsyncIterator[None]:
        """Leave the files to the connection that writes, which would otherwise wait for a query."""
        async with self._query_lock:
            await self._run_on(self._query_thread, self._query_connection.close)
            yield

    async def _run_on[T](self, thread: ThreadPoolExecutor, job: Callable[[], T]) -> T:
        return await asyncio.shield(self._hass.loop.run_in_executor(thread, job))

    async def _async_run[T](
        self, job: Callable[[DatabaseFile], T], thread: ThreadPoolExecutor | None = None
    ) -> T:
        if (file := self._file) is None or self._ended:
            raise StorageError("it is not open")
        damaged: set[DamagedRow] = set()

        def run() -> T | sqlite3.Error:
            """The error is returned, since a caller that was cancelled is not there to catch it."""
            try:
                with noting_damage(damaged):
                    return job(file)
            except sqlite3.Error as error:
                return error

        try:
            outcome = await self._run_on(thread or self._thread, run)
        finally:
            self._report(file.error)
            self._report_damage(damaged.copy())
        if not isinstance(outcome, sqlite3.Error):
            return outcome
        if is_corrupt(outcome) and not self._corrupt:
            self._corrupt = True  # The next set-up replaces it.
            for entry in self._hass.config_entries.async_entries(DOMAIN):
                self._hass.config_entries.async_schedule_reload(entry.entry_id)
        raise StorageError(outcome)

    @callback
    def _report_damage(self, rows: set[DamagedRow]) -> None:
        if new := rows - self._damaged_rows:
            LOGGER.error("These rows of %s are damaged, and are passed over: %s", NAME, new)
            self._damaged_rows |= new
            report_damaged_rows(self._hass, self._damaged_rows)

    @callback
    def _report(self, error: Exception | None) -> None:
        if error and not self._unwritable:
            LOGGER.error("Cannot write %s, and will try again: %s", NAME, error)
            raise_issue(self._hass, Issue.STORAGE_NOT_WRITABLE, file=NAME, error=error)
        elif self._unwritable and not error:
            LOGGER.info("%s is written again", NAME)
            clear_issue(self._hass, Issue.STORAGE_NOT_WRITABLE)
        self._unwritable = error is not None
        if error and self._file and self._cancel_retry is None and not self._hass.is_stopping:
            job = HassJob(self._async_retry, cancel_on_shutdown=True)
            self._cancel_retry = async_call_later(self._hass, RETRY_SECONDS, job)

    async def _async_retry(self, _now: datetime) -> None:
        self._cancel_retry = None
        try:
            await self.write_or_fail(lambda db: None)
            if self._file and not self._file.is_shared:
                await self._async_reconnect()
        except StorageError as error:
            LOGGER.debug("Still cannot write %s: %s", NAME, error.cause)

    async def _async_end(self, _event: Event) -> None:
        self._ended = True
        async with self._without_queries():
            await self._run_on(self._thread, self._close)
        self._query_thread.shutdown()
        self._thread.shutdown()


@singleton(f"{DOMAIN}_database")
def get_database(hass: HomeAssistant) -> Database:
    """The database, open or not."""
    return Database(hass)
