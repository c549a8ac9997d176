"""A disk that is really full: the storage folder on a small file system of its own."""

import errno
import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..harness import CommandError, wait_until
from ..paths import INTEGRATION
from ..report import progress, table
from .scene import DATABASE, PATIENCE, Scene, require, scene
from .upgrade import Past, old_files

REPAIR = ["storage_not_writable"]
ROOM_STEP = 8192


def full_disk(folder: Path) -> None:
    """Start on a full disk, publish, make room, and kill: all must by then be saved."""
    progress("full disk")
    with _small_disk(folder), scene(folder, feeds=2) as stage:
        home = stage.home
        delivery = stage.schedule_delivery(3600)
        home.stop()
        filler = _fill(home.storage)
        home.start()
        _publish_on_full_disk(stage)
        filler.unlink()
        # Any change makes up for those that are unsaved.
        (stored,) = home.client.ask("feedwatch.get_deliveries")["deliveries"]
        home.client.call("feedwatch.update_delivery", delivery_id=stored["delivery_id"], delay=3)
        require(not stage.repairs(), "The repair has outlasted a write")

        filler = _fill(home.storage)
        _publish_on_full_disk(stage)
        stage.wait_for("delivery", [delivery])
        filler.unlink()
        freed_at = time.monotonic()
        wait_until(lambda: not stage.repairs(), "the repair to clear", PATIENCE)
        cleared_after = time.monotonic() - freed_at
        home.kill()
        home.start()
        stage.drain()
        stage.require_items_once()
        stage.require_once("delivery", [delivery])
    seen = (
        "Full at a start, and again while running: items and a delivery arrived once, with a "
        f"repair, and a new delivery was refused. The repair cleared {cleared_after:.0f} s after "
        "room was made, and a kill then repeated nothing"
    )
    table("A full disk", ("Result",), [(seen,)])


def _publish_on_full_disk(stage: Scene) -> None:
    items = [stage.publish(feed) for feed in stage.feeds for _ in range(2)]
    stage.poll()
    stage.wait_for("busy run", items)
    require(stage.repairs() == REPAIR, f"A full disk raised the repairs {stage.repairs()}")
    require({item["title"] for item in stage.library()} >= set(items), "Items are not listed")
    try:
        stage.schedule_delivery(1)
    except CommandError:
        return
    require(False, "A delivery was accepted that could not be saved")


def full_disk_in_migration(folder: Path, release: Path) -> None:
    """Give the migration a little more room each time, so that each of its writes fails once."""
    progress("full disk in the migration")
    with _small_disk(folder), scene(folder, 2, release) as stage:
        home, past = stage.home, Past(stage)
        before, failures = old_files(stage), 0
        home.install(INTEGRATION)
        filler = _fill(home.storage)
        home.start()
        while (entry := _entry_at_rest(stage))["state"] != "loaded":
            failures += 1
            require(entry["state"] == "setup_retry", f"The set-up is not tried again: {entry}")
            require(stage.repairs() == REPAIR, f"A full disk raised the repairs {stage.repairs()}")
            intact = old_files(stage) == before or _entry_at_rest(stage)["state"] == "loaded"
            require(intact, "A migration that failed has changed the old files")
            os.truncate(filler, filler.stat().st_size - ROOM_STEP)
            home.client.rest("POST", f"/api/config/config_entries/entry/{entry['entry_id']}/reload")
        require(failures > 1, f"The disk was never full in the middle of writing {DATABASE}")
        filler.unlink()
        past.require_nothing_lost_or_repeated()
    seen = (
        f"With room for less than {failures * ROOM_STEP // 1024} KiB, it failed {failures} times "
        "with a repair and left the old files as they were. Then it lost and repeated nothing"
    )
    table("A full disk in the migration", ("Result",), [(seen,)])


def _entry_at_rest(stage: Scene) -> dict[str, str]:
    """Home Assistant tries the set-up again by itself too."""
    busy = ("setup_in_progress", "not_loaded")
    return wait_until(
        lambda: None if (entry := stage.entry())["state"] in busy else entry, "the set-up", PATIENCE
    )


@contextmanager
def _small_disk(folder: Path) -> Iterator[None]:
    storage = folder / "config" / ".storage"
    storage.mkdir(parents=True)
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", storage], check=True)
    try:
        yield
    finally:
        subprocess.run(["umount", storage], check=True)


def _fill(folder: Path) -> Path:
    filler = folder / "filler"
    try:
        filler.write_bytes(bytes(shutil.disk_usage(folder).total))
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
    return filler
