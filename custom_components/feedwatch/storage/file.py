"""The database's file: one transaction for each change, also when the disk is full. Blocking."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from sqlite3 import Connection

from .migrations import MIGRATIONS, migrate, version_of

type Job[T] = Callable[[Connection], T]

MAX_UNSAVED = 2000
"""How many changes may wait in memory for room on the disk."""

_WAL_PAGES = 4000
# New items soon fill this much, and giving room back moves pages.
_SPARE_PAGES, _SPARE_SHARE = 512, 0.05
# Small pages, because a change writes each page that it touches whole.
PAGE_SIZE = 1024
_NEW_FILE_PRAGMAS = (f"page_size = {PAGE_SIZE}", "auto_vacuum = INCREMENTAL")
_PRAGMAS = (
    "journal_mode = WAL",
    "journal_size_limit = 4500000",
    "synchronous = FULL",
    "foreign_keys = ON",
    "temp_store = MEMORY",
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
    """An open database, and the one connection that changes it.

    Changes that the disk refuses stay in an open transaction, in memory, where reads see them.
    SQLite drops that at each failed commit, so the changes are kept and made again.
    """

    def __init__(self, path: Path, fill: Job[None]) -> None:
        """Open or create it. `fill` gives a new one its first content, in the same transaction."""
        path.parent.mkdir(exist_ok=True)
        if not path.exists():
            path.touch(0o600)
        self.error: sqlite3.Error | None = None
        """Why there are unsaved changes."""
        self._path = path
        self._unsaved: list[Job[object]] = []
        self._held = False
        self._db, self._exclusive = _connect_to_write(path)
        try:
            self.is_new = self._prepare(fill)
        except BaseException:
            self._db.close()
            raise

    def _prepare(self, fill: Job[None]) -> bool:
        if (version := version_of(self._db)) > len(MIGRATIONS):
            raise NewerVersionError(f"It has version {version} of the format")
        configure(self._db)
        if version < len(MIGRATIONS):
            self._db.execute("BEGIN IMMEDIATE")
            migrate(self._db)
            if not version:
                fill(self._db)
            self._db.commit()
        return not version

    @property
    def is_shared(self) -> bool:
        """Whether another connection can see all that this one does."""
        return not (self.error or self._exclusive)

    def read[T](self, job: Job[T]) -> T:
        """Run a job that changes nothing."""
        return job(self._db)

    def write_or_defer[T](self, change: Job[T], *, bounded: bool = True) -> T:
        """Make a change: on disk, or else in memory until `write_or_fail` works."""
        if bounded and self.error and len(self._unsaved) >= MAX_UNSAVED:
            raise self.error.with_traceback(None)
        if not self._unsaved:
            try:
                return self.write_or_fail(change)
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

    def write_or_fail[T](self, change: Job[T]) -> T:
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

    def shrink(self) -> None:
        """Give unused room back to the file system, if there is much of it."""
        (free,) = self._db.execute("PRAGMA freelist_count").fetchone()
        (size,) = self._db.execute("PRAGMA page_count").fetchone()
        if self._unsaved or self._held or free <= max(_SPARE_PAGES, _SPARE_SHARE * size):
            return
        # Setting FULL frees all at once. `incremental_vacuum` searches the free list for each page.
        try:
            self._db.execute("PRAGMA auto_vacuum = FULL")
        finally:
            self._db.execute("PRAGMA auto_vacuum = INCREMENTAL")
        self._empty_log()

    def hold(self, held: bool) -> None:
        """While it is held, the main file stays as it is and the log only grows.

        So copies of the two make a whole database, whenever each of them is taken.
        """
        self._held = held
        self._db.execute(f"PRAGMA wal_autocheckpoint = {0 if held else _WAL_PAGES}")
        if held:
            self._empty_log()

    def reconnect(self) -> None:
        """Take the locks on the files anew. This process must have no other connection to them."""
        self._db.close()
        self._db, self._exclusive = _connect_to_write(self._path)
        configure(self._db)
        self._start_over(in_memory=bool(self._unsaved))

    def close(self) -> None:
        """Close it, after a last try at the unsaved changes."""
        with suppress(sqlite3.Error):
            self._db.commit()
        self._db.close()

    def _empty_log(self) -> None:
        with suppress(sqlite3.OperationalError):
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _start_over(self, *, in_memory: bool) -> None:
        self._db.rollback()
        self._db.execute(f"PRAGMA cache_spill = {'OFF' if in_memory else 'ON'}")
        if in_memory:
            self._db.execute("BEGIN IMMEDIATE")
            for change in self._unsaved:
                change(self._db)


class QueryConnection:
    """A second connection, which only reads, and which no change waits for."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._db: Connection | None = None

    def read[T](self, job: Job[T]) -> T:
        """Run a job on what is committed when it begins."""
        if self._db is None:
            self._db = connect(self._path, "ro")
            self._db.execute("PRAGMA temp_store = MEMORY")
        self._db.execute("BEGIN")
        try:
            return job(self._db)
        finally:
            self._db.rollback()

    def close(self) -> None:
        """Close it until the next job."""
        if db := self._db:
            self._db = None
            db.close()


def connect(path: Path, mode: str = "rwc") -> Connection:
    """A connection that begins no transaction by itself."""
    db = sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", uri=True, isolation_level=None)
    # By default, one damaged character fails each query that meets it.
    db.text_factory = partial(str, encoding="utf-8", errors="replace")
    return db


def configure(db: Connection) -> None:
    """Set up a connection that writes, and its file if that is new."""
    for pragma in (*(() if version_of(db) else _NEW_FILE_PRAGMAS), *_PRAGMAS):
        db.execute(f"PRAGMA {pragma}")


def _connect_to_write(path: Path) -> tuple[Connection, bool]:
    """A connection, and whether it keeps all others out."""
    db = connect(path)
    try:
        version_of(db)
    except sqlite3.Error as error:
        db.close()
        if not is_unwritable(error):
            raise
        # There is no room for the file that a log shares with other connections. Do without it.
        db = connect(path)
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        return db, True
    return db, False


def set_aside(path: Path, stamp: str) -> str:
    """Rename a corrupt file, with its log if it has one, and return the new name."""
    name = f"{path.name}.corrupt.{stamp}"
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            path.with_name(path.name + suffix).rename(path.with_name(name + suffix))
    return name
