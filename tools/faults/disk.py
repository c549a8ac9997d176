"""A disk that is really full: the storage folder on a small file system of its own."""

import errno
import json
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..harness import wait_until
from ..report import progress, table
from .scene import require, scene

RETRY_TIMEOUT = 180
# Refreshes of a feed within 10 s share a request.
NEXT_REFRESH = 11


def full_disk(folder: Path) -> None:
    """Fill the disk, publish, make room, and kill: what was announced must by then be saved."""
    progress("full disk")
    with _small_disk(folder / ".storage"), scene(folder, feeds=2) as stage:
        home = stage.home
        delivery = stage.schedule_delivery(8)
        filler = _fill(home.storage)
        items = []
        for _ in range(2):
            items += [stage.publish(feed) for feed in stage.feeds]
            home.client.call("feedwatch.refresh")
            stage.wait_for("run", items)
            time.sleep(NEXT_REFRESH)
        stage.wait_for("delivery", [delivery])
        repairs = [repair["translation_key"] for repair in home.client.repairs()]
        require(repairs == ["storage_not_writable"], f"A full disk raised the repairs {repairs}")
        for path in home.storage.glob("feedwatch.*"):
            require(json.loads(path.read_bytes())["data"], f"{path.name} lost its content")

        filler.unlink()
        freed_at = time.monotonic()
        wait_until(lambda: not home.client.repairs(), "the repair to clear", RETRY_TIMEOUT)
        cleared_after = time.monotonic() - freed_at
        home.kill()
        home.start()
        stage.poll()
        for kind, due in (("event", items), ("run", items), ("delivery", [delivery])):
            noted = stage.names(kind)
            require(noted == sorted(due), f"With a full disk, {kind} notes {noted} for {due}")
    seen = (
        f"{len(items)} items and a delivery arrived once, with a repair. The repair cleared "
        f"{cleared_after:.0f} s after room was made, and a kill then repeated nothing"
    )
    table("A full disk", ("Result",), [(seen,)])


@contextmanager
def _small_disk(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True)
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", folder], check=True)
    try:
        yield
    finally:
        subprocess.run(["umount", folder], check=True)


def _fill(folder: Path) -> Path:
    filler = folder / "filler"
    try:
        filler.write_bytes(bytes(shutil.disk_usage(folder).total))
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
    return filler
