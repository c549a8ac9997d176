"""The database's file: one transaction for each change, also when the disk is full. Blocking."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

from .schema import MIGRATIONS, migrate, version_of

type Job[T] = Callable[[Connection], T]

_WAL_PAGES = 4000
# New items soon fill this much, and giving room back moves pages.
_SPARE_PAGES, _SPARE_SHARE = 512, 0.05
_PAGES_AT_ONCE = 5000
# Small pages, because a change writes each page that it touches whole.
_PRAGMAS = (
    "page_size = 1024",
    "auto_vacuum = INCREMENTAL",
    "journal_mode = WAL",
    "journal_size_limit = 4500000",
    "synchronous = FULL",
    "foreign_keys = ON",
    "temp_store = MEMORY",
    # In KiB. The system caches the file too.
    "cache_size = -256",
)


class NewerVersionError(Exception):
    """A later release has written the database."""


def is_corrupt(error: Exception) -> bool:
    """Whether an error says that the file is no sound database."""
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_unwritable(error: Exception) -> bool:
    """Whether an error says that the disk takes no write."""
    return _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


class DatabaseFile:
    """An open database.

    Changes that the disk refuses stay in an open transaction, in memory, where reads see them.
    SQLite drops that at each failed commit, so the changes are kept and made again.
    """

    def __init__(self, path: Path, fill: Job[None]) -> None:
        """Open or create it. `fill` gives a new one its first content, in the same transaction."""
        path.parent.mkdir(exist_ok=True)
        if not path.exists():
            path.touch(0o600)
        self.error: Exception | None = None
        """Why there are unsaved changes."""
        self._unsaved: list[Job[object]] = []
        self._held = False
        self._db = _connect(path)
        try:
            self.is_new = self._prepare(fill)
        except BaseException:
            self._db.close()
            raise

    def _prepare(self, fill: Job[None]) -> bool:
        if (version := version_of(self._db)) > len(MIGRATIONS):
            raise NewerVersionError(f"It has version {version} of the format")
        for pragma in _PRAGMAS[2 if version else 0 :]:
            self._db.execute(f"PRAGMA {pragma}")
        if version < len(MIGRATIONS):
            self._db.execute("BEGIN IMMEDIATE")
            migrate(self._db)
            if not version:
                fill(self._db)
            self._db.commit()
        return not version

    def read[T](self, job: Job[T]) -> T:
        """Run a job that changes nothing."""
        return job(self._db)

    def write[T](self, change: Job[T]) -> T:
        """Make a change: on disk, or else in memory until `save` works."""
        if not self._unsaved:
            try:
                return self.save(change)
            except sqlite3.Error as error:
                if not is_unwritable(error):
                    raise
                self._start_over(in_memory=True)
                self.error = error
        try:
            result = change(self._db)
        except BaseException:
            self._start_over(in_memory=bool(self._unsaved))
            raise
        self._unsaved.append(change)
        return result

    def save[T](self, change: Job[T]) -> T:
        """Write a change to disk, after all that are unsaved. If that fails, it is not made."""
        try:
            if not self._db.in_transaction:
                self._db.execute("BEGIN IMMEDIATE")
            result = change(self._db)
            self._db.commit()
        except BaseException:
            self._start_over(in_memory=bool(self._unsaved))
            raise
        self._unsaved.clear()
        self.error = None
        return result

    def shrink(self) -> bool:
        """Give some unused room back to the file system. Return whether there is more."""
        free = self._db.execute("PRAGMA freelist_count").fetchone()[0]
        size = self._db.execute("PRAGMA page_count").fetchone()[0]
        if self._unsaved or self._held or free <= max(_SPARE_PAGES, _SPARE_SHARE * size):
            return False
        self._db.executescript(f"PRAGMA incremental_vacuum({_PAGES_AT_ONCE})")
        self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return bool(free > _PAGES_AT_ONCE)

    def hold(self, held: bool) -> None:
        """While it is held, the main file stays as it is and the log only grows.

        So copies of the two make a whole database, whenever each of them is taken.
        """
        self._held = held
        self._db.execute(f"PRAGMA wal_autocheckpoint = {0 if held else _WAL_PAGES}")
        if held:
            with suppress(sqlite3.OperationalError):
                self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        """Close it, after a last try at the unsaved changes."""
        with suppress(sqlite3.Error):
            self._db.commit()
        self._db.close()

    def _start_over(self, *, in_memory: bool) -> None:
        self._db.rollback()
        self._db.execute(f"PRAGMA cache_spill = {'OFF' if in_memory else 'ON'}")
        if in_memory:
            self._db.execute("BEGIN IMMEDIATE")
            for change in self._unsaved:
                change(self._db)


def _connect(path: Path) -> Connection:
    db = sqlite3.connect(path, isolation_level=None)
    try:
        version_of(db)
    except sqlite3.Error as error:
        db.close()
        if not is_unwritable(error):
            raise
        # There is no room for the file that a log shares with other programs. Do without it.
        db = sqlite3.connect(path, isolation_level=None)
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


def set_aside(path: Path, stamp: str) -> str:
    """Rename a corrupt file, with its log if it has one, and return the new name."""
    name = f"{path.name}.corrupt.{stamp}"
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            path.with_name(path.name + suffix).rename(path.with_name(name + suffix))
    return name
