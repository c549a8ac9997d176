"""Moves the JSON files of release 1.0 into a new database."""

import re
from base64 import b64decode
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from itertools import count
from pathlib import Path
from sqlite3 import Connection
from struct import Struct
from struct import error as StructError  # noqa: N812 - it is a class
from typing import Any

from homeassistant.core import HomeAssistant, callback
from homeassistant.util.json import json_loads_object

from ..const import DOMAIN
from ..core.identity.fingerprint import Fingerprint
from ..core.identity.seen import Seen, SeenChange
from ..core.items.library import BOTTOM, ListedItem, list_found
from ..core.items.models import Item
from ..core.news import Announcement, Kind, News, Origin, TriggerRef, Waiting
from ..notices.issues import Issue, our_issues, raise_issue
from . import deliveries, feeds, items, news, seen
from . import formats as f
from .file import NewerVersionError
from .migrations.trigger_memory import make_reminders_private
from .sql import number_of

type Json = dict[str, Any]

_NAMES = re.compile(rf"{DOMAIN}\.(?:feed\.[^.]+|inbox_progress|inbox|outbox)")
_MARKS = Struct(">5Qq")
_DIGEST = Struct(">Q")


def _old_item(stored: Json) -> Item:
    return replace(f.read_item(stored), is_outdated=True)


_kept = f.record(
    ListedItem,
    item=_old_item,
    found_at=f.number,
    listed_at=f.number,
    announced_at=f.number,
    updates=f.many(f.number),
)


class OldFiles:
    """The files in a folder. They are deleted only once the database holds what they did."""

    def __init__(self, folder: Path) -> None:
        self.paths = [one for one in folder.glob(f"{DOMAIN}.*") if _NAMES.fullmatch(one.name)]
        self.corrupt: list[Path] = []
        self._done: dict[str, int] = {}

    def copy(self, db: Connection) -> None:
        """Copy all that can be read, within the caller's transaction."""
        # In this order, the progress is known before the inboxes.
        for path in sorted(self.paths, key=lambda path: (path.suffix == ".inbox", path.name)):
            db.execute("SAVEPOINT file")
            try:
                self._copy(db, path)
            except (*f.MISSHAPEN, StructError):
                db.execute("ROLLBACK TO file")
                self.corrupt.append(path)
            db.execute("RELEASE file")

    def delete(self) -> None:
        """Delete the files."""
        for path in self.paths:
            path.unlink(missing_ok=True)

    def _copy(self, db: Connection, path: Path) -> None:
        stored: Json = json_loads_object(path.read_bytes())
        if (stored["version"], stored.get("minor_version", 1)) != (1, 1):
            raise NewerVersionError(f"{path.name} has an unknown version")
        data = stored["data"]
        match path.suffix:
            case ".outbox":
                _copy_outbox(db, data)
            case ".inbox_progress":
                self._done = f.by_name(f.whole)(data["done"])
            case ".inbox":
                _copy_inboxes(db, data["inboxes"], self._done)
            case feed_id:
                _copy_feed(db, feed_id[1:], data, path.stat().st_mtime)


@callback
def carry_over_repairs(hass: HomeAssistant) -> None:
    """Give the counts of lost items, which only the repairs' words held, to their data."""
    for issue in our_issues(hass):
        data, words = issue.data or {}, issue.translation_placeholders or {}
        if "count" in words and "count" not in data and issue.is_persistent:
            kind, subject = Issue(str(data["kind"])), str(data["subject"])
            raise_issue(hass, kind, subject, name=words["title"], count=int(words["count"]))


def _copy_feed(db: Connection, feed_id: str, data: Json, written_at: float) -> None:
    """The record names no reading, so the next poll reads the feed whole, for the items' text."""
    record, state = data["record"], f.read_state(data["state"])
    feeds.save_record(db, feed_id, f.read_record(record), state)
    feeds.save_paused(db, feed_id, f.flag(data.get("paused", False)))
    feed, now = number_of(db, feed_id), state.last_poll_at or written_at
    items.put(db, feed, map(items.pack, _listed(record, set(data.get("unread", ())), now)), now)
    memory = {
        name: b64decode(text, validate=True) for name, text in record.get("memory", {}).items()
    }
    digests = (digest for (digest,) in _DIGEST.iter_unpack(memory.get("digests", b"")))
    present = dict(zip(digests, _seen(memory.get("present", b"")), strict=True))
    gone = list(_seen(memory.get("gone", b"")))
    seen.change(db, feed, SeenChange(added=present, left=gone, room=len(gone)))
    items.depart(db, feed, now)


