"""Feedwatch beside the built-in feedreader: three processes at once, one of them without feeds."""

import statistics
import time
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

from ..harness import FeedServer, wait_until
from ..report import kib, ms, progress, table, verdict
from .feeds import HOSTS, RollingFeed
from .restarts import start_costs
from .subject import Reading, Subject

# Long enough for 40 polls at one a second, and for what either integration saves after a delay.
WINDOW = 65
AFTER_RESTART = 300
NAMES = ("feedreader", "feedwatch")


def compare(folder: Path, feeds: list[RollingFeed], rounds: int) -> None:
    """Print the comparison."""
    with (
        FeedServer(HOSTS) as server,
        Subject(folder / "baseline") as baseline,
        Subject(folder / "theirs") as theirs,
        Subject(folder / "ours") as ours,
    ):
        rows = _Comparison(server, feeds, baseline, theirs, ours).run(rounds)
    size = statistics.mean(len(feed.body) for feed in feeds) / 1000
    head = ("Process CPU, or as stated", "feedreader", "Feedwatch", "Share", "Target")
    table(f"{len(feeds)} feeds of {size:.0f} KB on average", head, rows)


class _Comparison:
    def __init__(
        self,
        server: FeedServer,
        feeds: list[RollingFeed],
        baseline: Subject,
        theirs: Subject,
        ours: Subject,
    ) -> None:
        self._server, self._feeds = server, feeds
        self._baseline, self._theirs, self._ours = baseline, theirs, ours

    def run(self, rounds: int) -> list[tuple[str, ...]]:
        count = len(self._feeds)
        # The first start compiles and creates much that no later one does.
        for subject in (self._baseline, self._theirs, self._ours):
            subject.restart()
        empty = self._read()
        self._ours.client.set_up_feedwatch()
        self._add(range(1))
        time.sleep(10)
        one = self._read()
        self._add(range(1, count))
        time.sleep(WINDOW / 2)

        new = self._polls("one new item", rounds, HTTPStatus.OK, publish=True)
        # Measured here because feedreader drops its entries when it is answered 304.
        full = self._read()
        unmodified = self._polls("304", rounds, HTTPStatus.NOT_MODIFIED)
        for feed in self._feeds:
            feed.validators = False
        same = self._polls("same body", rounds, HTTPStatus.OK)
        restart, requests = self._restart(rounds)
        with_code = [(b - a).resident / count for a, b in zip(empty, full, strict=True)]
        further = [(b - a).resident / (count - 1) for a, b in zip(one, full, strict=True)]
        return [
            _row("Poll with one new item", new, ms, 0.20),
            _row("Poll with the same body, no validators", same, ms, 0.10),
            _row("Poll answered 304", unmodified, ms, 0.25),
            _row("Restart and the next five minutes", restart, "{:.2f} s".format, 0.25),
            ("Requests in that time", *map(str, requests), "", verdict("none", not requests[1])),
            _row("Resident memory per feed, code and libraries included", with_code, kib, 0.25),
            _row("Resident memory per feed after the first", further, kib, 0.25),
        ]

    def _read(self) -> list[Reading]:
        """Return feedreader's and Feedwatch's totals, less the baseline's."""
        plain = self._baseline.read()
        return [self._theirs.read() - plain, self._ours.read() - plain]

    def _add(self, numbers: range) -> None:
        for number in numbers:
            theirs, ours = (
                self._server.serve(f"/{name}/{number}", self._feeds[number].document, number)
                for name in NAMES
            )
            self._theirs.add_to_feedreader(theirs)
            self._ours.client.add_feed(ours)

    def _answers(self, name: str) -> list[int]:
        return [each.status for each in self._server.requests if each.path.startswith(f"/{name}/")]

    def _polls(self, what: str, rounds: int, status: int, publish: bool = False) -> list[float]:
        samples = []
        for _ in range(rounds):
            samples.append(self._round(status, publish))
            progress(f"{what}: feedreader {ms(samples[-1][0])}, Feedwatch {ms(samples[-1][1])}")
        return [statistics.median(column) for column in zip(*samples, strict=True)]

    def _round(self, status: int, publish: bool) -> list[float]:
        """Have each integration poll every feed once. Return the CPU seconds per poll."""
        count, entities = len(self._feeds), self._theirs.entities("feedreader")
        for feed in self._feeds if publish else ():
            feed.publish()
        self._server.requests.clear()
        before, end = self._read(), time.monotonic() + WINDOW
        self._theirs.client.call("homeassistant.update_entity", entity_id=entities)
        self._ours.client.call("feedwatch.refresh")
        wait_until(lambda: len(self._server.requests) >= 2 * count, "every poll", 300)
        time.sleep(max(end - time.monotonic(), 10))
        spent = [b - a for a, b in zip(before, self._read(), strict=True)]
        for name, reading in zip(NAMES, spent, strict=True):
            if self._answers(name) != [status] * count:
                raise RuntimeError(f"Expected {count} x {status} for {name}: {self._answers(name)}")
            if reading.announced != count * publish:
                progress(f"{name} announced {reading.announced} items, not {count * publish}")
        if spent[1].announced != count * publish:
            raise RuntimeError("Feedwatch did not do the work that was to be measured")
        return [reading.cpu / count for reading in spent]

    def _restart(self, rounds: int) -> tuple[list[float], list[int]]:
        """Return the CPU seconds, and the requests, of a restart and the time after it."""
        progress("restarts")
        subjects = [self._theirs, self._ours]
        # A start's own cost is some ten times the difference sought, so it takes more rounds.
        starts = start_costs(self._baseline, subjects, 2 * rounds + 1)
        before = self._read()
        time.sleep(AFTER_RESTART)
        later = [(b - a).cpu for a, b in zip(before, self._read(), strict=True)]
        progress(f"start {starts}, five minutes {later}")
        requests = [
            sum(
                each.at >= subject.launched_at and each.path.startswith(f"/{name}/")
                for each in self._server.requests
            )
            for name, subject in zip(NAMES, subjects, strict=True)
        ]
        return [a + b for a, b in zip(starts, later, strict=True)], requests


def _row(
    what: str, figures: list[float], show: Callable[[float], str], target: float
) -> tuple[str, ...]:
    theirs, ours = figures
    share = ours / theirs
    return what, show(theirs), show(ours), f"{share:.2f}", verdict(f"{target:.2f}", share <= target)
