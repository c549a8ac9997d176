"""kill -9 in the migration, then at random while feeds publish and deliveries fall due."""

import random
import time
from collections import Counter
from collections.abc import Sized
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .. import releases
from ..paths import INTEGRATION
from ..report import progress, table
from .ledger import Ledger, judge, just_before_a_kill, last_before_a_kill
from .scene import RUNS, BrokenPromiseError, Scene, require, scene
from .upgrade import Past, kill_in_migration_of_database, kill_in_migration_of_files

FEEDS = 4
LONGEST_LIFE = 5.0
# For each of the homes.
KILLS, SHORT_KILLS = 50, 8
IN_MIGRATION = "in the migration"
# A moment picked blindly would hardly ever fall between an announcement and its write.
MOMENTS = ("while starting", "at any moment", "event", *RUNS, "delivery")
AFTER_NOTE = 0.03


class _Outcome(NamedTuple):
    """What the kills have done to one home."""

    moments: Counter[str]
    ledgers: dict[str, tuple[int, Ledger]]
    """For each kind of thing, how many were due, and what came of them."""
    faults: list[str]


def kills(folder: Path, chance: random.Random, *, short: bool) -> None:
    """Kill a home of each earlier release again and again, and judge their journals."""
    count = SHORT_KILLS if short else KILLS
    with ThreadPoolExecutor() as pool:
        runs = [
            pool.submit(_kill, folder / release, random.Random(chance.random()), release, count)
            for release in releases.COMMITS
        ]
    outcomes = [run.result() for run in runs]
    moments = sum((outcome.moments for outcome in outcomes), Counter[str]())
    progress(f"moments: {dict(moments)}")
    rows = []
    for what in outcomes[0].ledgers:
        counts = (
            (due, len(ledger.lost), len(ledger.repeated), len(ledger.wrong))
            for due, ledger in (outcome.ledgers[what] for outcome in outcomes)
        )
        rows.append((what, *(f"{sum(column):,}" for column in zip(*counts, strict=True))))
    title = f"{moments.total()} times kill -9, {moments[IN_MIGRATION]} of them in a migration"
    table(title, ("", "Due", "Lost", "Repeated, cut off by a kill", "Repeated otherwise"), rows)
    faults = [fault for outcome in outcomes for fault in outcome.faults]
    require(not faults, "\n".join(faults))


def _kill(folder: Path, chance: random.Random, release: str, count: int) -> _Outcome:
    deliveries, killed_at, moments = list[str](), dict[int, float](), Counter[str]()
    with scene(folder, FEEDS, releases.unpack(release, folder / "old")) as stage:
        home, archive_id = stage.home, stage.add_archive(chance) if release != "1.0" else None
        past = Past(stage, release)
        home.install(INTEGRATION)
        for left in reversed(range(max(2, count // 10))):
            progress(f"{release}, kill {len(killed_at) + 1} of {count}: {IN_MIGRATION}")
            if release == "1.0":
                kill_in_migration_of_files(stage, chance, at_commit=not left)
            elif not kill_in_migration_of_database(stage, chance):
                require(killed_at, "The migration was over before the first kill")
                moments["while starting"] += 1
                killed_at[home.process.pid] = time.time()
                break
            killed_at[home.process.pid] = time.time()
            moments[IN_MIGRATION] += 1

        plan = chance.sample(MOMENTS, len(MOMENTS)) * count
        plan = chance.sample(plan[: count - len(killed_at)], count - len(killed_at))
        start_takes = time.time() - home.launched_at
        for moment in plan:
            progress(f"{release}, kill {len(killed_at) + 1} of {count}: {moment}")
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
                home.client.call("feedwatch.refresh", device_id=stage.devices)
                moments[_wait_for_moment(stage, chance, moment)] += 1
            killed_at[home.process.pid] = time.time()
            home.kill()

        progress(f"{release}: letting the rest arrive")
        home.start()
        past.require_kept()
        if archive_id:
            stage.require_archive(archive_id)
        deliveries.append(past.delivery)
        stage.drain()
        with suppress(BrokenPromiseError):  # The ledger names what is missing.
            stage.wait_for("delivery", deliveries)
        # What is saved by now must not come again either.
        home.restart()
        stage.drain()
        ledgers = _ledgers(stage, deliveries, killed_at)
        faults = [f"After {release}: {fault}" for fault in _faults(stage, ledgers)]
    return _Outcome(moments, ledgers, faults)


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


def _ledgers(
    stage: Scene, deliveries: list[str], killed_at: dict[int, float]
) -> dict[str, tuple[int, Ledger]]:
    unsaved = just_before_a_kill(killed_at)
    kinds = {"Items, as bus events": (stage.items, stage.notes("event"), unsaved)}
    for kind in RUNS:
        runs = stage.notes(kind)
        what = f"Items, as runs of a {kind.split()[0]} automation"
        kinds[what] = (stage.items, runs, last_before_a_kill(killed_at, runs))
    kinds["Deliveries"] = (deliveries, stage.notes("delivery"), unsaved)
    return {what: (len(kind[0]), judge(*kind)) for what, kind in kinds.items()}


def _faults(stage: Scene, ledgers: dict[str, tuple[int, Ledger]]) -> list[str]:
    kept = Counter(item["title"] for item in stage.library())
    found: dict[str, Sized] = {
        "Not once in the library": [name for name in stage.items if kept[name] != 1],
        "Repairs": stage.repairs(),
        "Corrupt files": list(stage.home.storage.glob("feedwatch.*.corrupt.*")),
    }
    for what, (_, ledger) in ledgers.items():
        found |= {f"{what}, lost": ledger.lost, f"{what}, repeated or unexpected": ledger.wrong}
    return [f"{what}: {which}" for what, which in found.items() if which]
