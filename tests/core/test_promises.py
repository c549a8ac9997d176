"""Over any sequence of polls, failures, restarts and clock jumps: once, and on schedule."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from custom_components.feedwatch.core.schedule.due import (
    is_feed_due,
    may_release,
    period_seconds,
    retry_seconds,
)
from custom_components.feedwatch.core.schedule.state import PollState, Problem, failed, succeeded
from custom_components.feedwatch.storage import feeds, seen

from .builders import DAY, FEED, HOUR, NOW, Reader, seeded, story

HABITS = [
    {},
    {"guid": ""},
    {"guid": "same"},
    {"guid": "", "link": "https://example.org/"},
    {"guid": "", "link": None},
]
dates = st.none() | st.integers(NOW - 400 * DAY, NOW + 400 * DAY)
steps = st.lists(
    st.one_of(
        st.tuples(st.just("publish"), st.lists(dates, min_size=1, max_size=8), st.integers(0, 30)),
        st.tuples(st.just("drop"), st.integers(0, 30)),
        st.tuples(st.just("bring_back"), st.integers(0, 30)),
        st.tuples(st.just("wait"), st.integers(1, 2 * DAY)),
        st.tuples(st.just("wait"), st.just(DAY)),
        st.tuples(st.just("jump"), st.integers(-3 * DAY, 3 * DAY)),
        st.tuples(st.just("server"), st.sampled_from(["up", "down", "not modified"])),
        st.tuples(st.just("restart")),
    ),
    min_size=10,
    max_size=60,
)


class World:
    """One feed, its server and a clock. After each step the feed is polled if it is due."""

    def __init__(self, habit, rate, cap):
        self.reader = Reader(max_items=cap)
        self.period = period_seconds(rate)
        self.state = PollState(last_poll_at=NOW)
        self.habit, self.mode = habit, "up"
        self.items, self.published = [], []
        self.served, self.announced = set(), Counter()
        self.last_good, self.last_try = NOW, None

    def publish(self, dates, position):
        for date in dates:
            self.published.append(story(len(self.published), published=date, **self.habit))
            self.items.insert(position, self.published[-1])

    def drop(self, keep):
        del self.items[keep:]

    def bring_back(self, index):
        self.items += self.published[index : index + 1]

    def wait(self, seconds):
        self.reader.now += seconds

    def jump(self, seconds):
        self.reader.now += seconds
        self.last_good = self.last_try = None  # A wrong clock may cost one early poll.

    def server(self, mode):
        self.mode = mode

    def restart(self):
        feeds.save_record(self.reader.db, FEED, self.reader.record, self.state)
        stored = feeds.load(self.reader.db)[FEED]
        assert (stored.record, stored.state) == (self.reader.record, self.state)
        self.reader.record, self.state = stored.record, stored.state

    def tick(self):
        now = self.reader.now
        if not is_feed_due(now, self.state, self.period):
            return False
        assert self.last_good is None or now - self.last_good >= self.period
        assert self.last_try is None or now - self.last_try >= retry_seconds(self.period)
        if self.mode == "down":
            news = self.reader.not_modified() if may_release(now, self.state, self.period) else []
            self.state = failed(self.state, now, Problem("timeout"), len(news))
            self.last_try = now
        else:
            if self.mode == "up":
                self.served.update(one.title for one in self.items)
            news = self.reader.poll(self.items) if self.mode == "up" else self.reader.not_modified()
            self.state = succeeded(self.state, now, len(news), None)
            self.last_good, self.last_try = now, None
        assert len(news) <= self.reader.settings.max_items
        self.announced.update(news)
        return True


@seeded
@given(st.sampled_from(HABITS), st.sampled_from([1, 24, 1440]), st.integers(1, 6), steps)
def test_each_item_once_and_each_period_once(habit, rate, cap, steps):
    world = World(habit, rate, cap)
    for name, *arguments in steps:
        getattr(world, name)(*arguments)
        world.tick()
    world.server("up")
    polled = []
    for _ in range(len(world.published) + 3):
        world.wait(max(world.period, HOUR))
        polled.append(world.tick())
    # The clock may catch up with a last poll and a last attempt that lay in the future.
    assert polled.count(False) <= 2, "the feed has fallen silent"
    assert world.announced == Counter(world.served)


@seeded
@given(
    st.sampled_from(HABITS),
    st.lists(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 2)), max_size=7), max_size=8),
)
def test_skipping_known_entries_changes_nothing(habit, documents):
    quick, full = Reader(short_cut=True), Reader(short_cut=False)
    for rows in documents:
        items = [story(number, text=f"{number}.{version}", **habit) for number, version in rows]
        assert quick.poll(items) == full.poll(items)
        assert seen.present(quick.db, FEED) == seen.present(full.db, FEED)
