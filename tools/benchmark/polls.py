"""The cost of scheduled polls, minute by minute, beside a Home Assistant that polls nothing."""

import statistics
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field
from http import HTTPStatus

from ..harness import FeedServer, wait_until
from ..report import ms, progress
from .feeds import Behaviour, RollingFeed
from .subject import Reading, Subject

EVERY_MINUTE = 1440
WINDOW = 60
# Feedwatch starts one poll a second, so a minute has room for so many.
POLLED = 40
# The share of a window's polls that may fall across its edges.
EDGES = 0.25
BYTES = ("stored", "written")

type Costs = dict[str, float]


@dataclass
class Reader:
    """A subject, and the feeds that it is to poll once a minute."""

    subject: Subject
    feeds: list[RollingFeed]
    way: Behaviour = Behaviour.NEW_ITEM
    devices: list[str] = field(default_factory=list)
    prompt: Callable[[], None] | None = None
    """Starts a minute's polls, if the subject is not Feedwatch, which does that itself."""

    def serve(self, server: FeedServer, number: int) -> str:
        """Return the address of one of its feeds."""
        return server.serve(f"{self.subject.path}{number}", self.feeds[number].document, number)

    def answers(self, server: FeedServer, first: int = 0) -> list[int]:
        """Return the statuses of its requests, from the server's `first` request on."""
        path = self.subject.path
        return [
            request.status for request in server.requests[first:] if request.path.startswith(path)
        ]


def poll_every_minute(server: FeedServer, readers: Sequence[Reader]) -> None:
    """Have all feeds polled once, which also spreads Feedwatch's polls over the minute."""
    _behave(readers)
    first = len(server.requests)
    for reader in readers:
        if not reader.prompt:
            call, devices = reader.subject.client.call, reader.devices
            call("feedwatch.update_feed", device_id=devices, fetches_per_day=EVERY_MINUTE)
            call("feedwatch.refresh", device_id=devices)
    _prompt(readers)
    wait_until(
        lambda: all(len(reader.answers(server, first)) >= len(reader.feeds) for reader in readers),
        "the first round of polls",
        3 * WINDOW,
    )


def poll_costs(
    server: FeedServer,
    baseline: Subject,
    readers: Sequence[Reader],
    rounds: int,
    *,
    merged: bool = False,
) -> list[Costs]:
    """Return each reader's costs per poll. The bytes leave out the schedule file.

    Of CPU the median minute counts, and of bytes the mean, since some writes are rare. For an
    exact count of bytes, the database's log is `merged` before the first minute and after the last.
    """
    _behave(readers)
    time.sleep(1)  # For an answer that is under way.
    samples = []
    for reader in readers if merged else ():
        reader.subject.read_merged()
    with ExitStack() as profiles:
        for reader in readers:
            profiles.enter_context(reader.subject.profiled(reader.way.label))
        for left in reversed(range(rounds)):
            read = Subject.read_merged if merged and not left else Subject.read
            samples.append(_minute(server, baseline, readers, read))
            shown = zip(readers, samples[-1], strict=True)
            progress(
                ", ".join(f"{reader.subject.name} {ms(cost['cpu'])}" for reader, cost in shown)
            )
    return [
        {
            key: (statistics.mean if key in BYTES else statistics.median)(
                minute[key] for minute in column
            )
            for key in column[0]
        }
        for column in zip(*samples, strict=True)
    ]


def _behave(readers: Sequence[Reader]) -> None:
    for reader in readers:
        for feed in reader.feeds:
            feed.behaviour = reader.way


def _prompt(readers: Sequence[Reader]) -> None:
    for reader in readers:
        if reader.prompt:
            reader.prompt()


def _minute(
    server: FeedServer,
    baseline: Subject,
    readers: Sequence[Reader],
    at_end: Callable[[Subject], Reading],
) -> list[Costs]:
    def read(how: Callable[[Subject], Reading]) -> list[tuple[Reading, list[int]]]:
        plain = baseline.read()
        return [(how(reader.subject) - plain, reader.answers(server)) for reader in readers]

    files = [reader.subject.schedule_file() for reader in readers]
    before, until = read(Subject.read), time.monotonic() + WINDOW
    _prompt(readers)
    time.sleep(max(0, until - time.monotonic()))
    figures = []
    for reader, start, end, old in zip(readers, before, read(at_end), files, strict=True):
        spent, answers = end[0] - start[0], end[1][len(start[1]) :]
        _check_work(reader, answers, spent.announced)
        totals = asdict(spent)
        if (new := reader.subject.schedule_file()) != old:
            totals["written"] -= new[1]
        figures.append({key: total / len(answers) for key, total in totals.items()})
    return figures


def _check_work(reader: Reader, answers: list[int], announced: int) -> None:
    """Raise unless the reader did the work that was to be measured."""
    name, count = reader.subject.name, len(reader.feeds)
    status = HTTPStatus.NOT_MODIFIED if reader.way is Behaviour.NOT_MODIFIED else HTTPStatus.OK
    slack = max(2, EDGES * count)
    if set(answers) != {status} or abs(len(answers) - count) > slack:
        raise RuntimeError(f"Expected {count} x {status} for {name}: {dict(Counter(answers))}")
    due = len(answers) if reader.way is Behaviour.NEW_ITEM else 0
    # feedreader passes over some items, and has done the work all the same.
    if not reader.prompt and abs(announced - due) > slack:
        raise RuntimeError(f"{name} announced {announced} items, not {due}")
