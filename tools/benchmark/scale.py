"""Feedwatch with 100 and with 1,000 feeds."""

import statistics
import time
from contextlib import ExitStack
from pathlib import Path

from ..harness import FeedServer, wait_until
from ..report import kib, mib, ms, progress, table, verdict
from .feeds import HOSTS, RollingFeed
from .generate import news
from .restarts import start_costs
from .subject import Subject

SIZES = (100, 1000)
POLLED = 40
WINDOW = 65
POLLS_A_DAY = 24
NEW_A_DAY = 10
# Ten times the feeds may cost ten times as much, and this much more for the noise.
TOLERANCE = 1.25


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
        progress("restarts")
        starts = start_costs(baseline, [home.subject for home in homes], rounds)
        time.sleep(WINDOW / 2)
        figures = [
            home.measure(rounds) | {"start": start / home.size}
            for home, start in zip(homes, starts, strict=True)
        ]
    small, large = figures
    flat = [
        (what, show(small[key]), show(large[key]), _no_growth(small[key], large[key]))
        for what, key, show in (
            ("CPU of a start, per feed", "start", ms),
            ("Resident memory per feed", "resident", kib),
            ("CPU of a poll with one new item", "new", ms),
            ("CPU of a poll answered 304", "unmodified", ms),
        )
    ]
    ticks = [each["tick"] for each in figures]
    rest = [
        (what, show(small[key]), show(large[key]), "")
        for what, key, show in (
            ("CPU of adding a feed, mean", "add", ms),
            ("Size of a feed's file, mean", "feed_file", kib),
            ("Size of the schedule file", "schedule_file", kib),
            ("Feed files rewritten by a poll with one new item", "new_files", "{:.2f}".format),
            ("Feed files rewritten by a poll answered 304", "unmodified_files", "{:.2f}".format),
            ("Written to Feedwatch's files in a day", "day", mib),
            ("Written by the whole process in a day, recorder included", "day_all", mib),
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
        self._baseline, self._server = baseline, server
        feeds = [RollingFeed(news(number)) for number in range(size)]
        subject.client.set_up_feedwatch()
        before = subject.read()
        # Polled once a day, so that none falls due while the benchmark runs.
        devices = [
            subject.client.add_feed(
                server.serve(f"/{size}/{number}", feed.document, number), fetches_per_day=1
            )
            for number, feed in enumerate(feeds)
        ]
        self._add = (subject.read() - before).cpu / size
        self._feeds, self._devices = feeds[:POLLED], devices[:POLLED]

    def measure(self, rounds: int) -> dict[str, float]:
        resident = (self.subject.read() - self._baseline.read()).resident / self.size
        tick = self.subject.client.command("probe/tick")
        new, unmodified = (self._polls(rounds, publish) for publish in (True, False))
        sizes = {name: size for name, (_, size) in self.subject.stored().items()}
        schedule = sizes["feedwatch.schedule"]
        feed_file = statistics.mean(size for name, size in sizes.items() if ".feed." in name)

        def daily(key: str) -> float:
            per_feed = NEW_A_DAY * new[key] + (POLLS_A_DAY - NEW_A_DAY) * unmodified[key]
            # At most once a minute; polls that are spread over the day each cause a write.
            return self.size * per_feed + schedule * min(1440, POLLS_A_DAY * self.size)

        return {
            "add": self._add,
            "resident": resident,
            "tick": tick,
            "new": new["cpu"],
            "unmodified": unmodified["cpu"],
            "feed_file": feed_file,
            "schedule_file": schedule,
            "new_files": new["files"],
            "unmodified_files": unmodified["files"],
            "day": daily("stored"),
            "day_all": daily("written"),
        }

    def _polls(self, rounds: int, publish: bool) -> dict[str, float]:
        samples = [self._round(publish) for _ in range(rounds)]
        progress(f"{self.size} feeds, new items {publish}: {[ms(s['cpu']) for s in samples]}")
        return {key: statistics.median(each[key] for each in samples) for key in samples[0]}

    def _round(self, publish: bool) -> dict[str, float]:
        """Poll some feeds. Return figures per poll; the bytes leave out the schedule file."""
        for feed in self._feeds if publish else ():
            feed.publish()
        self._server.requests.clear()
        files, end = self.subject.stored(), time.monotonic() + WINDOW
        before = self.subject.read() - self._baseline.read()
        self.subject.client.call("feedwatch.refresh", device_id=self._devices)
        wait_until(lambda: len(self._server.requests) >= POLLED, "every poll", 300)
        time.sleep(max(end - time.monotonic(), 10))
        spent = self.subject.read() - self._baseline.read() - before
        if (len(self._server.requests), spent.announced) != (POLLED, POLLED * publish):
            raise RuntimeError(f"{len(self._server.requests)} requests, {spent.announced} items")
        changed = {name: size for name, (_, size) in self.subject.stored().items() - files.items()}
        schedule = changed.pop("feedwatch.schedule", 0)
        totals = {
            "cpu": spent.cpu,
            "files": sum(".feed." in name for name in changed),
            "stored": sum(changed.values()),
            "written": spent.written - schedule,
        }
        return {key: total / POLLED for key, total in totals.items()}
