"""Small feeds, and a reader that polls them the way the integration does."""

import sqlite3
from dataclasses import replace

from hypothesis import settings

from custom_components.feedwatch.core.digest import digest
from custom_components.feedwatch.core.identity.fingerprint import fingerprint_of
from custom_components.feedwatch.core.identity.recognition import clues, recognise
from custom_components.feedwatch.core.identity.seen import SeenItems
from custom_components.feedwatch.core.items.decide import FeedRecord, PollInput, decide, release
from custom_components.feedwatch.core.items.filters import Filter
from custom_components.feedwatch.core.items.models import Document, Entry, Item
from custom_components.feedwatch.core.settings import Existing, Settings
from custom_components.feedwatch.storage import feeds, queries, schema, seen
from custom_components.feedwatch.storage import items as stored
from custom_components.feedwatch.worker.patterns import searcher

FEED = "feed"
NOW = 1_800_000_000
HOUR = 3600
DAY = 86400

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


def item(title="", text="", **traits):
    return Item(title=title, summary=text, content=text, text_digest=digest(text), **traits)


def story(number, **changes):
    """An item with every trait. A higher number is newer."""
    traits = {
        "title": f"Story {number}",
        "text": f"Text {number}",
        "guid": f"id-{number}",
        "link": f"https://example.org/{number}",
        "published": NOW - DAY + number,
    }
    return item(**traits | changes)


def stories(first, last, **changes):
    """Newest first, as feeds list them."""
    return [story(number, **changes) for number in range(last, first - 1, -1)]


def document(items, known=(), *, complete=True):
    digests = [digest(repr(one)) for one in items]
    entries = [Entry(d, None if d in known else one) for d, one in zip(digests, items, strict=True)]
    return Document(title="News", entries=entries, complete=complete)


def titles(items):
    return [one.title for one in items]


def passes(one, include=(), exclude=(), rules=()):
    return Filter(include, exclude, rules).passes(one, searcher())


class Reader:
    """Keeps a feed in a database in memory. Each poll returns the announced titles."""

    def __init__(self, existing=(), *, short_cut=True, **chosen):
        self.settings = Settings(url="https://example.org/feed")
        self.configure(**chosen)
        self.record = FeedRecord()
        self.now = NOW
        self.short_cut = short_cut
        self.db = sqlite3.connect(":memory:", isolation_level=None)
        self.db.execute("PRAGMA foreign_keys = ON")
        schema.migrate(self.db)
        if existing is not None:
            self.poll(existing)

    def __del__(self):
        self.db.close()

    def configure(self, **changes):
        words = {name: changes.pop(name) for name in ("include", "exclude") if name in changes}
        self.settings = replace(
            self.settings, filter=replace(self.settings.filter, **words), **changes
        )

    def poll(self, items, first_poll=Existing.NONE, *, complete=True):
        present = seen.present(self.db, FEED)
        skips = self.short_cut and self.record.is_current(self.settings)
        read = document(items, present if skips else (), complete=complete)
        prints = {one.digest: fingerprint_of(one.item) for one in read.entries if one.item}
        wanted = clues(one for d, one in prints.items() if d not in present)
        gone = seen.gone(self.db, FEED, wanted)
        anew = self.record.is_read_anew(self.settings)
        found = recognise(
            read, prints, SeenItems(present, gone), self.settings.identify_by, read_anew=anew
        )
        return self._take(decide(self._occasion(found.items.values(), first_poll), read, found))

    def not_modified(self):
        return self._take(release(self._occasion(())))

    @property
    def listed(self):
        return queries.find(self.db, [FEED], queries.ItemQuery(), self.now, 9999)

    @property
    def latest(self):
        return titles(one.item for one in self.listed)

    @property
    def backlog(self):
        return titles(
            one.item for one in stored.for_poll(self.db, FEED, (), self.now).listed.values()
        )

    @property
    def updated(self):
        return [news.items[0] for news in self.decision.updated]

    @property
    def remembered(self):
        return feeds.counts(self.db, FEED)[0]

    def _occasion(self, read, first_poll=Existing.NONE):
        listed = stored.for_poll(self.db, FEED, [one.key for one in read], self.now)
        versions = {key: one.item for key, one in listed.listed.items()} | {i.key: i for i in read}
        wanted = {
            key for key, one in versions.items() if self.settings.filter.passes(one, searcher())
        }
        known = {"record": self.record, "settings": self.settings, "now": self.now}
        return PollInput(**known, items=listed, wanted=wanted, first_poll=first_poll)

    def _take(self, decision):
        self.decision, self.record = decision, decision.record
        feeds.save_poll(
            self.db, FEED, decision, list(map(stored.pack, decision.versions)), self.now
        )
        return titles(decision.announced)
