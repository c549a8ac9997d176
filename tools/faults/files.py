"""Each storage file corrupt, empty, and written by a newer version."""

import json
import random
import shutil
from collections.abc import Callable
from pathlib import Path

from ..harness import Client, CommandError, wait_until
from ..report import progress, table
from .scene import AUTOMATION, Scene, require, scene

FILES = ("schedule", "feed.*", "inbox", "inbox_progress", "outbox")
NEWER = "newer version"
DAMAGE: dict[str, Callable[[bytes], bytes]] = {
    "corrupt": lambda good: good[: len(good) // 2],
    "empty": lambda _: b"",
    NEWER: lambda good: json.dumps(json.loads(good) | {"version": 99}).encode(),
}
# Never finishes a run, so that the inbox's files hold something.
STUCK = {"id": "stuck", "triggers": AUTOMATION["triggers"], "actions": [{"delay": 3600}]}


def damaged_files(folder: Path, chance: random.Random, every: bool) -> None:
    """Try each kind of damage on every file, or on one file each."""
    rows = []
    with scene(folder, feeds=2) as stage:
        home = stage.home
        home.set_automations([AUTOMATION, STUCK])
        stage.schedule_delivery(3600)
        old = [stage.publish(feed) for feed in stage.feeds for _ in range(2)]
        stage.poll()
        stage.wait_for("run", old)
        home.stop()
        sound = Path(shutil.copytree(home.storage, folder / "sound"))
        items = [feed.items for feed in stage.feeds]
        for damage in DAMAGE:
            for file in FILES if every else [chance.choice(FILES)]:
                progress(f"feedwatch.{file}: {damage}")
                shutil.rmtree(home.storage)
                shutil.copytree(sound, home.storage)
                stage.journal.unlink()
                for feed, kept in zip(stage.feeds, items, strict=True):
                    feed.items = kept
                rows.append((f"`feedwatch.{file}`", damage, _try(stage, file, damage)))
    table("Damaged files", ("File", "Damage", "Result"), rows)


def _try(stage: Scene, file: str, damage: str) -> str:
    home = stage.home
    path = min(home.storage.glob(f"feedwatch.{file}"))
    content = DAMAGE[damage](path.read_bytes())
    path.write_bytes(content)
    new = sorted(stage.publish(feed) for feed in stage.feeds)
    home.start()
    (entry,) = home.client.command("config_entries/get", domain="feedwatch")
    loaded = entry["state"] == "loaded"
    require(loaded or (damage == NEWER and entry["reason"]), f"Set-up failed: {entry}")
    require(not loaded or _has_repair(home.client, path.name), f"No repair names {path.name}")
    stopped_feeds = damage == NEWER and file == "feed.*"
    refused = _use(stage, len(new) - stopped_feeds) if loaded else []
    require(damage == NEWER or not refused, f"Refused: {refused}")
    home.stop()

    events, runs = stage.names("event"), stage.names("run")
    require(len(set(events)) == len(events) and set(events) <= set(new), f"Repeated: {events}")
    # Only the progress file says which of the stored inbox's items have had their run.
    again = set(runs) - set(new) if file == "inbox_progress" else set()
    require(runs == sorted([*events, *again]), f"The automation ran for {runs}, not for {events}")
    if damage == NEWER:
        require(path.read_bytes() == content, f"{path.name} was overwritten")
        kept = "Left untouched"
    else:
        aside = [each.read_bytes() for each in home.storage.glob(f"{path.name}.corrupt.*")]
        require(aside == [content], f"{path.name} was not set aside")
        kept = "Set aside"
    if not loaded:
        # Home Assistant logs every refusal to set up with a traceback.
        home.expected_errors.append(f"ConfigEntryError: {entry['reason']}")
        return f"{kept}; set-up fails with a message"
    refusals = "".join(f"; `{action}` refuses" for action in refused)
    repeats = f"runs repeated from the stored inbox: {len(again)}" if again else "no repeat"
    return f"{kept}; repair; {len(events)} of {len(new)} feeds go on; {repeats}{refusals}"


def _has_repair(client: Client, name: str) -> bool:
    # The repair about a file that is not JSON is Home Assistant's own.
    issues = client.command("repairs/list_issues")["issues"]
    texts = (str(issue["translation_placeholders"]).replace("\\", "") for issue in issues)
    return any(name in text for text in texts)


def _use(stage: Scene, items: int) -> list[str]:
    """Do what writes every file, wait for this many items, and return the actions that refused."""
    refused = []
    actions: dict[str, Callable[[], object]] = {
        "refresh": stage.poll,
        "schedule_delivery": lambda: stage.schedule_delivery(3600),
    }
    for name, act in actions.items():
        try:
            act()
        except CommandError:
            refused.append(name)
    wait_until(lambda: len(stage.names("run")) >= items, f"{items} new items")
    return refused
