"""What one item or one delivery writes, when much is stored already."""

import time
from datetime import UTC, datetime

from custom_components.feedwatch.core.deliveries import MAX_WAITING as MAX_DELIVERIES
from custom_components.feedwatch.core.items.library import DEFAULT_KEEP_DAYS
from custom_components.feedwatch.core.schedule.scheduler import SHARE_SECONDS
from custom_components.feedwatch.inbox.inbox import MAX_WAITING

from ..harness import FeedServer
from ..report import kib, ms, progress, table, under
from .ageing import add_deliveries, age
from .bench import Bench
from .feeds import HOSTS, RollingFeed
from .generate import news
from .subject import Reading, Subject

# The database's log is merged after so few. In use that is rarer, so the figures err high.
TIMES = 20
INBOXES = 20
BURST = 100
ACTION = "system_log.write"
# For the recorder, which commits every five seconds.
AFTERMATH = 6
ITEM_LIMIT, DELIVERY_LIMIT = 100 * 1024, 50 * 1024

type Row = tuple[str, ...]


def writes(bench: Bench) -> None:
    """Print the bytes per item and per delivery."""
    feeds = [RollingFeed(news(number)) for number in range(TIMES)]
    with FeedServer(HOSTS) as server, bench.ours() as subject:
        subject.client.set_up_feedwatch()
        devices = subject.add_feeds(server, "/", feeds)

        def one_item_each(what: str) -> Row:
            progress(what)
            time.sleep(SHARE_SECONDS)  # Also for what Home Assistant saves after a delay.
            before = subject.read_merged()
            for feed in feeds:
                feed.publish()
            subject.client.call("feedwatch.refresh", device_id=devices)
            subject.wait_for_items(before, TIMES)
            return _row(what, subject, before, ITEM_LIMIT)

        subject.restart()
        rows = [one_item_each("One new item")]
        subject.stop()
        age(subject, DEFAULT_KEEP_DAYS - 1)
        add_deliveries(subject, ACTION, MAX_DELIVERIES - TIMES)
        subject.start()
        rows.append(one_item_each("The same, with 5,000 remembered items and a full library"))
        deliveries = _deliveries(subject)
        _fill_inboxes(subject, server)
        rows.append(one_item_each(f"The same, with {INBOXES} full inboxes too"))
        overflowing = [r for r in subject.client.repairs() if "inbox_overflow" in r["issue_id"]]
        if len(overflowing) != INBOXES:
            raise RuntimeError(f"Only {len(overflowing)} inboxes were full")
    head = ("", "To the database", "Target", "In all, recorder included", "CPU")
    table("Written for one change", head, rows + deliveries)


def _row(what: str, subject: Subject, before: Reading, limit: int) -> Row:
    time.sleep(AFTERMATH)
    spent = subject.read_merged() - before
    stored, written, cpu = (total / TIMES for total in (spent.stored, spent.written, spent.cpu))
    return what, kib(stored), under(stored, limit, kib), kib(written), ms(cpu)


def _deliveries(subject: Subject) -> list[Row]:
    progress("deliveries")
    client, at = subject.client, time.time() + 20
    sent = client.subscribe("subscribe_events", event_type="feedwatch_delivery_sent")
    when, data = datetime.fromtimestamp(at, UTC).isoformat(), {"message": "Sent", "level": "debug"}
    before = subject.read_merged()
    for _ in range(TIMES):
        client.call("feedwatch.schedule_delivery", at=when, action=ACTION, data=data)
    of_all = f"one of {MAX_DELIVERIES:,} deliveries"
    rows = [_row(f"Scheduling {of_all}", subject, before, DELIVERY_LIMIT)]
    before = subject.read_merged()
    if time.time() > at:
        raise RuntimeError("The first delivery was due before the last was scheduled")
    for _ in range(TIMES):
        client.event(sent)
    return [*rows, _row(f"Sending {of_all}", subject, before, DELIVERY_LIMIT)]


def _fill_inboxes(subject: Subject, server: FeedServer) -> None:
    """Their automations never end their first run."""
    stuck = {"triggers": [{"trigger": "feedwatch.new_item"}], "actions": [{"delay": 3600}]}
    subject.set_automations([stuck | {"id": f"stuck {number}"} for number in range(INBOXES)])
    bursts = [RollingFeed(news(TIMES + n, BURST)) for n in range(MAX_WAITING // BURST)]
    before = subject.read()
    subject.add_feeds(server, "/burst/", bursts, existing_items="all", max_items=BURST)
    subject.wait_for_items(before, MAX_WAITING)
