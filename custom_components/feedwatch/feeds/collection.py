"""The one collection that owns the feeds. It follows the subentries, with no reload."""

from collections.abc import Coroutine, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from homeassistant.config_entries import ConfigEntry, ConfigSubentry
from homeassistant.const import EVENT_CORE_CONFIG_UPDATE
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util.signal_type import SignalType

from ..const import DOMAIN, OPTION_KEEP_DAYS, SIGNAL_LIBRARY
from ..core.items.decide import FeedRecord, Validators
from ..core.items.library import DEFAULT_KEEP_DAYS
from ..core.schedule.scheduler import Plan
from ..core.schedule.state import PollState
from ..inbox.inboxes import get_inboxes
from ..notices.issues import Issue, clear_issues_of_other_feeds, raise_issue
from ..notices.messages import RefusedError
from ..polling.client import Client
from ..polling.poll import PollDependencies, TrialFetch
from ..polling.schedule import Schedule
from ..source.errors import FeedError
from ..storage import feeds as stored
from ..storage.database import get_database
from ..worker.pool import get_worker
from .alerts import Alerts
from .devices import forget_users_name, register_device
from .feed import Feed
from .library import Library
from .settings import quiet_hours_of

MAX_NAMED = 10

SIGNAL_FEED_ADDED: SignalType[Feed] = SignalType(f"{DOMAIN}_feed_added")


@dataclass(frozen=True, slots=True)
class Prepared:
    """A feed that is ready to be stored, with the answer that proved it."""

    title: str
    data: dict[str, Any]
    trial: TrialFetch | None = None
    paused: bool = False


