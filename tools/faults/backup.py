"""Home Assistant's own backups, taken while feeds publish, and one of them restored."""

import itertools
import random
import sqlite3
import tarfile
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from websockets.exceptions import ConnectionClosed

from ..harness import Feed, Item
from ..report import progress, table
from .ledger import judge
from .scene import ABOUT_ITEMS, DATABASE, PATIENCE, Scene, require, scene

FEEDS = 4
# So many items that copying the database takes seconds, in which its log fills several times.
ARCHIVED = 500
AGENT = "backup.local"
TRIES = 10


def backups(folder: Path, chance: random.Random, count: int) -> None:
    """Take backups until `count` of them had items announced meanwhile. Restore the last."""
    progress("backups")
    with scene(folder, FEEDS) as stage:
        home = stage.home
        archive = Feed("Archive", [Item(f"Page {n}", _text(chance)) for n in range(ARCHIVED)])
        url = stage.server.serve("/archive", archive.document)
        archive_id = home.client.add_feed(url, existing_items="none")
        home.restart()  # Home Assistant saves its own registries after a delay.
        taken = overlapping = 0
        while overlapping < count:
            taken += 1
            require(taken <= count * TRIES, "No item is announced while a backup is taken")
            stage.wait_for("busy run", stage.names("event"))
            began, backup_id, announced = _take(stage, chance, archive_id)
            overlapping += bool(announced)
            progress(f"backup {taken}: {time.time() - began:.1f} s, {announced} items meanwhile")
            _require_whole(max((home.folder / "backups").glob("*.tar"), key=_changed_at))
        stage.drain()
        replaced = home.process.pid
        _restore(stage, backup_id)

        require(stage.entry()["state"] == "loaded", f"Set-up failed: {stage.entry()}")
        stage.drain()
        require(not stage.repairs(), f"The restored home has the repairs {stage.repairs()}")
        kept = Counter(item["title"] for item in stage.library())
        require(all(kept[name] == 1 for name in stage.items), "The library is not whole")
        pages = home.client.ask("feedwatch.get_items", device_id=archive_id, limit=1000)["items"]
        require(len(pages) == ARCHIVED, f"The archive has {len(pages)} items")
        again = 0
        for kind in ABOUT_ITEMS:
            notes = stage.notes(kind)
            # The restored home cannot know what came after the backup began.
            ledger = judge(stage.items, notes, lambda n: n.pid == replaced and n.at > began)
            require(not ledger.lost and not ledger.wrong, f"{kind} after the restore: {ledger}")
            again += len(ledger.repeated)
        require(again, "The restore changed nothing")
    seen = (
        f"{taken} backups held a whole database, {count} of them taken while items were announced. "
        "The last was restored: nothing was lost, and nothing from before it came again"
    )
    table("Backups", ("Result",), [(seen,)])


def _text(chance: random.Random) -> str:
    """Text that does not compress."""
    return chance.randbytes(8000).hex(" ", 8)


def _changed_at(path: Path) -> int:
    return path.stat().st_mtime_ns


def _take(stage: Scene, chance: random.Random, archive_id: str) -> tuple[float, str, int]:
    """Return when it began, its id, and how many items were announced while it was taken."""
    client = stage.home.client
    for feed in stage.feeds:
        stage.publish(feed, _text(chance))
    began = time.time()
    client.command("backup/generate", agent_ids=[AGENT], name=f"At {began}")
    client.call("feedwatch.refresh", device_id=stage.devices)
    before = len(stage.notes("event"))
    for read in itertools.cycle((False, True)):
        client.call("feedwatch.mark_read", device_id=archive_id, read=read)
        if (info := client.command("backup/info"))["state"] == "idle":
            break
        require(time.time() - began < PATIENCE, "The backup does not end")
    made = [backup["backup_id"] for backup in info["backups"] if backup["name"] == f"At {began}"]
    require(made, f"The backup failed: {info['last_action_event']}")
    return began, made[0], len(stage.notes("event")) - before


def _require_whole(backup: Path) -> None:
    with (
        TemporaryDirectory() as scratch,
        tarfile.open(backup) as outer,
        tarfile.open(fileobj=outer.extractfile("homeassistant.tar.gz")) as inner,
    ):
        inner.extractall(scratch, [m for m in inner if DATABASE in m.name], filter="data")
        with closing(sqlite3.connect(Path(scratch, "data", ".storage", DATABASE))) as db:
            verdict = db.execute("PRAGMA integrity_check").fetchall()
            (items,) = db.execute("SELECT count(*) FROM items").fetchone()
            orphans = db.execute("PRAGMA foreign_key_check").fetchall()
            # Each call of `mark_read` was one transaction for the whole archive.
            torn = db.execute(
                "SELECT feed FROM items GROUP BY feed HAVING count(*) = ? AND sum(unread) % ?",
                (ARCHIVED, ARCHIVED),
            ).fetchall()
    require(verdict == [("ok",)] and not orphans, f"{backup.name} is corrupt: {verdict[:3]}")
    require(items > ARCHIVED and not torn, f"{backup.name} holds a part of a transaction")


def _restore(stage: Scene, backup_id: str) -> None:
    """Home Assistant ends twice for it: to begin the restore, and when that is done."""
    home = stage.home
    with suppress(ConnectionClosed):
        home.client.command("backup/restore", backup_id=backup_id, agent_id=AGENT)
    home.process.wait(PATIENCE)
    home.kill()
    home.launch()
    home.process.wait(PATIENCE)
    home.start()
