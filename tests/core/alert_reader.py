"""A feed of alerts that is polled with real documents, and tells its news in few words."""

from custom_components.feedwatch.core.items import rules
from custom_components.feedwatch.core.news import Kind
from custom_components.feedwatch.core.schedule.state import Problem
from custom_components.feedwatch.core.settings import Existing
from custom_components.feedwatch.polling.deciding import Fetched
from custom_components.feedwatch.storage import alerts

from ..alert_forms import atom, rss, seconds
from .builders import FEED, Reader


def only_if(field, *values):
    return (rules.Rule(field, rules.Test.IS, values),)


class AlertReader(Reader):
    """Alerts are numbered from 1 in the order in which they are first heard of."""

    def __init__(self, existing=(), **chosen):
        super().__init__(None, **{"alerts": True} | chosen)
        self.keys = []
        if existing is not None:
            self.at(0, *existing)

    def at(self, minute, *entries, cut_off=False, first_poll=Existing.NONE):
        """Poll a document of these entries."""
        self.now = seconds(minute)
        text = atom(*entries) if all("<id>" in entry for entry in entries) else rss(*entries)
        text = text.removesuffix("</feed>") + "<entry><ti" if cut_off else text
        self._take(Fetched(self._answer(text.encode())), self._load(for_document=True), first_poll)
        return self._told()

    def failing(self, minute):
        self.now = seconds(minute)
        self._take(Fetched(problem=Problem("timeout")), self._load(for_document=False))
        return self._told()

    @property
    def summary(self):
        return alerts.summary(self.db, FEED)

    @property
    def active(self):
        return [found.item for found in self.listed if found.active]

    @property
    def areas(self):
        return sorted(sorted(item.alert.areas) for item in self.active)

    def _told(self):
        told = []
        for news in self.decision.news:
            if news.kind is not Kind.NEW_BATCH:
                key = news.items[0].key
                self.keys += [key] * (key not in self.keys)
                word = news.reason or {Kind.NEW_ITEM: "new", Kind.ITEM_UPDATED: "update"}[news.kind]
                word = "confirmed" if news.repeated else word if news.confirmed else f"{word}?"
                told.append(f"{word} {self.keys.index(key) + 1}")
        return told