def _seen(packed: bytes) -> Iterator[Seen]:
    return (Seen(key, Fingerprint(*traits)) for key, *traits in _MARKS.iter_unpack(packed))


def _listed(record: Json, unread: set[str], now: float) -> Iterable[ListedItem]:
    listed = {}
    for position, kept in enumerate(f.many(_kept)(record.get("latest", []))):
        is_unplaced = kept.found_at is None and kept.item.date is None
        listed_at = BOTTOM - position if is_unplaced else kept.listed_at
        listed[kept.item.key] = replace(kept, listed_at=listed_at, unread=kept.item.key in unread)
    backlog = {}
    for item in f.many(_old_item)(record.get("backlog", [])):
        known = listed.pop(item.key, None) or list_found(item, now, is_news=True)
        backlog[item.key] = replace(known, item=item, waiting=True, unread=True)
    return [*listed.values(), *backlog.values()]


def _copy_outbox(db: Connection, data: Json) -> None:
    stored = [one | {"target": list(_target(one.get("target", [])))} for one in data["deliveries"]]
    last_sent = f.by_name(f.number)(data.get("last_sent", {}))
    deliveries.change(db, f.many(f.read_delivery)(stored), last_sent=last_sent)
    make_reminders_private(db)


def _target(pairs: list[Any]) -> Iterator[list[Any]]:
    """An exclusion was stored as a list of one target."""
    for key, ids in pairs:
        if key != "exclude":
            yield [key, ids]
            continue
        for inner, excluded in sorted(ids[0].items()):
            yield [
                f"exclude.{inner}",
                sorted([excluded] if isinstance(excluded, str) else excluded),
            ]


def _copy_inboxes(db: Connection, inboxes: Json, done: dict[str, int]) -> None:
    post_ids = count(1)
    for name, entries in inboxes.items():
        # An inbox went by its automation's id, or else by its entity id.
        inbox = f"{name}#" if name.startswith("automation.") else f"id:{name}"
        for entry in entries:
            if f.whole(entry["serial"]) > done.get(name, 0):
                announcement, post_id = _announcement(entry), next(post_ids)
                taker = TriggerRef(f.text(entry["trigger_id"]), -1)
                row = Waiting(post_id, len(announcement.news) - 1, Kind(entry["kind"]), (taker,))
                news.save(
                    db,
                    news.RoutedAnnouncement(post_id, announcement, {inbox: [row]}),
                    announced=True,
                )


def _announcement(entry: Json) -> Announcement:
    """An entry held what its run would get."""
    kind = Kind(entry["kind"])
    given = entry["variables"]["batch" if kind is Kind.NEW_BATCH else "item"]
    origin = Origin("", *(f.text(given[name]) for name in ("device_id", "feed_name", "feed_url")))
    if kind is not Kind.NEW_BATCH:
        return Announcement(origin, (News(kind, (_item(given),)),))
    members = tuple(map(_item, given["items"]))
    batch = News(kind, members, omitted=given["count"] - len(members))
    return Announcement(origin, (*(News(Kind.NEW_ITEM, (one,)) for one in members), batch))


def _item(payload: Json) -> Item:
    data = _without_nulls(payload)
    for name in data.keys() & {"published", "updated"}:
        data[name] = int(datetime.fromisoformat(data[name]).timestamp())
    data["enclosures"] = list(map(_without_nulls, data.get("enclosures", [])))
    data["fields"] = list(map(list, data.get("fields", {}).items()))
    return f.read_item(data)


def _without_nulls(data: Json) -> Json:
    return {name: value for name, value in data.items() if value is not None}
