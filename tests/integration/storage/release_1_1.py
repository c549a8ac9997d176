"""Stores feeds with release 1.1. `release_1_0.store` runs it as a test inside a copy of that."""

import os
import shutil
from pathlib import Path

from .release_1_0 import serve

COMMIT = "6f16a95"
EMPTY = "<rss version='2.0'><channel><title>Nothing today</title></channel></rss>"


def is_away(path):
    """Whether a feed's items have left it when the upgrade comes."""
    return path.name.startswith("away-")


async def test_store(home, internet, monkeypatch):
    output, *paths = map(Path, os.environ["PATHS"].split(os.pathsep))
    for path, site in serve(internet, monkeypatch, paths).items():
        settings = {"identify_by": "link"} if "by-link" in path.name else {}
        try:
            await home.add(site, name=path.name, existing_items="newest", **settings)
        except Exception as error:  # noqa: BLE001 - that release refuses some of them
            print(path.name, error)
        if is_away(path):
            site.answer(200, EMPTY, "application/xml")
    await home.clock.wait(3700)
    await home.stop()
    for pattern in ("core.config_entries", "feedwatch.*"):
        for path in (home.folder / ".storage").glob(pattern):
            shutil.copy(path, output)
