"""What every fault run starts from: feeds, an automation, and a journal of what happened."""

import itertools
import json
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..harness import Feed, FeedServer, HomeAssistant, Item, wait_until
from ..paths import INTEGRATION, PROBE

JOURNAL = "journal.jsonl"
# In the default mode, and slow enough for items to wait in its inbox.
AUTOMATION = {
    "id": "note",
    "triggers": [{"trigger": "feedwatch.new_item"}],
    "actions": [
        {
            "action": "probe.note",
            "data": {"kind": "run", "name": "{{ trigger.item.title }}"},
        },
        {"delay": 0.1},
    ],
}


class BrokenPromiseError(Exception):
    """Feedwatch lost, repeated or overwrote something, or kept quiet about a fault."""


def require(condition: object, otherwise: str) -> None:
    """Fail the run unless `condition` holds."""
    if not condition:
        raise BrokenPromiseError(otherwise)


@dataclass(frozen=True)
class Note:
    """A bus `event`, an automation `run` or a `delivery`, as the process `pid` noted it."""

    kind: str
    name: str
    key: str
    pid: int
    at: float


class Scene:
    """A running Home Assistant whose feeds and deliveries all have distinct names."""

    def __init__(self, home: HomeAssistant, server: FeedServer, feeds: int) -> None:
        self.home = home
        self.journal = home.folder / JOURNAL
        self.feeds = [Feed(f"Feed {number}") for number in range(feeds)]
        self._numbers = itertools.count(1)
        home.client.set_up_feedwatch()
        home.set_automations([AUTOMATION])
        self.devices = []
        for number, feed in enumerate(self.feeds):
            self.publish(feed)
            url = server.serve(f"/{number}", feed.document, number)
            self.devices.append(home.client.add_feed(url, existing_items="none", max_items=5))
        wait_until(
            lambda: len(list(home.storage.glob("feedwatch.feed.*"))) == feeds, "the feeds' files"
        )
        # Home Assistant saves its own registries after a delay, which is not under test.
        home.restart()

    def publish(self, feed: Feed) -> str:
        """Publish an item, and return its title."""
        title = f"Item {next(self._numbers)}"
        feed.publish(Item(title, "Some text. " * 50))
        return title

    def schedule_delivery(self, delay: float) -> str:
        """Schedule a delivery that leaves a note, and return its name."""
        name = f"Delivery {next(self._numbers)}"
        data: dict[str, Any] = {"kind": "delivery", "name": name}
        self.home.client.ask(
            "feedwatch.schedule_delivery", delay=delay, action="probe.note", data=data, name=name
        )
        return name

    def notes(self, kind: str) -> list[Note]:
        """Return the journal's notes of one kind."""
        notes = (Note(**json.loads(line)) for line in self.journal.read_text().split("\n")[:-1])
        return [note for note in notes if note.kind == kind]

    def names(self, kind: str) -> list[str]:
        """Return the names in the journal's notes of one kind, sorted, with any repeats."""
        return sorted(note.name for note in self.notes(kind))

    def wait_for(self, kind: str, names: Iterable[str]) -> None:
        """Wait until all these have been noted."""
        wanted = set(names)
        wait_until(lambda: wanted <= set(self.names(kind)), f"the {kind} notes {sorted(wanted)}")

    def poll(self) -> None:
        """Have every feed polled, and leave time for what follows from it."""
        self.home.client.call("feedwatch.refresh")
        time.sleep(len(self.feeds) + 3)


@contextmanager
def scene(folder: Path, feeds: int) -> Iterator[Scene]:
    """Start a Home Assistant in `folder` with this many feeds, each on a host of its own."""
    yaml = f"probe:\n  journal: {JOURNAL}\n"
    with (
        FeedServer(feeds) as server,
        HomeAssistant(folder, yaml=yaml, components=(INTEGRATION, PROBE)) as home,
    ):
        yield Scene(home, server, feeds)
