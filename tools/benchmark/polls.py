"""The cost of scheduled polls, minute by minute, beside a Home Assistant without feeds."""

import statistics
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from http import HTTPStatus

from ..harness import FeedServer
from ..report import ms, progress
from .feeds import Behaviour, RollingFeed
from .subject import Reading, Subject

EVERY_MINUTE = 1440
WINDOW = 60
# The share of a window's polls that may fall across its edges.
EDGES = 0.1
BYTES = ("stored", "written")

type Figures = dict[str, float]


@dataclass
class Reader:
    """A subject that polls `feeds`, served under `path`, once a minute.

    `prompt` starts a minute's polls, if the subject does not do that itself.
    """

    subject: Subject
    path: str
    feeds: list[RollingFeed]
    prompt: Callable[[], None] | None = None
    devices: list[str] = field(default_factory=list)
    always: Behaviour | None = None
    """How its feeds answer, whatever is measured."""

    def poll_every_minute(self) -> None:
        """Change Feedwatch's rate, and wait until the polls have settled on it."""
        self.set_rate(EVERY_MINUTE)
        time.sleep(WINDOW / 2)

    def set_rate(self, fetches_per_day: int) -> None:
        """Change how often Feedwatch polls `devices`."""
        self.subject.client.call(
            "feedwatch.update_feed", device_id=self.devices, fetches_per_day=fetches_per_day
        )


def poll_costs(
    server: FeedServer, baseline: Subject, readers: Sequence[Reader], way: Behaviour, rounds: int
) -> list[Figures]:
    """Return each reader's figures per poll. The bytes leave out the schedule file.

    Of CPU the median minute counts, and of bytes the mean, since some writes are rare.
    """
    for reader in readers:
        for feed in reader.feeds:
            feed.behaviour = reader.always or way
    time.sleep(1)  # For an answer that is under way.
    samples = []
    for _ in range(rounds):
        samples.append(_minute(server, baseline, readers, way))
        shown = (f"{r.path} {ms(s['cpu'])}" for r, s in zip(readers, samples[-1], strict=True))
        progress(f"{way.value}: {', '.join(shown)}")
    return [
        {
            key: (statistics.mean if key in BYTES else statistics.median)(
                one[key] for one in column
            )
            for key in column[0]
        }
        for column in zip(*samples, strict=True)
    ]


def _minute(
    server: FeedServer, baseline: Subject, readers: Sequence[Reader], way: Behaviour
) -> list[Figures]:
    def read() -> list[Reading]:
        plain = baseline.read()
        return [reader.subject.read() - plain for reader in readers]

    files = [reader.subject.schedule_file() for reader in readers]
    before, first, until = read(), len(server.requests), time.monotonic() + WINDOW
    for reader in readers:
        if reader.prompt:
            reader.prompt()
    time.sleep(max(0, until - time.monotonic()))
    after, requests = read(), server.requests[first:]
    figures = []
    for reader, start, end, old in zip(readers, before, after, files, strict=True):
        answers = [each.status for each in requests if each.path.startswith(reader.path)]
        spent = end - start
        _check_work(reader, reader.always or way, answers, spent.announced)
        totals = asdict(spent)
        if (new := reader.subject.schedule_file()) != old:
            totals["written"] -= new[1]
        figures.append({key: total / len(answers) for key, total in totals.items()})
    return figures


def _check_work(reader: Reader, way: Behaviour, answers: list[int], announced: int) -> None:
    """Raise unless the reader did the work that was to be measured."""
    status = HTTPStatus.NOT_MODIFIED if way is Behaviour.NOT_MODIFIED else HTTPStatus.OK
    slack = max(2, EDGES * len(reader.feeds))
    if set(answers) != {status} or abs(len(answers) - len(reader.feeds)) > slack:
        found = dict(Counter(answers))
        raise RuntimeError(f"Expected {len(reader.feeds)} x {status} at {reader.path}: {found}")
    due = len(answers) if way is Behaviour.NEW_ITEM else 0
    # feedreader passes over some items, and has done the work all the same.
    if not reader.prompt and abs(announced - due) > 2:
        raise RuntimeError(f"{reader.path} announced {announced} items, not {due}")
