"""Carries what can be read of a damaged database over into a new one. Blocking."""

import re
import sqlite3
from collections import defaultdict
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from mmap import ACCESS_READ, mmap
from pathlib import Path
from sqlite3 import Connection

from . import bodies, readers, topics
from .btree import DamagedFile
from .damage import readable
from .file import configure, connect, set_aside
from .migrations import MIGRATIONS, migrate

type Row = dict[str, object]

_SCHEMA_ROOT = 1
# The column that is set in each row of a partial index, if its condition begins with one.
_FLAG = re.compile(r"\bWHERE (\w+)(?:$| AND )")
MARK_TABLES = frozenset({"readers", "watermarks", "exceptions", "marks", "positions"})
# What must follow when a table has lost rows.
_AFTER_DAMAGE = {
    # Items that are in a document and no longer known would be announced again.
    "present": "UPDATE feeds SET record = '{}'",
    # No index says which items are hidden, so the filters are applied anew.
    "items": """UPDATE feeds SET filter = ''
        WHERE id IN (SELECT feed FROM items WHERE NOT stored_at)""",
    # Nothing says which items had one, and were found by its words.
    "articles": "DELETE FROM words",
    # Without its watermark, an item that was marked unread would count as the one that is read.
    "watermarks": """DELETE FROM exceptions
        WHERE (feed, reader) NOT IN (SELECT feed, reader FROM watermarks)""",
}


@dataclass(frozen=True, slots=True)
class Losses:
    """How many rows could not be carried over. None where nothing tells how many there were."""

    by_table: dict[str, int | None]
    saved_items: int | None
    has_lost_marks: bool


def replace_damaged(path: Path, now: datetime) -> tuple[str, Losses | None]:
    """Set a closed database aside, and put what can be read of it in its place.

    Return its new name, and the losses if anything could be read.
    """
    new_path = path.with_name(f"{path.name}.new")
    new_path.unlink(missing_ok=True)
    new_path.touch(0o600)
    try:
        with (
            path.open("rb") as file,
            mmap(file.fileno(), 0, access=ACCESS_READ) as data,
            closing(connect(new_path)) as db,
        ):
            losses = _salvage(DamagedFile(data), db, now)
        aside = set_aside(path, now.isoformat())
        if losses:
            new_path.rename(path)
        return aside, losses
    finally:
        new_path.unlink(missing_ok=True)


def _salvage(damaged: DamagedFile, db: Connection, now: datetime) -> Losses | None:
    configure(db)
    db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA foreign_keys = OFF; BEGIN")
    migrate(db, min(damaged.version or len(MIGRATIONS), len(MIGRATIONS)))
    copier = _Copier(damaged, db)
    had = copier.copy_all()
    if not any(had.values()):
        return None
    saved = _count(db, "items WHERE saved") if had["items"] == _count(db, "items") else None
    incomplete = {table for table, rows in had.items() if rows != _count(db, table)}
    _delete_orphans(db)
    db.commit()
    db.executescript("PRAGMA foreign_keys = ON; BEGIN")
    migrate(db)
    for table in copier.damaged_tables & _AFTER_DAMAGE.keys():
        db.execute(_AFTER_DAMAGE[table])
    _mend(db, now.timestamp())
    db.commit()
    lost = {
        table: None if had[table] is None else (had[table] or 0) - _count(db, table)
        for table in _tables(db)
        if table in had
    }
    lost_saved = saved and saved - _count(db, "items WHERE saved")
    return Losses(lost, lost_saved, has_lost_marks=bool(incomplete & MARK_TABLES))


