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

from ..report import progress, table
from .ledger import judge
from .scene import ABOUT_ITEMS, ARCHIVED, DATABASE, PATIENCE, Scene, long_text, require, scene

FEEDS = 4
AGENT = "backup.local"
TRIES = 10
# A delivery is made after the backup that holds it, and is overdue when that is restored.
DELAY = 30
HELD = "delivery_failed"


def backups(folder: Path, chance: random.Random, count: int) -> None:
    """Take backups until `count` of them had items announced meanwhile. Restore the last."""
    progress("backups")
    with scene(folder, FEEDS) as stage:
        home = stage.home
        archive_id = stage.add_archive(chance)
        pages = home.client.ask("feedwatch.get_items", device_id=archive_id, limit=ARCHIVED)
        keys = [item["key"] for item in pages["items"]]
        home.restart()  # Home Assistant saves its own registries after a delay.
        taken, overlapping, deliveries = 0, 0, list[str]()
        while overlapping < count:
            taken += 1
            require(taken <= count * TRIES, "No item is announced while a backup is taken")
            stage.wait_for("busy run", stage.names("event"))
            deliveries.append(stage.schedule_delivery(DELAY))
            began, backup_id, announced = _take(stage, chance, keys)
            overlapping += bool(announced)
            progress(f"backup {taken}: {time.time() - began:.1f} s, {announced} items meanwhile")
            _require_whole(max((home.folder / "backups").glob("*.tar"), key=_changed_at))
        ended = time.time()
        stage.drain()
        stage.wait_for("delivery", deliveries)
        is_overdue = stage.notes("delivery")[-1].at > ended
        replaced = home.process.pid
        _restore(stage, backup_id)

        require(stage.entry()["state"] == "loaded", f"Set-up failed: {stage.entry()}")
        stage.drain()
        repairs = set(stage.repairs())
        require(
            repairs == {HELD} or not (repairs or is_overdue),
            f"The restored home has the repairs {repairs}",
        )
        stage.require_once("delivery", deliveries)
        kept = Counter(item["title"] for item in stage.library())
        require(all(kept[name] == 1 for name in stage.items), "The library is not whole")
        stage.require_archive(archive_id)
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
        "The last was restored: nothing was lost, nothing from before it came again, and no "
        "delivery was made twice"
    )
    table("Backups", ("Result",), [(seen,)])


def _changed_at(path: Path) -> int:
    return path.stat().st_mtime_ns


def _take(stage: Scene, chance: random.Random, keys: list[str]) -> tuple[float, str, int]:
    """Return when it began, its id, and how many items were announced while it was taken.

    Meanwhile the items with these keys are saved and unsaved, so that the database keeps changing.
    """
    client = stage.home.client
    for feed in stage.feeds:
        stage.publish(feed, long_text(chance))
    began = time.time()
    client.command("backup/generate", agent_ids=[AGENT], name=f"At {began}")
    client.call("feedwatch.refresh", device_id=stage.devices)
    before = len(stage.notes("event"))
    for saved in itertools.cycle((True, False)):
        client.call("feedwatch.mark_saved", keys=keys, saved=saved)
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
            # Each of these pairs is written in one transaction.
            torn = db.execute(
                """SELECT id FROM items WHERE id NOT IN (SELECT id FROM bodies)
                OR saved != (id IN (SELECT item FROM marks WHERE mark = 'saved'))"""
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
