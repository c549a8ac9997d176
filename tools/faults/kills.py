"""kill -9 at random moments, while feeds publish and deliveries fall due."""

import random
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from ..harness import wait_until
from ..report import progress, table
from .ledger import judge
from .scene import Scene, require, scene

FEEDS = 4
LONGEST_LIFE = 5.0
# A moment picked blindly would hardly ever fall between an announcement and its write.
MOMENTS = ("while starting", "at any moment", "event", "event", "run", "delivery")
AFTER_NOTE = 0.03
DRAIN_TIMEOUT = 300


def kills(folder: Path, chance: random.Random, count: int) -> None:
    """Kill `count` times, let everything arrive, and judge the journal."""
    items, deliveries = list[str](), list[str]()
    killed_at, moments = dict[int, float](), Counter[str]()
    plan = [MOMENTS[number % len(MOMENTS)] for number in range(count)]
    chance.shuffle(plan)
    with scene(folder, FEEDS) as stage:
        home = stage.home
        start_takes = time.time() - home.launched_at
        home.stop()
        for number, moment in enumerate(plan, 1):
            progress(f"kill {number} of {count}: {moment}")
            items += [stage.publish(f) for f in stage.feeds for _ in range(chance.randint(0, 7))]
            if moment == "while starting":
                moments[moment] += 1
                home.launch()
                time.sleep(start_takes * chance.uniform(0.5, 1))
            else:
                home.start()
                start_takes = time.time() - home.launched_at
                deliveries += [stage.schedule_delivery(chance.uniform(1, d)) for d in (3, 6, 20)]
                home.client.call("feedwatch.refresh")
                moments[_wait_for_moment(stage, chance, moment)] += 1
            killed_at[home.process.pid] = time.time()
            home.kill()
        home.start()
        _drain(stage, items, deliveries)
        # What is saved by now must not come again either.
        home.restart()
        stage.poll()
        repairs = home.client.repairs()
    progress(f"moments: {dict(moments)}")
    _report(stage, items, deliveries, killed_at)
    require(not repairs, f"The kills raised repairs: {repairs}")
    require(not list(home.storage.glob("*.corrupt.*")), "A kill left a corrupt file")


def _wait_for_moment(stage: Scene, chance: random.Random, moment: str) -> str:
    """Return at the moment to kill, and say which kind it turned out to be."""
    earliest, after = chance.uniform(0, LONGEST_LIFE), AFTER_NOTE * chance.random() ** 2
    if moment == "at any moment":
        time.sleep(earliest)
        return moment
    time.sleep(earliest / 2)
    deadline = time.monotonic() + LONGEST_LIFE
    with stage.journal.open() as journal:
        journal.read()
        while time.monotonic() < deadline:
            if f'"kind": "{moment}"' in journal.read():
                time.sleep(after)
                return moment
            time.sleep(0.001)
    return "at any moment"


def _drain(stage: Scene, items: list[str], deliveries: list[str]) -> None:
    """Poll until no feed has a backlog, then give the automation and the outbox their time."""
    progress("letting the rest arrive")
    stage.home.client.call("feedwatch.update_feed", device_id=stage.devices, max_items=100)

    def no_backlog() -> bool:
        stage.poll()
        feeds = stage.home.client.ask("feedwatch.get_feeds")["feeds"]
        return not any(feed["backlog"] for feed in feeds)

    wait_until(no_backlog, "the backlogs to empty", DRAIN_TIMEOUT)
    for kind, names in (("event", items), ("run", items), ("delivery", deliveries)):
        with suppress(TimeoutError):  # The ledger names what is missing.
            stage.wait_for(kind, names)


def _report(
    stage: Scene, items: list[str], deliveries: list[str], killed_at: dict[int, float]
) -> None:
    events = judge(items, stage.notes("event"), killed_at)
    ledgers = {
        "Items, as bus events": (items, events),
        "Items, as runs of a busy automation": (
            items,
            judge(items, stage.notes("run"), killed_at, events.repeated),
        ),
        "Deliveries": (deliveries, judge(deliveries, stage.notes("delivery"), killed_at)),
    }
    rows = [
        (what, *(str(len(part)) for part in (due, ledger.lost, ledger.repeated, ledger.wrong)))
        for what, (due, ledger) in ledgers.items()
    ]
    head = ("", "Due", "Lost", "Repeated, killed before the write", "Repeated otherwise")
    table(f"{len(killed_at)} times kill -9", head, rows)
    for what, (_, ledger) in ledgers.items():
        require(not ledger.lost, f"{what}: lost {ledger.lost}")
        require(not ledger.wrong, f"{what}: repeated or unexpected {ledger.wrong}")
