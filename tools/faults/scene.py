"""What every fault run starts from: feeds, automations, and a journal of what happened."""

import itertools
import json
import random
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from ..harness import Feed, FeedServer, HomeAssistant, Item, wait_until
from ..paths import INTEGRATION, PROBE

DATABASE = "feedwatch.db"
MAX_ITEMS = 5
# Long enough for a busy machine. Only a failure waits this long.
PATIENCE = 180
RUNS = ("busy run", "quick run")
ABOUT_ITEMS = ("event", *RUNS)
TEXT = "Some text. " * 50
ARCHIVED = 500


def long_text(chance: random.Random) -> str:
    """Text that does not compress."""
    return chance.randbytes(8000).hex(" ", 8)


def automations(busy_seconds: float = 0.1) -> list[dict[str, Any]]:
    """Two in the default mode. The first is slow enough for items to wait in its inbox."""
    item = {"name": "{{ trigger.item.title }}", "key": "key {{ trigger.item.key }}"}
    return [
        {
            "id": kind,
            "triggers": [{"trigger": "feedwatch.new_item"}],
            "actions": [{"action": "probe.note", "data": item | {"kind": kind}}, *more],
        }
        for kind, more in zip(RUNS, ([{"delay": busy_seconds}], []), strict=True)
    ]


class BrokenPromiseError(Exception):
    """Feedwatch lost, repeated or overwrote something, or kept quiet about a fault."""


def require(condition: object, otherwise: str) -> None:
    """Fail the run unless `condition` holds."""
    if not condition:
        raise BrokenPromiseError(otherwise)


@dataclass(frozen=True)
class Note:
    """A bus `event`, an automation's run or a `delivery`, as the process `pid` noted it."""

    kind: str
    name: str
    key: str
    pid: int
    at: float


