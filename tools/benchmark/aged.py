"""What 100 feeds write in a day, after a year of use."""

import time
from concurrent.futures import ThreadPoolExecutor

from ..harness import FeedServer
from ..report import mib, ms, progress
from .ageing import DAY, add_items, count_items, fill_memory
from .bench import Bench, running
from .feeds import HOSTS, Behaviour, RollingFeed
from .figures import Figure
from .generate import news
from .polls import POLLED, Reader, poll_costs, poll_every_minute
from .subject import Subject

FEEDS = 100
POLLS_A_DAY, ITEMS_A_DAY, PRUNINGS_A_DAY = 24, 10, 4
# What a library holds just before it is pruned.
DAYS = 30 + 1 / PRUNINGS_A_DAY
# The recorder compiles statistics once in this many seconds.
REST = 300
# The first pruning begins six minutes after a start.
PRUNED_AFTER = 420


def written_a_day(bench: Bench) -> list[Figure]:
    """One home polls. A second one rests and prunes, beside a third that has no feeds."""
    count, empty = bench.size(FEEDS), bench.plain("no-feeds")
    homes = polling, resting = bench.ours("polling"), bench.ours("resting")
    with FeedServer(HOSTS) as server, running(empty, *homes):

        def furnish(subject: Subject) -> Reader:
            feeds = [RollingFeed(news(number)) for number in range(count)]
            subject.client.set_up_feedwatch()
            devices = subject.add_feeds(server, subject.path, feeds, existing_items="none")
            subject.stop()
            fill_memory(subject)
            # The home that polls has nothing to prune.
            add_items(subject, round(count * ITEMS_A_DAY * DAYS), DAYS - (subject is polling))
            return Reader(subject, feeds[:POLLED], devices=devices[:POLLED])

        with ThreadPoolExecutor() as pool:
            reader, _ = pool.map(furnish, homes)
            empty.stop()
            list(pool.map(Subject.start, (empty, *homes)))
        started, items = time.monotonic(), count_items(resting)
        poll_every_minute(server, [reader])
        _sleep_until(started + PRUNED_AFTER - REST)
        before = resting.read_merged() - empty.read()
        (new,) = poll_costs(server, resting, [reader], 2, merged=True)
        reader.way = Behaviour.NOT_MODIFIED
        (unmodified,) = poll_costs(server, resting, [reader], 1, merged=True)
        _sleep_until(started + PRUNED_AFTER)
        rest = resting.read_merged() - empty.read() - before
        if count_items(resting) >= items:
            raise RuntimeError("Nothing was pruned")
        interval = polling.client.command("probe/schedule_interval")

    def by_polls(key: str) -> float:
        return count * (ITEMS_A_DAY * new[key] + (POLLS_A_DAY - ITEMS_A_DAY) * unmodified[key])

    # Polls that are spread over the day each cause a write, but at most one in each interval.
    schedule_writes = min(DAY / interval, POLLS_A_DAY * count)
    day = {
        "the database, by polls": by_polls("stored"),
        "the database, by pruning": rest.stored * PRUNINGS_A_DAY,
        "the recorder, by polls": by_polls("written") - by_polls("stored"),
        "the recorder, at rest": (rest.written - rest.stored) * DAY / REST,
        "the schedule file": polling.schedule_file()[1] * schedule_writes,
    }
    progress(f"written a day: {'; '.join(f'{what}: {mib(size)}' for what, size in day.items())}")
    return [
        Figure(f"Written a day by {count} feeds after a year", sum(day.values()), mib),
        Figure("CPU of their poll with one new item", new["cpu"], ms),
    ]


def _sleep_until(moment: float) -> None:
    time.sleep(max(0, moment - time.monotonic()))
