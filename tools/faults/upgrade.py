"""A home that has used an earlier release, and what must be left of that after an upgrade."""

import os
import random
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from ..harness import wait_until
from ..harness.configuration import write_automations
from .scene import DATABASE, MAX_ITEMS, PATIENCE, Scene, automations, require

KINDS = {"feed", "inbox", "inbox_progress", "outbox"}
BACKLOG = 3
HOUR = 3600


class Past:
    """Uses the release that runs in a scene, and stops it with something in each of its files."""

    def __init__(self, stage: Scene, release: str = "1.0") -> None:
        self._stage = stage
        home = stage.home
        (self._switch,) = (
            entity["entity_id"]
            for entity in home.client.command("config/entity_registry/list")
            if entity["device_id"] == stage.devices[-1] and entity["entity_id"].startswith("switch")
        )
        home.client.command(
            "config/entity_registry/update", entity_id=self._switch, disabled_by=None
        )
        home.client.rest(
            "POST", f"/api/config/config_entries/entry/{stage.entry()['entry_id']}/reload"
        )
        home.set_automations(automations(busy_seconds=HOUR))
        for feed in stage.feeds:
            for _ in range(MAX_ITEMS + BACKLOG):
                stage.publish(feed)
        stage.poll()
        announced = stage.names("event")
        stage.wait_for("quick run", announced)
        self.backlog = len(stage.items) - len(announced)
        self.waiting = len(announced) - len(stage.names("busy run"))

        keys = [item["key"] for item in stage.library() if item["title"] in announced[::2]]
        home.client.call("feedwatch.mark_read", keys=keys)
        if release != "1.0":
            home.client.call("feedwatch.mark_saved", keys=keys[:2])
        home.client.call("switch.turn_off", entity_id=self._switch)
        self.delivery = stage.schedule_delivery(HOUR)
        # Release 1.0 showed its backlog as read.
        self._marks = {
            item: marks for item, marks in self._listed_marks().items() if item[0] in announced
        }
        self._stored = self._stored_delivery()
        home.stop()
        write_automations(home.folder, automations())
        kinds = {path.name.split(".")[1] for path in old_files(stage)}
        if not (self.backlog and self.waiting and len(set(self._marks.values())) > 1):
            raise RuntimeError("The release has left too little to prove anything")
        if release == "1.0" and kinds != KINDS:
            raise RuntimeError(f"The release has left only the files {kinds}")

    def require_kept(self) -> None:
        """Check the marks, the pause and the delivery in the upgraded home, and have that sent."""
        stage, client = self._stage, self._stage.home.client
        require(not old_files(stage), f"{old_files(stage)} are still there")
        changed = self._marks.items() - self._listed_marks().items()
        require(not changed, f"Items or their marks are lost: {sorted(changed)}")
        state = client.rest("GET", f"/api/states/{self._switch}")["state"]
        paused = [feed["device_id"] for feed in stage.listed() if feed["settings"]["paused"]]
        require((state, paused) == ("off", stage.devices[-1:]), "The pause is lost")
        old, new = self._stored, self._stored_delivery()
        require(all(new.get(key) == old[key] for key in old), f"{old} has become {new}")
        client.call("feedwatch.update_delivery", delivery_id=new["delivery_id"], delay=1)
        stage.wait_for("delivery", [self.delivery])

    def require_nothing_lost_or_repeated(self) -> None:
        """The whole check of an upgrade that no kill has disturbed."""
        self.require_kept()
        self._stage.drain()
        self._stage.require_items_once()
        self._stage.require_once("delivery", [self.delivery])
        require(not self._stage.repairs(), f"The upgrade raised {self._stage.repairs()}")

    def _listed_marks(self) -> dict[tuple[str, str], tuple[bool, bool]]:
        return {
            (item["title"], item["key"]): (item["read"], item.get("saved", False))
            for item in self._stage.library()
        }

    def _stored_delivery(self) -> dict[str, Any]:
        listed = self._stage.home.client.ask("feedwatch.get_deliveries")["deliveries"]
        return next((delivery for delivery in listed if delivery["name"] == self.delivery), {})


def old_files(stage: Scene) -> dict[Path, bytes]:
    """Return the files of release 1.0 that the database replaces, with their content."""
    paths = sorted(stage.home.storage.glob("feedwatch.*"))
    return {path: path.read_bytes() for path in paths if path.name.split(".")[1] in KINDS}


def kill_in_migration_of_database(stage: Scene, chance: random.Random) -> bool:
    """Start, and kill once the migration has written to the log. Return whether it was cut off."""
    home = stage.home
    log = home.storage / f"{DATABASE}-wal"

    def written_at() -> int | None:
        return log.stat().st_mtime_ns if log.exists() and log.stat().st_size else None

    before, deadline = written_at(), time.monotonic() + PATIENCE
    home.launch()
    while written_at() == before:
        require(time.monotonic() < deadline, "No migration begins")
        time.sleep(0.001)
    time.sleep(chance.uniform(0, 0.3))
    home.kill()
    with TemporaryDirectory() as copy:  # Opening the files themselves would tidy up the log.
        for path in home.storage.glob(f"{DATABASE}*"):
            shutil.copy(path, copy)
        with closing(sqlite3.connect(Path(copy, DATABASE))) as db:
            return bool(db.execute("PRAGMA user_version").fetchone() == (1,))


def kill_in_migration_of_files(stage: Scene, chance: random.Random, *, at_commit: bool) -> None:
    """Start, and kill while one of the old files is copied, or else as the commit is written."""
    home, before = stage.home, old_files(stage)
    # The inboxes are copied last.
    path = home.storage / "feedwatch.inbox" if at_commit else chance.choice(list(before))
    log = home.storage / f"{DATABASE}-wal"
    with _held_up_at(stage, path) as pipe:
        if at_commit:
            written_at, deadline = log.stat().st_mtime_ns, time.monotonic() + PATIENCE
            pipe.write(before[path])
            pipe.close()
            while log.stat().st_mtime_ns == written_at and time.monotonic() < deadline:
                time.sleep(0.0001)
        home.kill()
    require(at_commit or old_files(stage) == before, "A kill in the migration changed old files")


@contextmanager
def _held_up_at(stage: Scene, path: Path) -> Iterator[BinaryIO]:
    """Launch with a pipe in place of a file, and yield its writing end once it is being read.

    A migration is over in milliseconds, so no timer would hit it.
    """

    def opened() -> int | None:
        with suppress(OSError):
            return os.open(path, os.O_WRONLY | os.O_NONBLOCK)
        return None

    aside = path.rename(path.with_name("aside"))
    os.mkfifo(path)
    stage.home.launch()
    pipe = wait_until(opened, f"the migration to read {path.name}", PATIENCE)
    os.set_blocking(pipe, True)
    with os.fdopen(pipe, "wb") as writer:
        yield writer
    if path.exists():
        aside.replace(path)
    else:
        aside.unlink()
