"""Feedwatch with 100 and with 1,000 aged feeds."""

from concurrent.futures import ThreadPoolExecutor

from ..harness import FeedServer
from ..report import at_most, kib, ms, progress, table
from .ageing import YEAR_OF_USE, age, prune
from .bench import Bench, running
from .feeds import HOSTS, RollingFeed
from .generate import news
from .polls import POLLED, Figures, Reader, poll_costs, poll_every_minute
from .restarts import start_costs
from .subject import Subject

SIZES = (100, 1000)
ROWS = (
    ("CPU of a start, per feed", "start", ms),
    ("Of that, the garbage collector", "collecting", ms),
    ("CPU of adding a feed", "add", ms),
    ("Memory per feed", "resident", kib),
    ("CPU of a poll with one new item", "poll", ms),
    ("A tick with nothing due", "tick", ms),
    ("CPU of a pruning", "prune", ms),
    ("Size of the schedule file", "schedule_file", kib),
)
TARGETS = {"start": 1.15}
# Adding is measured on the last so many feeds.
ADDED = 10
# Short documents, and old items with no text, or making the homes would take most of the run.
IN_DOCUMENT = 10


def scale(bench: Bench) -> None:
    """Print the figures of both homes."""
    # An entry with no feeds, so that Feedwatch's code counts for no feed.
    baseline, sizes = bench.plain("no-feeds"), [max(bench.size(size), 2 * ADDED) for size in SIZES]
    subjects = [bench.ours(str(size)) for size in sizes]
    with FeedServer(HOSTS) as server, running(baseline, *subjects), ThreadPoolExecutor() as pool:
        baseline.client.set_up_feedwatch()
        homes = list(pool.map(lambda s, size: _Home(s, server, size), subjects, sizes))
        for home in reversed(homes):
            age(home.subject, YEAR_OF_USE, IN_DOCUMENT, text=False)
        for home, start in zip(homes, start_costs(baseline, subjects, bench.rounds), strict=True):
            home.figures |= {
                "start": start.cpu / home.size,
                "collecting": start.collector_cpu / home.size,
                "resident": start.resident / home.size,
                "tick": home.subject.client.command("probe/tick"),
                "prune": prune(home.subject, baseline).cpu,
                "schedule_file": home.subject.schedule_file()[1],
            }
        readers = [home.reader for home in homes]
        poll_every_minute(server, readers)
        for home, poll in zip(homes, poll_costs(server, baseline, readers, 1), strict=True):
            home.figures["poll"] = poll["cpu"]
    rows = []
    for what, key, show in ROWS:
        few, many = (home.figures[key] for home in homes)
        target = at_most(many / few, TARGETS[key]) if key in TARGETS else ""
        rows.append((what, show(few), show(many), f"{many / few:.2f}", target))
    table("Scale", ("", *(f"{size:,} aged feeds" for size in sizes), "Ratio", "Target"), rows)


class _Home:
    """A stopped home with so many feeds."""

    def __init__(self, subject: Subject, server: FeedServer, size: int) -> None:
        progress(f"adding {size} feeds")
        self.subject, self.size = subject, size
        feeds = [RollingFeed(news(number, IN_DOCUMENT)) for number in range(size)]
        subject.client.set_up_feedwatch()
        devices = subject.add_feeds(server, subject.path, feeds[:-ADDED])
        with subject.profiled("add"):
            before = subject.read()
            devices += subject.add_feeds(server, f"{subject.path}last/", feeds[-ADDED:])
            self.figures: Figures = {"add": (subject.read() - before).cpu / ADDED}
        subject.stop()
        polled = min(POLLED, size - ADDED)
        self.reader = Reader(subject, feeds[:polled], devices=devices[:polled])
