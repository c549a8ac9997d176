"""Which fields the feeds' items really have, and the repair for a rule on one that they lack."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator
from typing import Any, NamedTuple

from homeassistant.components.automation import EVENT_AUTOMATION_RELOADED
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.debounce import Debouncer
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.start import async_at_started

from ..const import DOMAIN, LOGGER, SIGNAL_ENTRY, SIGNAL_LIBRARY
from ..core.items.fields import ALERT_FIELDS, FEEDS_OWN, fields_of
from ..core.items.filters import Filter
from ..inbox.inboxes import get_inboxes
from ..notices.issues import Issue, our_issues, raise_issue
from ..storage import samples
from ..storage.database import StorageError, get_database
from .collection import Feeds
from .feed import Feed

SAMPLE_ITEMS = 20
CHECK_SECONDS = 10


class FieldSample(NamedTuple):
    """The fields that any of a feed's latest items has."""

    items: int
    fields: set[str]


async def async_sample(hass: HomeAssistant, feed: Feed) -> FieldSample:
    """Look at a feed's latest items. A database that cannot be read has none."""
    try:
        items = await get_database(hass).async_query(samples.latest_items, feed.id, SAMPLE_ITEMS)
    except StorageError:
        items = []
    fields = {field for item in items for field in fields_of(item)}
    # Such a feed is empty most of the time.
    return FieldSample(len(items), fields.union(ALERT_FIELDS if feed.settings.alerts else ()))


class FieldWatcher:
    """Keeps the repairs in step with items and rules, and tells `on_fields` all feeds' fields."""

    def __init__(self, feeds: Feeds, on_fields: Callable[[set[str]], Awaitable[None]]) -> None:
        self._hass = feeds.hass
        self._feeds = feeds
        self._on_fields = on_fields
        self._samples: dict[str, FieldSample] = {}
        self._stale: set[str] = set()
        """The feeds that have stored an item since their sample."""
        self._sampled_through = 0
        self._fields: set[str] = set()

    @callback
    def start(self) -> None:
        """Watch until the config entry is unloaded."""
        hass, on_unload = self._hass, self._feeds.entry.async_on_unload
        debouncer = Debouncer(
            hass,
            LOGGER,
            cooldown=CHECK_SECONDS,
            immediate=False,
            function=self._async_check,
            background=True,
        )

        @callback
        def check_soon(*_cause: Any) -> None:
            debouncer.async_schedule_call()

        on_unload(debouncer.async_shutdown)
        on_unload(self._async_forget_fields)
        on_unload(async_at_started(hass, check_soon))
        on_unload(hass.bus.async_listen(EVENT_AUTOMATION_RELOADED, check_soon))
        for signal in (SIGNAL_LIBRARY, SIGNAL_ENTRY):
            on_unload(async_dispatcher_connect(hass, signal, check_soon))

    async def _async_forget_fields(self) -> None:
        """The next feeds may have others."""
        if self._fields and not self._hass.is_stopping:
            await self._on_fields(set())

    async def _async_check(self) -> None:
        try:
            await self._async_sample_changed_feeds()
        except StorageError:
            return  # That has a repair of its own.
        self._update_repairs()
        if (fields := self._sample_of(self._feeds).fields) != self._fields:
            self._fields = fields
            await self._on_fields(fields)

    async def _async_sample_changed_feeds(self) -> None:
        """A whole sample is taken again only where a rule depends on it."""
        newest = await self._feeds.library.async_newest_id()
        self._stale |= await self._feeds.database.async_query(
            samples.feeds_with_items_after, self._sampled_through
        )
        self._sampled_through = newest
        ruled = {feed for *_, feeds in self._filters() for feed in feeds}
        for feed in list(self._feeds):
            sample = self._samples.get(feed.id)
            if sample is None or (
                feed.id in self._stale and (feed in ruled or sample.items < SAMPLE_ITEMS)
            ):
                self._samples[feed.id] = await async_sample(self._hass, feed)
                self._stale.discard(feed.id)

    def _sample_of(self, feeds: Iterable[Feed]) -> FieldSample:
        found = [self._samples[feed.id] for feed in feeds if feed.id in self._samples]
        fields = {field for sample in found for field in sample.fields}
        return FieldSample(sum(sample.items for sample in found), fields)

    def _update_repairs(self) -> None:
        missing: dict[tuple[str, str], set[str]] = {}
        for subject, name, wanted, feeds in self._filters():
            if fields := _missing_fields(wanted, self._sample_of(feeds)):
                missing.setdefault((subject, name), set()).update(fields)
        for (subject, name), fields in missing.items():
            names = ", ".join(sorted(fields))
            raise_issue(
                self._hass,
                Issue.MISSING_FIELD,
                subject,
                count=SAMPLE_ITEMS,
                name=name,
                fields=names,
            )
        subjects = {subject for subject, _ in missing}
        for issue in our_issues(self._hass):
            data = issue.data or {}
            if data.get("kind") == Issue.MISSING_FIELD and data["subject"] not in subjects:
                ir.async_delete_issue(self._hass, DOMAIN, issue.issue_id)

    def _filters(self) -> Iterator[tuple[str, str, Filter, Collection[Feed]]]:
        """Each filter that has rules, with its owner's id and name, and the feeds that it sees."""
        for feed in self._feeds:
            if feed.settings.filter.rules:
                yield feed.id, feed.name, feed.settings.filter, [feed]
        for topic in self._feeds.topics:
            if topic.query.filter.rules:
                yield topic.id, topic.name, topic.query.filter, topic.scope
        for subject, inbox in get_inboxes(self._hass).by_name.items():
            state = self._hass.states.get(inbox.entity_id) if inbox.entity_id else None
            name = state.name if state else inbox.name.label
            for trigger in inbox.triggers.values():
                if trigger.filter.rules and inbox.name.domain:
                    feeds = self._feeds.scope(trigger.target)
                    yield subject, name, trigger.filter, feeds


def _missing_fields(wanted: Filter, sample: FieldSample) -> set[str]:
    tested = {rule.field.removeprefix(FEEDS_OWN) for rule in wanted.rules if rule.values}
    return tested - sample.fields if sample.items >= SAMPLE_ITEMS else set()