class _Copier:
    """Fills an empty database of the same version as a damaged one."""

    def __init__(self, damaged: DamagedFile, db: Connection) -> None:
        self._damaged, self._db = damaged, db
        self.damaged_tables: set[str] = set()
        # The same migrations give the same root pages, which helps if the schema is damaged too.
        self._roots = dict(db.execute("SELECT name, rootpage FROM sqlite_schema").fetchall())
        for record in damaged.records(_SCHEMA_ROOT):
            match record.values:
                case [_, name, _, int(root), _]:
                    self._roots[name] = root

    def copy_all(self) -> dict[str, int | None]:
        """Copy each table, and return how many rows it had, where that can be told."""
        db, query = self._db, "SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'"
        triggers = db.execute(query).fetchall()
        for name, _ in triggers:
            db.execute(f"DROP TRIGGER {name}")
        had = {table: self._copy(table) for table in _tables(db)}
        for table in _tables(db, "virtual"):
            db.execute(f"INSERT INTO {table} ({table}) VALUES ('rebuild')")
        for _, sql in triggers:
            db.execute(sql)
        return had

    def _copy(self, table: str) -> int | None:
        self._db.execute(f"DELETE FROM {table}")
        columns, rowid_column = self._stored_columns(table)
        root, copied = self._roots[table], 0
        for rowid, values in self._damaged.records(root):
            # A row that is older than a column has no value for it.
            row = dict(zip(columns, values, strict=False))
            self._insert(table, row if rowid is None else row | {rowid_column: rowid})
            copied += 1
        if root not in self._damaged.damaged_roots and copied == _count(self._db, table):
            return copied
        self.damaged_tables.add(table)
        rows, is_complete = self._rows_in_indexes(table, rowid_column)
        for row in rows:
            self._insert(table, row)
        if root not in self._damaged.damaged_roots:
            return copied
        return len(rows) if is_complete else None

    def _stored_columns(self, table: str) -> tuple[list[str], str]:
        """The columns in the order of a record, and the name of the rowid."""
        if without_rowid := self._db.execute(f"PRAGMA index_xinfo({table})").fetchall():
            return [name for _, _, name, *_ in without_rowid], ""
        query = "SELECT name, type, pk FROM pragma_table_info(?)"
        columns = self._db.execute(query, (table,)).fetchall()
        key = [(name, kind) for name, kind, is_key in columns if is_key]
        is_alias = [kind for _, kind in key] == ["INTEGER"]
        return [name for name, *_ in columns], key[0][0] if is_alias else "rowid"

    def _rows_in_indexes(self, table: str, rowid_column: str) -> tuple[list[Row], bool]:
        """What a table's indexes hold of its rows, and whether one of them names them all."""
        query = """SELECT name, sql, partial FROM pragma_index_list(?)
            JOIN sqlite_schema USING (name)"""
        rows, is_complete = defaultdict[object, Row](dict), False
        for index, sql, is_partial in self._db.execute(query, (table,)).fetchall():
            stored = self._db.execute(f"PRAGMA index_xinfo({index})").fetchall()
            columns = [rowid_column if number == -1 else name for _, number, name, *_ in stored]
            flags = dict.fromkeys(_FLAG.findall(sql or ""), 1)
            for _, values in self._damaged.records(root := self._roots[index]):
                row = {name: value for name, value in zip(columns, values, strict=False) if name}
                rows[row.get(rowid_column, tuple(values))] |= row | flags
            if rowid_column and not is_partial and root not in self._damaged.damaged_roots:
                is_complete = True
        return list(rows.values()), is_complete

    def _insert(self, table: str, row: Row) -> None:
        """Add a row, unless it is there or lacks a value that has no default."""
        names, places = '", "'.join(row), ", ".join("?" * len(row))
        statement = f'INSERT OR IGNORE INTO {table} ("{names}") VALUES ({places})'
        with suppress(sqlite3.IntegrityError, sqlite3.ProgrammingError):
            self._db.execute(statement, list(row.values()))


def _tables(db: Connection, kind: str = "table") -> list[str]:
    """`sqlite_sequence` comes first, since a row that is added to another table changes it."""
    query = """SELECT name FROM pragma_table_list
        WHERE type = ? AND schema = 'main' AND name != 'sqlite_schema'
        ORDER BY name != 'sqlite_sequence'"""
    return [name for (name,) in db.execute(query, (kind,))]


def _count(db: Connection, rows: str) -> int:
    return int(db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0])


def _delete_orphans(db: Connection) -> None:
    """Delete the rows that refer to a lost row, and in turn those that refer to these."""
    references = """SELECT "table", group_concat("from"), group_concat("to")
        FROM pragma_foreign_key_list(?) GROUP BY id"""
    primary_key = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"
    changes = None
    while changes != db.total_changes:
        changes = db.total_changes
        for table in _tables(db):
            for parent, columns, keys in db.execute(references, (table,)).fetchall():
                key = keys or ", ".join(name for (name,) in db.execute(primary_key, (parent,)))
                db.execute(
                    f"""DELETE FROM {table} WHERE ({columns}) = ({columns}) -- None is NULL.
                    AND ({columns}) NOT IN (SELECT {key} FROM {parent})"""
                )


def _mend(db: Connection, now: float) -> None:
    """Give up what has lost its text, and work out again what follows from an item's text."""
    db.execute("INSERT OR IGNORE INTO bodies SELECT * FROM saved_versions")
    db.execute("DELETE FROM items WHERE id NOT IN (SELECT id FROM bodies)")
    readers.adopt(db)
    topics.forget(db)
    # A new item with the id of a lost one would take over its read marks.
    db.execute(
        """UPDATE sqlite_sequence SET seq = (
            SELECT max(id) FROM (
                SELECT seq AS id
                UNION SELECT through FROM watermarks UNION SELECT item FROM exceptions
            )
        ) WHERE name = 'items'"""
    )
    db.execute(
        """DELETE FROM waiting
        WHERE (announcement, number) NOT IN (SELECT announcement, number FROM news)"""
    )
    for (item_id,) in db.execute("SELECT id FROM items EXCEPT SELECT id FROM words").fetchall():
        bodies.reindex(db, item_id)
    # A row that only the indexes held counts as new, so that it is not pruned before its time.
    rows = db.execute("SELECT id, item FROM items JOIN bodies USING (id) WHERE NOT stored_at")
    unpacked = readable("bodies", rows.fetchall(), lambda id_, item: (id_, bodies.unpack(item)))
    db.executemany(
        "UPDATE items SET has_audio = ?, stored_at = ? WHERE id = ?",
        ((item.audio is not None, now, item_id) for item_id, item in unpacked),
    )
