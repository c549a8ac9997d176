"""100 feeds after a year of use beside 100 fresh ones: their polls, and what a day writes."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from custom_components.feedwatch.core.items.library import DEFAULT_KEEP_DAYS

from ..harness import FeedServer
from ..report import at_most, kib, mib, ms, table, under
from .ageing import DAY, ITEMS_A_DAY, PRUNINGS_A_DAY, YEAR_OF_USE, age, prune
from .bench import Bench, running
from .feeds import HOSTS, Behaviour, RollingFeed
from .generate import news
from .polls import POLLED, Figures, Reader, poll_costs, poll_every_minute
from .subject import Reading, Subject

FEEDS = 100
POLLS_A_DAY = 24
# The recorder compiles statistics once in this many seconds.
REST = 300
# Home Assistant saves the states that it restores at a start every 15 minutes.
STATE_SAVES_A_DAY = 96


def aged(bench: Bench) -> None:
    """Print both. A third home, aged and at rest, is what the polls are measured against."""
    count, empty, resting = bench.size(FEEDS), bench.plain("no-feeds"), bench.ours("resting")
    homes = fresh, old = bench.ours("fresh"), bench.ours("aged")
    with FeedServer(HOSTS) as server, running(empty, resting, *homes):

        def furnish(subject: Subject) -> Reader:
            feeds = [RollingFeed(news(number)) for number in range(count)]
            subject.client.set_up_feedwatch()
            devices = subject.add_feeds(server, subject.path, feeds)
            subject.stop()
            if subject is not fresh:
                age(subject, YEAR_OF_USE)
            return Reader(subject, feeds[:POLLED], devices=devices[:POLLED])

        with ThreadPoolExecutor() as pool:
            *readers, _ = pool.map(furnish, (*homes, resting))
            empty.stop()
            list(pool.map(Subject.start, (empty, resting, *homes)))
        time.sleep(10)  # For what a start puts off.
        pruning = prune(old, empty)
        before, began = resting.read() - empty.read(), time.monotonic()
        poll_every_minute(server, readers)
        new = poll_costs(server, resting, readers, bench.rounds, merged=True)
        for reader in readers:
            reader.way = Behaviour.NOT_MODIFIED
        unmodified = poll_costs(server, resting, readers, 1, merged=True)
        time.sleep(-(time.monotonic() - began) % REST)
        rest, rested = resting.read() - empty.read() - before, time.monotonic() - began

    title = f"{count} feeds after a year, with `keep_days` {DEFAULT_KEEP_DAYS}"
    table(title, ("", "Fresh", "Aged", "Aged over fresh", "Target"), _poll_rows(new, unmodified))
    # Polls that are spread over the day each cause a write, but at most one a minute.
    schedule = old.schedule_file()[1] * min(1440, POLLS_A_DAY * count)
    day = _day(count, new[1], unmodified[1], pruning)
    day |= {"The schedule file": schedule, "The recorder, at rest": rest.written * DAY / rested}
    total = sum(day.values())
    states = (_saved_states(old) - _saved_states(empty)) * STATE_SAVES_A_DAY
    rows = [
        *((what, mib(size), "") for what, size in day.items()),
        ("In all", mib(total), under(total, 120 * 2**20 * count / FEEDS, mib)),
        ("Besides, Home Assistant's file of states to restore", mib(states), ""),
    ]
    table(f"Written a day by {count} aged feeds", ("", "Written", "Target"), rows)


def _poll_rows(new: Sequence[Figures], unmodified: Sequence[Figures]) -> list[tuple[str, ...]]:
    rows: list[tuple[str, ...]] = []
    for way, (fresh, old) in ((Behaviour.NEW_ITEM, new), (Behaviour.NOT_MODIFIED, unmodified)):
        ratio = old["cpu"] / fresh["cpu"]
        cpu = (ms(fresh["cpu"]), ms(old["cpu"]), f"{ratio:.2f}", at_most(ratio, 1.2))
        rows.append((f"CPU of a poll {way.value}", *cpu))
        if way is Behaviour.NEW_ITEM:
            rows.append(("Of that, the database", *(ms(x["database_cpu"]) for x in new), "", ""))
        rows.append(("Written by it", kib(fresh["written"]), kib(old["written"]), "", ""))
    return rows


def _day(count: int, new: Figures, unmodified: Figures, pruning: Reading) -> Figures:
    def by_polls(key: str) -> float:
        return count * (ITEMS_A_DAY * new[key] + (POLLS_A_DAY - ITEMS_A_DAY) * unmodified[key])

    return {
        "The database, by polls": by_polls("stored"),
        "The database, by pruning": pruning.stored * PRUNINGS_A_DAY,
        "The recorder, by polls": by_polls("written") - by_polls("stored"),
    }


def _saved_states(subject: Subject) -> int:
    return (subject.storage / "core.restore_state").stat().st_size
