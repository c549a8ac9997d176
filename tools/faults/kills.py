"""kill -9 in the migration, then at random while feeds publish and deliveries fall due."""

import random
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from ..paths import INTEGRATION
from ..report import progress, table
from .ledger import judge, just_before_a_kill, last_before_a_kill
from .scene import RUNS, BrokenPromiseError, Scene, require, scene
from .upgrade import Past, kill_in_migration

FEEDS = 4
LONGEST_LIFE = 5.0
KILLS, SHORT_KILLS = 100, 8
IN_MIGRATION, SHORT_IN_MIGRATION = 10, 2
# A moment picked blindly would hardly ever fall between an announcement and its write.
MOMENTS = ("while starting", "at any moment", "event", *RUNS, "delivery")
AFTER_NOTE = 0.03


def kills(folder: Path, chance: random.Random, release: Path, *, short: bool) -> None:
    """Kill again and again, let everything arrive, and judge the journal."""
    count, in_migration = (SHORT_KILLS, SHORT_IN_MIGRATION) if short else (KILLS, IN_MIGRATION)
    deliveries, killed_at, moments = list[str](), dict[int, float](), Counter[str]()
    with scene(folder, FEEDS, release) as stage:
        home, past = stage.home, Past(stage)
        home.install(INTEGRATION)
        for left in reversed(range(in_migration)):
            progress(f"kill {len(killed_at) + 1} of {count}: in the migration")
            kill_in_migration(stage, chance, at_commit=not left)
            killed_at[home.process.pid] = time.time()
            moments["in the migration"] += 1

        plan = [MOMENTS[number % len(MOMENTS)] for number in range(count - len(killed_at))]
        chance.shuffle(plan)
        start_takes = time.time() - home.launched_at
        for moment in plan:
            progress(f"kill {len(killed_at) + 1} of {count}: {moment}")
            for feed in stage.feeds:
                for _ in range(chance.randint(0, 7)):
                    stage.publish(feed)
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

        progress(f"moments: {dict(moments)}; letting the rest arrive")
        home.start()
        past.require_kept()
        deliveries.append(past.delivery)
        stage.drain()
        with suppress(BrokenPromiseError):  # The ledger names what is missing.
            stage.wait_for("delivery", deliveries)
        # What is saved by now must not come again either.
        home.restart()
        stage.drain()
        repairs, kept = stage.repairs(), Counter(item["title"] for item in stage.library())
    title = f"{count} times kill -9, {moments['in the migration']} of them in the migration"
    _report(title, stage, deliveries, killed_at)
    unlisted = [name for name in stage.items if kept[name] != 1]
    require(not unlisted, f"The library does not hold {unlisted} once")
    require(not repairs, f"The kills raised repairs: {repairs}")
    require(not list(home.storage.glob("feedwatch.*.corrupt.*")), "A kill left a corrupt file")


def _wait_for_moment(stage: Scene, chance: random.Random, moment: str) -> str:
    """Return at the moment to kill, and say which kind it turned out to be."""
    earliest, after = chance.uniform(0, LONGEST_LIFE), AFTER_NOTE * chance.random() ** 4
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


def _report(title: str, stage: Scene, deliveries: list[str], killed_at: dict[int, float]) -> None:
    unsaved = just_before_a_kill(killed_at)
    kinds = {"Items, as bus events": (stage.items, stage.notes("event"), unsaved)}
    for kind in RUNS:
        runs = stage.notes(kind)
        what = f"Items, as runs of a {kind.split()[0]} automation"
        kinds[what] = (stage.items, runs, last_before_a_kill(killed_at, runs))
    kinds["Deliveries"] = (deliveries, stage.notes("delivery"), unsaved)
    ledgers = {what: judge(*kind) for what, kind in kinds.items()}
    rows = [
        (
            what,
            *(
                str(len(part))
                for part in (kinds[what][0], ledger.lost, ledger.repeated, ledger.wrong)
            ),
        )
        for what, ledger in ledgers.items()
    ]
    table(title, ("", "Due", "Lost", "Repeated, cut off by a kill", "Repeated otherwise"), rows)
    for what, ledger in ledgers.items():
        require(not ledger.lost, f"{what}: lost {ledger.lost}")
        require(not ledger.wrong, f"{what}: repeated or unexpected {ledger.wrong}")