class Scene:
    """A running Home Assistant whose items and deliveries all have distinct names."""

    def __init__(self, home: HomeAssistant, server: FeedServer, feeds: int, journal: Path) -> None:
        self.home, self.server, self.journal = home, server, journal
        self.feeds = [Feed(f"Feed {number}", [Item(f"Old {number}")]) for number in range(feeds)]
        self.items: list[str] = []
        """The titles of all that was published since the feeds were added."""
        self._numbers = itertools.count(1)
        home.client.set_up_feedwatch()
        home.set_automations(automations())
        self.devices = [
            home.client.add_feed(
                server.serve(f"/{number}", feed.document, number),
                existing_items="none",
                max_items=MAX_ITEMS,
            )
            for number, feed in enumerate(self.feeds)
        ]
        wait_until(lambda: all(f["last_poll_at"] for f in self.listed()), "first polls", PATIENCE)

    def publish(self, feed: Feed, text: str = TEXT) -> str:
        """Publish an item, and return its title."""
        title = f"Item {next(self._numbers)}"
        feed.publish(Item(title, text))
        self.items.append(title)
        return title

    def add_archive(self, chance: random.Random) -> str:
        """Add a feed so large that copying the database takes a while. Return its device id."""
        archive = Feed("Archive", [Item(f"Page {n}", long_text(chance)) for n in range(ARCHIVED)])
        url = self.server.serve("/archive", archive.document())
        device_id = self.home.client.add_feed(url, existing_items="none")
        stored = partial(self.home.client.ask, "feedwatch.get_items", device_id=device_id, limit=1)
        wait_until(lambda: stored()["items"], "the archive to be stored", PATIENCE)
        return device_id

    def require_archive(self, device_id: str) -> None:
        """Fail unless that feed has all its items."""
        found = self.home.client.ask("feedwatch.get_items", device_id=device_id, limit=1000)
        require(len(found["items"]) == ARCHIVED, f"The archive has {len(found['items'])} items")

    def schedule_delivery(self, delay: float) -> str:
        """Schedule a delivery that leaves a note, and return its name."""
        name = f"Delivery {next(self._numbers)}"
        data: dict[str, Any] = {"kind": "delivery", "name": name}
        self.home.client.ask(
            "feedwatch.schedule_delivery", delay=delay, action="probe.note", data=data, name=name
        )
        return name

    def listed(self) -> list[dict[str, Any]]:
        """Return the feeds as `get_feeds` lists them."""
        return list(self.home.client.ask("feedwatch.get_feeds", device_id=self.devices)["feeds"])

    def library(self) -> list[dict[str, Any]]:
        """Return the items of all feeds."""
        ask = self.home.client.ask
        answers = (
            ask("feedwatch.get_items", device_id=device, limit=1000) for device in self.devices
        )
        return [item for answer in answers for item in answer["items"]]

    def entry(self) -> dict[str, Any]:
        """Return the config entry."""
        (entry,) = self.home.client.command("config_entries/get", domain="feedwatch")
        return dict(entry)

    def repairs(self) -> list[str]:
        """Return the kinds of Feedwatch's repairs."""
        return sorted(repair["translation_key"] for repair in self.home.client.repairs())

    def notes(self, kind: str) -> list[Note]:
        """Return the journal's notes of one kind."""
        notes = (Note(**json.loads(line)) for line in self.journal.read_text().split("\n")[:-1])
        return [note for note in notes if note.kind == kind]

    def names(self, kind: str) -> list[str]:
        """Return the names in the journal's notes of one kind, with any repeats."""
        return [note.name for note in self.notes(kind)]

    def wait_for(self, kind: str, names: Iterable[str]) -> None:
        """Wait until all these have been noted."""
        wanted = set(names)
        try:
            wait_until(lambda: wanted <= set(self.names(kind)), kind, PATIENCE)
        except TimeoutError:
            lost = sorted(wanted - set(self.names(kind)))
            raise BrokenPromiseError(f"No {kind} for {lost}") from None

    def poll(self) -> None:
        """Return when every feed has had a good poll that began after this call."""
        since = time.time()

        def all_polled() -> bool:
            behind = [
                feed["device_id"]
                for feed in self.listed()
                if datetime.fromisoformat(feed["last_poll_at"]).timestamp() < since
            ]
            if behind:
                self.home.client.call("feedwatch.refresh", device_id=behind)
            return not behind

        time.sleep(1 - since % 1)  # Times are given in whole seconds.
        wait_until(all_polled, "every feed to be polled", PATIENCE)

    def drain(self) -> None:
        """Return when all that will come of the published items has come, repeats too.

        An inbox keeps the order of the events, so the runs of the last event are the last.
        """
        self.home.client.call("feedwatch.update_feed", device_id=self.devices, max_items=100)

        def no_backlog() -> bool:
            self.poll()
            return not any(feed["backlog"] for feed in self.listed())

        fresh = self.publish(self.feeds[-1])
        wait_until(no_backlog, "the backlogs to empty", PATIENCE)
        self.wait_for("event", [fresh])
        for kind in RUNS:
            self.wait_for(kind, self.names("event")[-1:])

    def require_once(self, kind: str, names: Iterable[str]) -> None:
        """Fail unless exactly these were noted, each of them once."""
        due, noted = Counter(names), Counter(self.names(kind))
        require(noted == due, f"{kind}: lost {list(due - noted)}, too many {list(noted - due)}")

    def require_items_once(self) -> None:
        """Fail unless each published item had one event, and one run of each automation."""
        for kind in ABOUT_ITEMS:
            self.require_once(kind, self.items)


@contextmanager
def scene(
    folder: Path, feeds: int, integration: Path = INTEGRATION, python: Path | None = None
) -> Iterator[Scene]:
    """Start a Home Assistant with this many feeds, each on a host of its own.

    With a `python` of its own, it installs the requirements that it lacks.
    """
    journal = folder / "journal.jsonl"
    home = HomeAssistant(
        folder / "config",
        yaml=f"probe:\n  journal: {journal}\n",
        components=(integration, PROBE),
        python=python,
        skip_pip=python is None,
    )
    # Restoring a backup empties the configuration folder.
    home.log, home.temporary = folder / "output.log", folder / "tmp"
    with FeedServer(feeds) as server, home:
        yield Scene(home, server, feeds, journal)
