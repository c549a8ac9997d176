"""The database and the schedule: corrupt, empty, missing, and written by a newer version."""

import json
import random
import shutil
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from ..report import progress, table
from .scene import DATABASE, Scene, require, scene

SCHEDULE = "feedwatch.schedule"


def _cut(path: Path) -> None:
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def _empty(path: Path) -> None:
    path.write_bytes(b"")


def _overwrite(path: Path) -> None:
    path.write_bytes(random.Random(0).randbytes(path.stat().st_size))


def _spoil_seen_items(path: Path) -> None:
    """No start reads this page, so the damage shows in a poll."""
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'present'").fetchone()
        (size,) = db.execute("PRAGMA page_size").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def _newer_database(path: Path) -> None:
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")


def _newer_store(path: Path) -> None:
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"version": 99}))


class Damage(NamedTuple):
    """What happens to a file, and the repair that must tell of it."""

    file: str
    name: str
    do: Callable[[Path], None]
    repair: str | None


ASIDE, SALVAGED = "storage_corrupt", "storage_salvaged"
LOST, UNREADABLE = "storage_lost", "storage_unreadable"
# Home Assistant's own, about a store that is not JSON.
NOT_JSON = "storage_corruption"
IN_A_POLL = Damage(DATABASE, "one page overwritten", _spoil_seen_items, SALVAGED)
# A short run takes one of each group.
DAMAGE = (
    (
        Damage(DATABASE, "cut in half", _cut, SALVAGED),
        Damage(DATABASE, "overwritten", _overwrite, ASIDE),
        IN_A_POLL,
    ),
    (Damage(DATABASE, "empty", _empty, LOST), Damage(DATABASE, "missing", Path.unlink, LOST)),
    (Damage(DATABASE, "newer version", _newer_database, UNREADABLE),),
    (
        Damage(SCHEDULE, "cut in half", _cut, NOT_JSON),
        Damage(SCHEDULE, "empty", _empty, NOT_JSON),
        Damage(SCHEDULE, "missing", Path.unlink, None),
        Damage(SCHEDULE, "newer version", _newer_store, UNREADABLE),
    ),
)


def damaged_files(folder: Path, chance: random.Random, every: bool) -> None:
    """Try every kind of damage, or a few."""
    rows = []
    with scene(folder, feeds=2) as stage:
        home = stage.home
        stage.schedule_delivery(3600)
        for feed in stage.feeds:
            stage.publish(feed)
        stage.drain()
        home.stop()
        time.sleep(1)  # What is published from here on is dated after the last poll.
        sound = Path(shutil.copytree(home.storage, folder / "sound"))
        items = [feed.items for feed in stage.feeds]
        for group in DAMAGE:
            for damage in group if every else [chance.choice(group)]:
                progress(f"{damage.file}: {damage.name}")
                shutil.rmtree(home.storage)
                shutil.copytree(sound, home.storage)
                stage.journal.unlink()
                stage.items.clear()
                for feed, kept in zip(stage.feeds, items, strict=True):
                    feed.items = kept
                rows.append((f"`{damage.file}`", damage.name, _try(stage, damage)))
    table("Damaged files", ("File", "Damage", "Result"), rows)


def _try(stage: Scene, damage: Damage) -> str:
    home, path = stage.home, stage.home.storage / damage.file
    damage.do(path)
    content = path.read_bytes() if path.exists() else None
    for feed in stage.feeds:
        stage.publish(feed)
    home.start()
    entry = stage.entry()
    if damage.repair == UNREADABLE:
        require(entry["state"] == "setup_error" and entry["reason"], f"It was set up: {entry}")
        require(stage.repairs() == [UNREADABLE], f"The repairs are {stage.repairs()}")
        home.stop()
        require(path.read_bytes() == content, f"{path.name} was written")
        # Home Assistant logs every refusal to set up with a traceback.
        home.expected_errors.append(f"ConfigEntryError: {entry['reason']}")
        return "Left untouched; repair; set-up fails with a message"

    require(entry["state"] == "loaded", f"Set-up failed: {entry}")
    stage.drain()
    stage.require_items_once()
    repairs = [
        issue["translation_key"] for issue in home.client.command("repairs/list_issues")["issues"]
    ]
    require(
        damage.repair in repairs if damage.repair else not stage.repairs(), f"Repairs: {repairs}"
    )
    deliveries = home.client.ask("feedwatch.get_deliveries")["deliveries"]
    require(deliveries or damage.repair in (ASIDE, LOST), "The waiting delivery is lost")
    stage.schedule_delivery(3600)
    home.stop()
    told = ["repair"] if damage.repair else []
    if damage.repair in (ASIDE, SALVAGED, NOT_JSON):
        aside = list(home.storage.glob(f"{path.name}.corrupt.*[0-9]"))
        require(len(aside) == 1, f"{path.name} was not set aside")
        require(damage is IN_A_POLL or aside[0].read_bytes() == content, f"{aside[0]} has changed")
        told.insert(0, "set aside")
    told += [
        "new items once, old ones never",
        f"the delivery is {'kept' if deliveries else 'lost'}",
    ]
    return "; ".join(told).capitalize()
