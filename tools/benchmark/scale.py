"""Feedwatch with 100 and with 1,000 feeds."""

import statistics
import time
from contextlib import ExitStack
from pathlib import Path

from ..harness import FeedServer
from ..report import kib, mib, ms, progress, table, verdict
from .feeds import HOSTS, Behaviour, RollingFeed
from .generate import news
from .polls import SCHEDULE_FILE, Reader, poll_costs
from .restarts import start_costs
from .subject import Subject

SIZES = (100, 1000)
POLLED = 40
# The recorder compiles statistics once in this many seconds.
IDLE = 300
POLLS_A_DAY = 24
NEW_A_DAY = 10
# Ten times the feeds may cost ten times as much, and this much more for the noise.
TOLERANCE = 1.25

type Figures = dict[str, float]


def scale(folder: Path, rounds: int) -> None:
    """Print the figures of both sizes."""
    with ExitStack() as stack:
        server = stack.enter_context(FeedServer(HOSTS))
        baseline = stack.enter_context(Subject(folder / "no-feeds"))
        baseline.client.set_up_feedwatch()
        homes = [
            _Home(stack.enter_context(Subject(folder / str(size))), baseline, server, size)
            for size in SIZES
        ]
        starts = start_costs(baseline, [home.subject for home in homes], rounds)
        at_rest = _at_rest(homes, baseline)
        readers = [home.reader for home in homes]
        for reader in readers:
            reader.poll_every_minute()
        new, unmodified = (
            poll_costs(server, baseline, readers, way, rounds)
            for way in (Behaviour.NEW_ITEM, Behaviour.NOT_MODIFIED)
        )
        small, large = (
            home.figures(at_rest[n], new[n], unmodified[n]) | {"start": starts[n].cpu / home.size}
            for n, home in enumerate(homes)
        )
    _report(small, large)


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


def _report(small: Figures, large: Figures) -> None:
    flat = [
        (what, show(small[key]), show(large[key]), _no_growth(small[key], large[key]))
        for what, key, show in (
            ("CPU of a start, per feed", "start", ms),
            ("CPU of adding a feed, mean", "add", ms),
            ("Resident memory per feed", "resident", kib),
            ("CPU of a poll with one new item", "new", ms),
            ("CPU of a poll answered 304", "unmodified", ms),
        )
    ]
    ticks = [small["tick"], large["tick"]]
    rest = [
        (what, show(small[key]), show(large[key]), "")
        for what, key, show in (
            ("CPU of five minutes at rest", "idle", ms),
            ("Size of a feed's file, mean", "feed_file", kib),
            ("Size of the schedule file", "schedule_file", kib),
            ("Written to the feeds' files in a day", "day_feeds", mib),
            ("Written to the schedule file in a day", "day_schedule", mib),
            ("Written in a day in all, recorder included", "day_all", mib),
        )
    ]
    tick = ("Idle tick", *map(ms, ticks), verdict("under 1 ms", max(ticks) < 0.001))
    table("Scale", ("", *(f"{size:,} feeds" for size in SIZES), "Target"), [*flat, tick, *rest])


def _no_growth(small: float, large: float) -> str:
    return verdict("no growth", large <= small * TOLERANCE)


class _Home:
    def __init__(self, subject: Subject, baseline: Subject, server: FeedServer, size: int) -> None:
        progress(f"adding {size} feeds")
        self.subject, self.size = subject, size
        feeds = [RollingFeed(news(number)) for number in range(size)]
        subject.client.set_up_feedwatch()
        before = subject.read() - baseline.read()
        # Polled once a day, so that none falls due unasked while the benchmark runs.
        devices = [
            subject.client.add_feed(
                server.serve(f"/{size}/{number}", feed.document, number), fetches_per_day=1
            )
            for number, feed in enumerate(feeds)
        ]
        self._add = (subject.read() - baseline.read() - before).cpu / size
        progress(f"{ms(self._add)} a feed")
        self.reader = Reader(subject, f"/{size}/", feeds[:POLLED], devices=devices[:POLLED])

    def figures(self, at_rest: Figures, new: Figures, unmodified: Figures) -> Figures:
        sizes = {name: size for name, (_, size) in self.subject.stored().items()}
        # At most once a minute; polls that are spread over the day each cause a write.
        schedule = sizes[SCHEDULE_FILE] * min(1440, POLLS_A_DAY * self.size)

        def by_polls(key: str) -> float:
            return self.size * (NEW_A_DAY * new[key] + (POLLS_A_DAY - NEW_A_DAY) * unmodified[key])

        return {
            "add": self._add,
            "resident": at_rest["resident"] / self.size,
            "tick": at_rest["tick"],
            "idle": at_rest["cpu"],
            "new": new["cpu"],
            "unmodified": unmodified["cpu"],
            "feed_file": statistics.mean(size for name, size in sizes.items() if ".feed." in name),
            "schedule_file": sizes[SCHEDULE_FILE],
            "day_feeds": by_polls("stored"),
            "day_schedule": schedule,
            "day_all": by_polls("written") + schedule + at_rest["written"] * 86400 / IDLE,
        }
