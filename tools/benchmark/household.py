"""What five users and twenty topics cost, in a large library."""

import time
from contextlib import ExitStack, closing
from functools import partial

from ..harness import Client
from ..report import kib, ms
from .ageing import aged_home
from .bench import Bench
from .figures import Figure
from .generate import WORDS
from .library import FEEDS, LIMIT, MANY_ITEMS, median_time
from .polls import POLLED, Reader
from .subject import Subject

USERS, TOPICS = 5, 20
MARKS = 20
# For the recorder, and because refreshes within 10 s share a request.
AFTERMATH = 10


def household(bench: Bench) -> list[Figure]:
    """Poll with one user and no topic, then add the others and measure again."""
    items = bench.size(MANY_ITEMS)
    with (
        aged_home(bench, bench.size(FEEDS), items, unread=items // 2) as (_, home),
        ExitStack() as stack,
    ):
        subject = home.subject
        _poll_cpu(home, 1)
        alone = _poll_cpu(home, POLLED)
        users = [
            stack.enter_context(closing(subject.log_in_new_user(f"user{number}")))
            for number in range(1, USERS)
        ]
        for number, user in enumerate((subject.client, *users)):
            user.call("feedwatch.mark_read", device_id=home.devices[number :: 2 * USERS])
        topics = [
            subject.client.ask("feedwatch.add_topic", name=f"Topic {number}", include=[word])
            for number, word in enumerate(WORDS[100 : 100 + 10 * TOPICS : 10])
        ]
        with subject.profiled("pages"):
            pages = [
                median_time(partial(_page, users[0], **request))
                for request in ({}, {"unread_only": True}, {"target": topics[0]})
            ]
        together = _poll_cpu(home, POLLED)
        unread = users[0].ask("feedwatch.get_items", limit=MARKS * 40, unread_only=True)["items"]
        one_item = _written(subject, users[0], [{"keys": item["key"]} for item in unread[::40]])
        everything = _written(subject, users[0], [{}])
    crowd = f"{USERS} users and {TOPICS} topics"
    return [
        Figure(f"A page of items and its counts, with {crowd}", max(pages), ms),
        Figure("Written to mark one item there", one_item, kib),
        Figure(f"Written to mark about {items // 2:,} as read", everything, kib),
        Figure("CPU of a poll with one new item there", together, ms),
        Figure("The same with one user and no topic", alone, ms),
    ]


def _poll_cpu(home: Reader, count: int) -> float:
    subject, feeds = home.subject, home.feeds[:count]
    for feed in feeds:
        feed.publish()
    _wait_for_rest(subject)
    with subject.profiled("polls"):
        before = subject.read()
        subject.client.call("feedwatch.refresh", device_id=home.devices[:count])
        time.sleep(len(feeds) + AFTERMATH)
        subject.wait_for_items(before, len(feeds))
        return (subject.read() - before).cpu / len(feeds)


def _wait_for_rest(subject: Subject) -> None:
    """A start, and new topics, leave work for the background and the recorder."""
    while True:
        before = subject.read()
        time.sleep(5)
        if (subject.read() - before).cpu < 0.05:
            return


def _page(user: Client, **request: object) -> None:
    subscription = user.subscribe("feedwatch/subscribe", count=LIMIT, **request)
    if len(user.event(subscription)["order"]) != LIMIT:
        raise RuntimeError(f"The page of {request} is not full")
    user.command("unsubscribe_events", subscription=subscription)


def _written(subject: Subject, user: Client, marks: list[dict[str, str]]) -> float:
    """Return the database's bytes for each of these calls of `mark_read`."""
    before = subject.read_merged()
    for mark in marks:
        user.call("feedwatch.mark_read", **mark)
    return (subject.read_merged() - before).stored / len(marks)
