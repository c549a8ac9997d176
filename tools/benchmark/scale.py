"""Feedwatch with 100 and with 1,000 aged feeds, and with 100 fresh ones."""

import time
from contextlib import ExitStack
from pathlib import Path

from custom_components.feedwatch.coordinator import FIRST_PRUNE_SECONDS
from custom_components.feedwatch.core.library import DEFAULT_KEEP_DAYS

from ..harness import FeedServer
from ..report import at_most, kib, mib, ms, progress, table, under
from .ageing import DAY, ITEMS_A_DAY, age
from .feeds import HOSTS, Behaviour, RollingFeed
from .generate import news
from .polls import Figures, Reader, poll_costs
from .restarts import start_costs
from .subject import Reading, Subject

SIZES = (100, 1000)
POLLED = 40
# The recorder compiles statistics once in this many seconds.
IDLE = 300
POLLS_A_DAY = 24
PRUNINGS_A_DAY = 24
# The time in which the first pruning after a start is over.
PRUNING = 45
ROWS = (
    ("CPU of a start, per feed", "start", ms),
    ("CPU of adding a feed, mean", "add", ms),
    ("Resident memory per feed", "resident", kib),
    ("CPU of a poll with one new item", "new", ms),
    ("CPU of a poll answered 304", "unmodified", ms),
    ("Idle tick", "tick", ms),
    ("CPU of five minutes at rest", "idle", ms),
    ("CPU of the hourly pruning", "prune", ms),
    ("Size of the database", "database", mib),
    ("Size of the schedule file", "schedule_file", kib),
    ("Written a day: the database, by polls", "day_polls", mib),
    ("Written a day: the database, by pruning", "day_pruning", mib),
    ("Written a day: the schedule file", "day_schedule", mib),
    ("Written a day in all, recorder included", "day_all", mib),
)


def scale(folder: Path, rounds: int, sizes: tuple[int, int]) -> None:
    """Print the figures of the three homes."""
    with ExitStack() as stack:
        server = stack.enter_context(FeedServer(HOSTS))
        baseline = stack.enter_context(Subject(folder / "no-feeds"))
        baseline.client.set_up_feedwatch()
        homes = [
            _Home(stack.enter_context(Subject(folder / f"{size}-{kind}")), baseline, server, size)
            for size, kind in ((sizes[0], "fresh"), (sizes[0], "aged"), (sizes[1], "aged"))
        ]
        # The larger first, since the smaller's figures count, and its items age while it waits.
        for home in reversed(homes[1:]):
            home.subject.stop()
            age(home.subject, DEFAULT_KEEP_DAYS + 1 / PRUNINGS_A_DAY)
        starts = start_costs(baseline, [home.subject for home in homes], rounds)
        pruning = [_prune(home.subject, baseline) for home in homes]
        at_rest = _at_rest(homes, baseline)
        readers = [home.reader for home in homes]
        for reader in readers:
            reader.poll_every_minute()
        time.sleep(max(0, baseline.launched_at + FIRST_PRUNE_SECONDS + PRUNING - time.time()))
        new, unmodified = (
            poll_costs(server, baseline, readers, way, rounds)
            for way in (Behaviour.NEW_ITEM, Behaviour.NOT_MODIFIED)
        )
        figures = [
            home.figures(starts[n], pruning[n], at_rest[n], new[n], unmodified[n])
            for n, home in enumerate(homes)
        ]
    _report(sizes, *figures)


def _prune(subject: Subject, baseline: Subject) -> Reading:
    """Return the cost of pruning the items of one hour."""
    before = subject.read_merged() - baseline.read()
    subject.client.command("probe/prune", keep_days=DEFAULT_KEEP_DAYS)
    return subject.read_merged() - baseline.read() - before


def _at_rest(homes: list[_Home], baseline: Subject) -> list[Figures]:
    """Return what each home costs while no feed is due."""
    ticks = [home.subject.client.command("probe/tick") for home in homes]
    before = [home.subject.read() - baseline.read() for home in homes]
    progress(f"ticks: {[ms(tick) for tick in ticks]}; now {IDLE} s at rest")
    time.sleep(IDLE)
    after = [home.subject.read() - baseline.read() for home in homes]
    return [
        {"tick": tick, "resident": b.resident, "cpu": (b - a).cpu, "written": (b - a).written}
        for tick, a, b in zip(ticks, before, after, strict=True)
    ]


def _report(sizes: tuple[int, int], fresh: Figures, small: Figures, large: Figures) -> None:
    few, many = (f"{size:,}" for size in sizes)
    rows = [(what, *(show(one[key]) for one in (fresh, small, large))) for what, key, show in ROWS]
    table("Scale", ("", f"{few} fresh feeds", f"{few} aged feeds", f"{many} aged feeds"), rows)
    ratios = (
        ("A poll with one new item, aged over fresh", small["new"] / fresh["new"], 1.2),
        ("A poll answered 304, aged over fresh", small["unmodified"] / fresh["unmodified"], 1.2),
        (f"CPU of a start, per feed, {many} over {few}", large["start"] / small["start"], 1.15),
    )
    day = small["day_all"] * 100 / sizes[0]
    targets = [(what, f"{ratio:.2f}", at_most(ratio, limit)) for what, ratio, limit in ratios]
    targets.append(("Written a day per 100 aged feeds", mib(day), under(day, 120 * 2**20, mib)))
    table("Growth", ("", "Result", "Target"), targets)


class _Home:
    def __init__(self, subject: Subject, baseline: Subject, server: FeedServer, size: int) -> None:
        progress(f"adding {size} feeds")
        self.subject, self.size = subject, size
        path, feeds = f"/{subject.folder.name}/", [RollingFeed(news(n)) for n in range(size)]
        subject.client.set_up_feedwatch()
        before = subject.read() - baseline.read()
        devices = subject.add_feeds(server, path, feeds)
        self._add = (subject.read() - baseline.read() - before).cpu / size
        progress(f"{ms(self._add)} a feed")
        self.reader = Reader(subject, path, feeds[:POLLED], devices=devices[:POLLED])

    def figures(
        self, start: Reading, pruning: Reading, at_rest: Figures, new: Figures, unmodified: Figures
    ) -> Figures:
        _, schedule_file = self.subject.schedule_file()
        # At most once a minute; polls that are spread over the day each cause a write.
        schedule = schedule_file * min(1440, POLLS_A_DAY * self.size)
        pruned = pruning.stored * PRUNINGS_A_DAY

        def by_polls(key: str) -> float:
            unchanged = POLLS_A_DAY - ITEMS_A_DAY
            return self.size * (ITEMS_A_DAY * new[key] + unchanged * unmodified[key])

        return {
            "start": start.cpu / self.size,
            "add": self._add,
            "resident": at_rest["resident"] / self.size,
            "tick": at_rest["tick"],
            "idle": at_rest["cpu"],
            "prune": pruning.cpu,
            "new": new["cpu"],
            "unmodified": unmodified["cpu"],
            "database": self.subject.database_size(),
            "schedule_file": schedule_file,
            "day_polls": by_polls("stored"),
            "day_pruning": pruned,
            "day_schedule": schedule,
            "day_all": by_polls("written") + pruned + schedule + at_rest["written"] * DAY / IDLE,
        }