class Feeds:
    """The feeds of the config entry."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry) -> None:
        self.hass = hass
        self.entry = entry
        self.by_id: dict[str, Feed] = {}
        self.trials: dict[str, TrialFetch] = {}
        """By feed: the answer that its next poll takes, in place of a request."""
        self.unsaved: set[str] = set()
        """The feeds whose records have changed too little for a write of their own."""
        self.schedule = Schedule(hass)
        self.library = Library(hass, self.by_id)
        self.alerts = Alerts(hass, self.by_id)
        self.database = get_database(hass)
        client = Client(hass, self.schedule)
        self.tools = PollDependencies(client, self.database, get_worker(hass), get_inboxes(hass))
        self._expected: Prepared | None = None
        self._options = entry.options

    def __iter__(self) -> Iterator[Feed]:
        return iter(list(self.by_id.values()))

    async def async_load(self) -> None:
        """Read what is stored, and follow changes from here on."""
        schedule = await self.schedule.file.async_load()
        saved = await self.database.async_read(stored.load)
        plans, rebuilt = {}, []
        for feed_id, subentry in self.entry.subentries.items():
            feed, state = self._create(subentry), schedule.feeds.get(feed_id, PollState())
            if one := saved.pop(feed_id, None):
                feed.record, feed.paused, feed.summary = one.record, one.paused, one.summary
                state = max(state, one.state, key=lambda state: state.polls)
            if state.last_poll_at is not None and not feed.record.urls:
                rebuilt.append(feed.name)
            plans[feed_id] = self._plan_of(feed, state)
        self.schedule.restore(schedule, plans)
        # These were deleted while the integration was not loaded.
        await self.database.write_or_defer(stored.delete, list(saved))
        clear_issues_of_other_feeds(self.hass, self.by_id)
        self._report_losses(rebuilt, had_database=schedule.has_database)
        for feed in self:
            feed.update_issues()
            self.refilter(feed)
        await self.alerts.async_load()

        listen = self.hass.bus.async_listen
        self.entry.async_on_unload(self.entry.add_update_listener(self._async_on_entry))
        self.entry.async_on_unload(listen(dr.EVENT_DEVICE_REGISTRY_UPDATED, self._on_device))
        self.entry.async_on_unload(listen(EVENT_CORE_CONFIG_UPDATE, self._on_time_zone))
        self._sync()

    async def async_save(self) -> None:
        """Write all that is not on disk."""
        records = [(one.id, one.record, one.state) for one in self if one.id in self.unsaved]
        self.unsaved.clear()
        await self.database.write_soon(stored.save_records, records)
        await self.schedule.file.async_save()

    def at_address(self, url: str | None, but: Feed | None = None) -> Feed | None:
        """The feed that announces what is at an address: its own, or else one that it leads to."""
        others = [feed for feed in self.by_id.values() if feed is not but] if url else []
        return next((one for one in others if one.settings.url == url), None) or next(
            (one for one in others if one.state.led_to == url and not one.state.duplicate), None
        )

    def in_queue_order(self, feeds: Iterable[Feed]) -> list[Feed]:
        """Feeds in the order of their next polls, and last those that have none."""
        places, never = self.schedule.places_in_queue(), float("inf")
        return sorted(
            feeds, key=lambda f: (f.next_attempt_at or never, places.get(f.id, 0), f.name)
        )

    @callback
    def refresh(self, feeds: Iterable[Feed]) -> None:
        """Put feeds at the front. If one has to be left out, say why after queueing the rest."""
        try:
            self.schedule.refresh([feed.id for feed in feeds if feed.id in self.by_id])
        except FeedError as error:
            raise RefusedError(error.reason, **error.details) from None

    @callback
    def expect(self, prepared: Prepared) -> None:
        """Hold what a subentry cannot, for the one that is stored before anything is awaited."""
        self._expected = prepared
        self.hass.loop.call_soon(self._take_expected)

    @callback
    def update(self, feed: Feed, prepared: Prepared) -> None:
        """Store a feed's new settings."""
        if (current := self.by_id.get(feed.id)) is None:
            raise RefusedError("no_such_feed")
        self.expect(prepared)
        subentry = self.entry.subentries[feed.id]
        if not self.hass.config_entries.async_update_subentry(
            self.entry, subentry, title=prepared.title, data=prepared.data
        ):
            self._change(current, subentry)

    @callback
    def pause(self, feed: Feed, paused: bool) -> None:
        """Stop or resume a feed's scheduled polls."""
        if paused != feed.paused:
            feed.paused = paused
            feed.add_chore(self.database.write_soon(stored.save_paused, feed.id, paused))
            self.plan(feed)

    @callback
    def plan(self, feed: Feed, state: PollState | None = None) -> None:
        """Tell the schedule how a feed stands now."""
        self.schedule.put(feed.id, self._plan_of(feed, state or feed.state))
        feed.update_issues()

    @callback
    def refilter(self, feed: Feed) -> None:
        """Make the library agree with a filter that the feed has not been read under."""

        async def refilter() -> None:
            await self.library.async_refilter(feed)
            self.alerts.check(feed)

        wanted = feed.settings.filter
        if wanted and feed.record.urls and feed.record.filter != wanted.digest:
            self._in_background(refilter(), feed)

    @callback
    def prune(self, feeds: Iterable[Feed]) -> None:
        """Begin to delete the items that have had their time."""
        keep_days = self.entry.options.get(OPTION_KEEP_DAYS, DEFAULT_KEEP_DAYS)
        self._in_background(self.library.async_prune(list(feeds), keep_days))

    @callback
    def save_record(self, feed: Feed, record: FeedRecord) -> None:
        """Replace a feed's record, outside a poll."""
        feed.record = record
        feed.add_chore(self.database.write_soon(stored.save_record, feed.id, record, feed.state))

    def _in_background(self, work: Coroutine[Any, Any, None], feed: Feed | None = None) -> None:
        task = self.entry.async_create_background_task(self.hass, work, f"{DOMAIN} library")
        if feed:
            feed.add_chore(task)

    def _plan_of(self, feed: Feed, state: PollState) -> Plan:
        device = dr.async_get(self.hass).async_get(feed.device_id)
        stopped = (
            feed.paused
            or self.entry.pref_disable_polling
            or (device is not None and device.disabled)
            or (state.gone and not feed.summary.backlog)
            or feed.id in self.trials
        )
        quiet = feed.settings.quiet_hours(quiet_hours_of(self.entry.options))
        return Plan(feed.host, feed.period, state, quiet, active=not stopped)

    def _report_losses(self, rebuilt: list[str], *, had_database: bool) -> None:
        if had_database and self.database.was_missing:
            raise_issue(self.hass, Issue.STORAGE_LOST)
        if rebuilt:
            more = ["\N{HORIZONTAL ELLIPSIS}"] if len(rebuilt) > MAX_NAMED else []
            raise_issue(self.hass, Issue.FEED_REBUILT, name=", ".join(rebuilt[:MAX_NAMED] + more))

    @callback
    def _sync(self) -> None:
        """Add, change and remove feeds as the subentries say."""
        subentries = self.entry.subentries
        for feed_id in self.by_id.keys() - subentries.keys():
            self._remove(self.by_id[feed_id])
        for feed_id, subentry in subentries.items():
            if (feed := self.by_id.get(feed_id)) is None:
                self._take_in(feed := self._create(subentry), PollState())
                async_dispatcher_send(self.hass, SIGNAL_FEED_ADDED, feed)
            elif subentry.data is not feed.data or subentry.title != feed.name:
                self._change(feed, subentry)
        if self.entry.options != self._options:
            self._options = self.entry.options
            self.schedule.replan({feed.id: self._plan_of(feed, feed.state) for feed in self})
            self.prune(self)

    def _create(self, subentry: ConfigSubentry) -> Feed:
        device_id = register_device(self.hass, self.entry, subentry)
        feed = self.by_id[subentry.subentry_id] = Feed(
            self.hass, self.schedule, subentry, device_id
        )
        return feed

    def _change(self, feed: Feed, subentry: ConfigSubentry) -> None:
        old, state, record = feed.settings, feed.state, feed.record
        feed.configure(subentry)
        new = feed.settings
        register_device(self.hass, self.entry, subentry)
        if new.name != old.name:
            forget_users_name(self.hass, feed.device_id, old.name)
            async_dispatcher_send(self.hass, SIGNAL_LIBRARY)
        if new.filter != old.filter:
            record = replace(record, filter=0)
        if new.access != old.access:
            # Validators and failures belong to the old way of asking.
            record = replace(record, validators=Validators())
            state = PollState(
                last_poll_at=state.last_poll_at, new_items=state.new_items, polls=state.polls + 1
            )
            if feed.poll:
                feed.poll.cancel()
        if record != feed.record:
            self.save_record(feed, record)
        if new.filter != old.filter:
            self.refilter(feed)
        if new.alerts != old.alerts:
            self.alerts.follow_setting(feed)
        self._take_in(feed, state)

    def _take_in(self, feed: Feed, state: PollState) -> None:
        """Plan a feed whose settings were just stored, with what came with them."""
        prepared = self._take_expected()
        if prepared and prepared.trial:
            self.trials[feed.id] = prepared.trial
            if feed.poll:
                feed.poll.cancel()
        if prepared:
            self.pause(feed, prepared.paused)
        self.plan(feed, state)

    def _take_expected(self) -> Prepared | None:
        prepared, self._expected = self._expected, None
        return prepared

    def _remove(self, feed: Feed) -> None:
        del self.by_id[feed.id]
        self.trials.pop(feed.id, None)
        if feed.poll:
            feed.poll.cancel()
        self.database.write_soon(stored.delete, [feed.id])
        self.schedule.remove(feed.id)
        async_dispatcher_send(self.hass, SIGNAL_LIBRARY)

    async def _async_on_entry(self, _hass: HomeAssistant, _entry: object) -> None:
        self._sync()

    @callback
    def _on_device(self, event: Event[dr.EventDeviceRegistryUpdatedData]) -> None:
        if event.data["action"] == "update" and "disabled_by" in event.data["changes"]:
            for feed in [one for one in self if one.device_id == event.data["device_id"]]:
                self.plan(feed)

    @callback
    def _on_time_zone(self, event: Event) -> None:
        if "time_zone" in event.data:
            self.schedule.replan({})
