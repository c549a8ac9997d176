"""Feedwatch beside the built-in feedreader, the floor, and a process that does nothing."""

import statistics
import time
from collections.abc import Callable, Sequence
from copy import copy
from pathlib import Path

from ..harness import FeedServer
from ..report import at_most, kib, ms, progress, table, verdict
from .feeds import HOSTS, Behaviour, RollingFeed
from .floor import floor_reader, over_the_floor, wait_for_first_round
from .polls import Figures, Reader, poll_costs
from .restarts import start_costs
from .subject import Reading, Subject

AFTER_RESTART = 300
HOURLY = 24

type Row = tuple[str, ...]


def compare(folder: Path, feeds: list[RollingFeed], rounds: int, after_restart: int) -> None:
    """Print the comparison."""
    with (
        FeedServer(HOSTS) as server,
        Subject(folder / "baseline") as baseline,
        Subject(folder / "theirs") as theirs,
        Subject(folder / "ours") as ours,
        Subject(folder / "floor") as bare,
    ):
        comparison = _Comparison(server, feeds, baseline, theirs, ours)
        rows = comparison.run(bare, rounds, after_restart)
    size = statistics.mean(len(feed.body) for feed in feeds) / 1000
    head = ("Process CPU, or as stated", "feedreader", "Feedwatch", "Share", "Target")
    title = f"{len(feeds)} feeds of {size:.0f} KB on average"
    table(title, (*head, "Share without the recorder's thread"), rows)
    over_the_floor(comparison.with_floor)


class _Comparison:
    def __init__(
        self,
        server: FeedServer,
        feeds: list[RollingFeed],
        baseline: Subject,
        theirs: Subject,
        ours: Subject,
    ) -> None:
        self._server, self._baseline, self._count = server, baseline, len(feeds)
        self._theirs = Reader(theirs, "/feedreader/", [copy(feed) for feed in feeds])
        self._ours = Reader(ours, "/feedwatch/", [copy(feed) for feed in feeds])
        self._readers = (self._theirs, self._ours)
        self.with_floor: dict[Behaviour, tuple[Figures, Figures]] = {}

    def run(self, bare: Subject, rounds: int, after_restart: int) -> list[Row]:
        theirs, count = self._theirs.subject, self._count
        # The first start compiles and creates much that no later one does.
        for subject in (self._baseline, theirs, self._ours.subject, bare):
            subject.restart()
        floor = floor_reader(bare, self._server, self._ours.feeds)
        empty = self._read()
        self._ours.subject.client.set_up_feedwatch()
        self._add(range(1))
        time.sleep(10)
        one = self._read()
        self._add(range(1, count))
        # feedreader's hour cannot be changed. Its feeds do all fall due at once after a start.
        entities = theirs.entities("feedreader")
        self._theirs.prompt = lambda: theirs.client.call(
            "homeassistant.update_entity", entity_id=entities
        )
        self._ours.poll_every_minute()
        wait_for_first_round(self._server, floor)

        new = self._polls(floor, Behaviour.NEW_ITEM, rounds)
        # Measured here because feedreader drops its entries when it is answered 304.
        full = self._read()
        unmodified = self._polls(floor, Behaviour.NOT_MODIFIED, rounds)
        same = self._polls(floor, Behaviour.SAME_BODY, rounds)
        self._ours.set_rate(HOURLY)
        restart, requests = self._restart(rounds, after_restart)
        with_code = [(b - a).resident / count for a, b in zip(empty, full, strict=True)]
        further = [(b - a).resident / (count - 1) for a, b in zip(one, full, strict=True)]
        none = verdict("none", not requests[1])
        return [
            _cpu_row("Poll with one new item", new, 0.15),
            _cpu_row("Poll with the same body, no validators", same),
            _cpu_row("Poll answered 304", unmodified),
            _cpu_row(f"Restart and the next {after_restart} s", restart, 0.10),
            ("Requests in that time", *map(str, requests), "", none, ""),
            (*_row("Resident memory per feed, code included", with_code, kib), ""),
            (*_row("Resident memory per feed after the first", further, kib, 0.12), ""),
        ]

    def _read(self) -> list[Reading]:
        """Return feedreader's and Feedwatch's totals, less the baseline's."""
        plain = self._baseline.read()
        return [reader.subject.read() - plain for reader in self._readers]

    def _add(self, numbers: range) -> None:
        for number in numbers:
            theirs, ours = (
                self._server.serve(f"{reader.path}{number}", reader.feeds[number].document, number)
                for reader in self._readers
            )
            self._theirs.subject.add_to_feedreader(theirs)
            self._ours.devices.append(self._ours.subject.client.add_feed(ours))

    def _polls(self, floor: Reader, way: Behaviour, rounds: int) -> list[Figures]:
        readers = (*self._readers, floor)
        theirs, ours, least = poll_costs(self._server, self._baseline, readers, way, rounds)
        self.with_floor[way] = (ours, least)
        return [theirs, ours]

    def _restart(self, rounds: int, seconds: int) -> tuple[list[Figures], list[int]]:
        """Return the CPU seconds, and the requests, of a restart and the time after it."""
        subjects = [reader.subject for reader in self._readers]
        starts = start_costs(self._baseline, subjects, rounds)
        before = self._read()
        time.sleep(seconds)
        later = [b - a for a, b in zip(before, self._read(), strict=True)]
        progress(f"the next {seconds} s: {[ms(each.cpu) for each in later]}")
        requests = [
            sum(
                each.at >= reader.subject.launched_at and each.path.startswith(reader.path)
                for each in self._server.requests
            )
            for reader in self._readers
        ]
        costs = [
            {"cpu": a.cpu + b.cpu, "recorder_cpu": a.recorder_cpu + b.recorder_cpu}
            for a, b in zip(starts, later, strict=True)
        ]
        return costs, requests


def _cpu_row(what: str, costs: Sequence[Figures], target: float | None = None) -> Row:
    theirs, ours = (each["cpu"] - each["recorder_cpu"] for each in costs)
    return *_row(what, [each["cpu"] for each in costs], ms, target), f"{ours / theirs:.2f}"


def _row(
    what: str, figures: list[float], show: Callable[[float], str], target: float | None = None
) -> Row:
    theirs, ours = figures
    share = ours / theirs
    return what, show(theirs), show(ours), f"{share:.2f}", at_most(share, target) if target else ""
