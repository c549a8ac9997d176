"""Small feeds, and a reader that polls them the way the integration does."""

import sqlite3
from dataclasses import replace

from hypothesis import settings

from custom_components.feedwatch.core.alerts.state import mode_of
from custom_components.feedwatch.core.digest import digest
from custom_components.feedwatch.core.items.decide import PollInput
from custom_components.feedwatch.core.items.filters import Filter
from custom_components.feedwatch.core.items.models import Document, Entry, Item
from custom_components.feedwatch.core.items.query import ItemQuery
from custom_components.feedwatch.core.items.record import FeedRecord
from custom_components.feedwatch.core.items.rules import RuleContext
from custom_components.feedwatch.core.schedule.state import PollState
from custom_components.feedwatch.core.settings import Existing, Settings
from custom_components.feedwatch.polling.deciding import Fetched, read_and_decide
from custom_components.feedwatch.source.http.fetch import Answer
from custom_components.feedwatch.storage import feeds, migrations, polls, queries
from custom_components.feedwatch.storage import items as stored
from custom_components.feedwatch.worker.patterns import Patterns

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
    return Filter(include, exclude, rules).passes(one, CONTEXT)


def _search(pattern, text):
    return Patterns().compile(pattern).search(text) is not None


CONTEXT = RuleContext(_search, (0, 0), active=True)


class Reader:
    """Keeps a feed in a database in memory. Each poll returns the announced titles."""

    def __init__(self, existing=(), *, short_cut=True, **chosen):
        self.settings = Settings(url="https://example.org/feed")
        self.record = FeedRecord()
        self.now = NOW
        self.short_cut = short_cut
        self.db = sqlite3.connect(":memory:", isolation_level=None)
        self.db.execute("PRAGMA foreign_keys = ON")
        migrations.migrate(self.db)
        self.configure(**chosen)
        if existing is not None:
            self.poll(existing)

    def __del__(self):
        self.db.close()

    def configure(self, **changes):
        words = {
            name: changes.pop(name) for name in ("include", "exclude", "rules") if name in changes
        }
        self.settings = replace(
            self.settings, filter=replace(self.settings.filter, **words), **changes
        )
        kept = stored.versions_of(self.db, stored.ids_of(self.db, FEED), content=True)
        stored.hide(self.db, FEED, [key for key, one in kept.items() if not self._passes(one)])

    def poll(self, items, first_poll=Existing.NONE, *, complete=True):
        known = self._load(for_document=True)
        skips = self.short_cut and self.record.is_current(self.settings)
        read = document(items, known.present if skips else (), complete=complete)
        return self._take(Fetched(self._answer(b"<rss/>"), document=read), known, first_poll)

    def not_modified(self):
        return self._take(Fetched(self._answer(None)), self._load(for_document=False))

    @property
    def listed(self):
        cursors = queries.matching(self.db, {FEED: ""}, ItemQuery(), self.now)
        return queries.load(self.db, [FEED], cursors, None, self.now, text=queries.Text.NONE)

    @property
    def latest(self):
        return titles(one.item for one in self.listed)

    @property
    def backlog(self):
        return titles(
            one.item for one in stored.unpack(stored.backlog(self.db, FEED).values()).values()
        )

    @property
    def updated(self):
        return [news.items[0] for news in self.decision.updated]

    @property
    def remembered(self):
        return feeds.counts(self.db, FEED)[0]

    def _load(self, *, for_document):
        is_new = mode_of(self.settings) is not self.record.alert_mode
        return polls.load(self.db, FEED, self.now, for_document=for_document, for_new_mode=is_new)

    def _passes(self, one):
        return self.settings.filter.passes(one, CONTEXT)

    def _answer(self, body):
        return Answer(self.settings.url, None, body, 0, "", None, None)

    def _take(self, fetched, known, first_poll=Existing.NONE):
        poll = PollInput(
            record=self.record,
            settings=self.settings,
            now=self.now,
            passes=self._passes,
            first_poll=first_poll,
        )
        decided = read_and_decide(poll, fetched, known, releases=True)
        self.decision, self.record = decided.decision, decided.decision.record
        polls.save(self.db, FEED, PollState(), self.decision, decided.packed, self.now)
        return titles(self.decision.announced)
