"""Small feeds, and a reader that polls them the way the integration does."""

from dataclasses import replace

from hypothesis import settings

from custom_components.feedwatch.core.decide import Record, decide, release
from custom_components.feedwatch.core.digest import digest
from custom_components.feedwatch.core.models import Document, Entry, Item
from custom_components.feedwatch.core.settings import Existing, Settings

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
    entries = (Entry(d, None if d in known else one) for d, one in zip(digests, items, strict=True))
    return Document(title="News", entries=tuple(entries), complete=complete)


def titles(items):
    return [one.title for one in items]


class Reader:
    """Keeps a feed's record from poll to poll. Each method returns the announced titles."""

    def __init__(self, existing=(), *, short_cut=True, **chosen):
        self.settings = Settings(url="https://example.org/feed", **chosen)
        self.record = Record()
        self.now = NOW
        self.short_cut = short_cut
        if existing is not None:
            self.poll(existing)

    def configure(self, **changes):
        self.settings = replace(self.settings, **changes)

    def poll(self, items, first_poll=Existing.NONE, *, complete=True):
        skips = self.short_cut and self.record.is_current(self.settings)
        known = set(self.record.memory.known_digests()) if skips else ()
        read = document(items, known, complete=complete)
        return self._take(decide(self.record, read, self.settings, self.now, first_poll))

    def not_modified(self):
        return self._take(release(self.record, self.settings, self.now))

    @property
    def latest(self):
        return titles(kept.item for kept in self.record.latest)

    def _take(self, decision):
        self.decision, self.record = decision, decision.record
        return titles(decision.announced)
