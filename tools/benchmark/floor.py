"""Feedwatch's polls beside the least that any integration could spend."""

from collections.abc import Mapping
from copy import copy
from pathlib import Path

from ..harness import FeedServer, wait_until
from ..report import at_most, ms, progress, table
from .feeds import HOSTS, Behaviour, RollingFeed
from .polls import Figures, Reader, poll_costs
from .subject import THREADS, Subject

TARGETS = {Behaviour.NOT_MODIFIED: 1.3, Behaviour.SAME_BODY: 1.5}


def floor_reader(subject: Subject, server: FeedServer, feeds: list[RollingFeed]) -> Reader:
    """Return a reader that is always answered 304. Its first round, for the validators, begins."""
    feeds = [copy(feed) for feed in feeds]
    urls = [server.serve(f"/floor/{n}", feed.document, n) for n, feed in enumerate(feeds)]

    def prompt() -> None:
        subject.client.command("probe/floor", urls=urls)

    prompt()
    return Reader(subject, "/floor/", feeds, prompt, always=Behaviour.NOT_MODIFIED)


def wait_for_first_round(server: FeedServer, floor: Reader) -> None:
    """Return when the floor has all its validators."""
    last = f"{floor.path}{len(floor.feeds) - 1}"
    wait_until(lambda: any(one.path == last for one in server.requests), "the floor's polls", 120)


def over_the_floor(costs: Mapping[Behaviour, tuple[Figures, Figures]]) -> None:
    """Print Feedwatch's polls by thread, each with the floor of the same minutes."""
    rows = []
    for way, (ours, floor) in costs.items():
        ratio = ours["cpu"] / floor["cpu"]
        target = at_most(ratio, TARGETS[way]) if way in TARGETS else ""
        cpu = (ms(ours[key]) for key in (*THREADS, "cpu"))
        rows.append((way.value.capitalize(), *cpu, ms(floor["cpu"]), f"{ratio:.2f}", target))
    threads = ("Event loop", "Recorder", "Reader", "Database")
    head = ("CPU of a poll", *threads, "In all", "Floor", "Over the floor", "Target")
    table("Over the floor", head, rows)


def polls_alone(folder: Path, feeds: list[RollingFeed], rounds: int) -> None:
    """Print that table without the rest of the comparison, for tuning and profiling."""
    with (
        FeedServer(HOSTS) as server,
        Subject(folder / "plain") as baseline,
        Subject(folder / "bare") as bare,
        Subject(folder / "polls") as subject,
    ):
        floor = floor_reader(bare, server, feeds)
        subject.client.set_up_feedwatch()
        ours = Reader(subject, "/feedwatch/", [copy(feed) for feed in feeds])
        ours.devices = subject.add_feeds(server, ours.path, ours.feeds)
        ours.poll_every_minute()
        wait_for_first_round(server, floor)
        progress(f"Feedwatch runs in process {subject.process.pid}")
        costs = {way: poll_costs(server, baseline, (ours, floor), way, rounds) for way in Behaviour}
    over_the_floor({way: (ours, floor) for way, (ours, floor) in costs.items()})
