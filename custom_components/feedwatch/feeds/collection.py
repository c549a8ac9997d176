"""The one collection that owns the feeds. It follows the subentries, with no reload."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from homeassistant.config_entries import ConfigEntry, ConfigSubentry
from homeassistant.const import EVENT_CORE_CONFIG_UPDATE
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util.signal_type import SignalType

from ..const import DOMAIN, SIGNAL_LIBRARY, SUBENTRY_FEED
from ..core.schedule.scheduler import Plan
from ..core.schedule.state import PollState
from ..inbox.inboxes import get_inboxes
from ..library.articles import Articles
from ..library.hiding import async_refilter, is_stale
from ..library.library import Library
from ..library.pruning import Pruning
from ..library.scope import Scope
from ..notices.issues import Issue, clear_issues_of_other_feeds, raise_issue
from ..notices.messages import RefusedError
from ..polling.client import Client
from ..polling.feed import feed_at
from ..polling.poll import PollDependencies, TrialFetch
from ..polling.schedule import Schedule
from ..source.errors import FeedError
from ..storage import feeds as stored
from ..storage.database import get_database
from ..worker.pool import get_worker
from .alerts import SIGNAL_ALERTS_SETTING, Alerts
from .devices import forget_users_name, register_device
from .feed import Feed
from .issues import report_rebuilt, update_issues
from .settings import quiet_hours_of
from .targets import Target, require_any, target_devices
from .topics import Topics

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
        self.schedule = Schedule(hass)
        self.library = Library(hass, self.by_id)
        self.topics = Topics(hass, entry, self.library, self.by_id)
        self.pruning = Pruning(hass, entry, self.schedule, self.library, self.by_id.values())
        self.database = get_database(hass)
        self.tools = PollDependencies(
            hass,
            Client(hass, self.schedule),
            self.database,
            get_worker(hass),
            get_inboxes(hass),
            self.schedule,
            self.by_id.values(),
        )
        self.articles = Articles(hass, entry, self.tools.client, self.library, self.by_id)
        self.alerts = Alerts(self.tools, self.plan)
        self._options = entry.options
        self._imports = 0

    def __iter__(self) -> Iterator[Feed]:
        return iter(list(self.by_id.values()))

    async def async_load(self) -> None:
        """Read what is stored, and follow changes from here on."""
        schedule = await self.schedule.file.async_load()
        saved = await self.database.async_read(stored.load)
        plans = {}
        for feed_id, subentry in self._subentries().items():
            feed, state = self._create(subentry), schedule.feeds.get(feed_id, PollState())
            if row := saved.pop(feed_id, None):
                feed.record, feed.paused, feed.summary = row.record, row.paused, row.summary
                feed.applied_filter = row.filter
                feed.configure(subentry)
                state = max(state, row.state, key=lambda state: state.polls)
            plans[feed_id] = self._plan_of(feed, state)
        self.schedule.restore(schedule, plans)
        # These were deleted while the integration was not loaded.
        await self.database.write_or_defer(stored.delete, list(saved))
        clear_issues_of_other_feeds(self.hass, self.by_id)
        if schedule.has_database and self.database.was_missing:
            raise_issue(self.hass, Issue.STORAGE_LOST)
        report_rebuilt(self.hass, list(self))
        for feed in self:
            update_issues(self.hass, feed)
            self.refilter(feed)
            self.alerts.follow(feed)
        await self.library.async_follow_users(self.entry)

        listen = self.hass.bus.async_listen
        self.entry.async_on_unload(self.entry.add_update_listener(self._async_on_entry))
        self.entry.async_on_unload(listen(dr.EVENT_DEVICE_REGISTRY_UPDATED, self._on_device))
        self.entry.async_on_unload(listen(EVENT_CORE_CONFIG_UPDATE, self._on_home))
        self.topics.start()
        self._sync()

    async def async_save(self) -> None:
        """Write all that is not on disk."""
        records = [(feed.id, feed.record, feed.state) for feed in self if not feed.is_record_saved]
        await self.database.write_soon(stored.save_records, records)
        await self.schedule.file.async_save()

    def scope(self, target: Target, *, strict: bool = False) -> Scope[Feed]:
        """The items of a target's feeds and topics. `strict` refuses one that names none."""
        aim = target_devices(self.hass, target)
        if strict:
            require_any(target, aim, (*self, *self.topics))
        whole = Scope(feed for feed in self if feed.device_id in aim)
        scope = Scope.union([whole, *(topic.scope for topic in aim.topics_among(self.topics))])
        return scope.only(lambda feed: feed.device_id not in aim.excluded)

    def at_address(self, url: str | None, but: Feed | None = None) -> Feed | None:
        """The feed that announces what is at an address: its own, or else one that it leads to."""
        return feed_at(self.by_id.values(), url, but)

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
    def update(self, feed: Feed, prepared: Prepared) -> None:
        """Store a feed's new settings."""
        if feed.id not in self.by_id:
            raise RefusedError("no_such_feed")
        self.hass.config_entries.async_update_subentry(
            self.entry, self.entry.subentries[feed.id], title=prepared.title, data=prepared.data
        )
        self.take_in(prepared)

    @callback
    def take_in(self, prepared: Prepared) -> None:
        """Give a feed whose subentry was just stored what a subentry cannot hold."""
        if feed := self.at_address(prepared.data["url"]):
            if prepared.trial:
                self.trials[feed.id] = prepared.trial
                feed.cancel_poll()
            self.pause(feed, prepared.paused)
            self.plan(feed)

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
        self.alerts.follow(feed)
        update_issues(self.hass, feed)

    @callback
    def follow_detection(self, feed: Feed) -> None:
        """Give a feed the defaults for alerts, or the usual ones, as its last document has it."""
        if "alerts" not in feed.data and feed.settings.alerts != feed.record.declares_alerts:
            self._change(feed, self.entry.subentries[feed.id])

    @callback
    def refilter(self, feed: Feed) -> None:
        """Hide and show a feed's items, if its filters have changed."""

        async def refilter() -> None:
            await async_refilter(self.hass, feed)
            if feed.settings.alerts and feed.id in self.by_id:
                self.plan(feed)

        if feed.lock.locked() or is_stale(self.hass, feed):
            create_task = self.entry.async_create_background_task
            feed.add_chore(create_task(self.hass, refilter(), f"{DOMAIN} filters"))

    @contextmanager
    def importing(self) -> Iterator[None]:
        """Put off the first polls of imported feeds, whose reading would slow the import down."""
        self._imports += 1
        try:
            yield
        finally:
            self._imports -= 1
            self._replan()
            for feed in self:
                feed.notify()

    def _replan(self) -> None:
        self.schedule.replan({feed.id: self._plan_of(feed, feed.state) for feed in self})

    def _plan_of(self, feed: Feed, state: PollState) -> Plan:
        device = dr.async_get(self.hass).async_get(feed.device_id)
        stopped = (
            feed.paused
            or self.entry.pref_disable_polling
            or (device is not None and device.disabled)
            or (state.gone and not feed.summary.backlog)
            or feed.id in self.trials
            or (self._imports > 0 and feed.added_at is not None and not feed.record.urls)
        )
        quiet = feed.settings.quiet_hours(quiet_hours_of(self.entry.options))
        return Plan(feed.host, self.alerts.period_of(feed, state), state, quiet, active=not stopped)

    @callback
    def _sync(self) -> None:
        """Add, change and remove feeds and topics as the subentries say."""
        subentries = self._subentries()
        for feed_id in self.by_id.keys() - subentries.keys():
            self._remove(self.by_id[feed_id])
        for feed_id, subentry in subentries.items():
            if (feed := self.by_id.get(feed_id)) is None:
                self.plan(feed := self._create(subentry))
                self.refilter(feed)
                async_dispatcher_send(self.hass, SIGNAL_FEED_ADDED, feed)
            elif subentry.data is not feed.data or subentry.title != feed.name:
                self._change(feed, subentry)
        self.topics.sync()
        if self.entry.options != self._options:
            self._options = self.entry.options
            self._replan()
            self.pruning.prune(self)

    def _subentries(self) -> dict[str, ConfigSubentry]:
        subentries = self.entry.subentries.items()
        return {key: entry for key, entry in subentries if entry.subentry_type == SUBENTRY_FEED}

    def _create(self, subentry: ConfigSubentry) -> Feed:
        device_id = register_device(self.hass, self.entry, subentry)
        feed = self.by_id[subentry.subentry_id] = Feed(
            self.hass, self.schedule, subentry, device_id
        )
        return feed

    def _change(self, feed: Feed, subentry: ConfigSubentry) -> None:
        old, state = feed.settings, feed.state
        feed.configure(subentry)
        new = feed.settings
        register_device(self.hass, self.entry, subentry)
        if new.name != old.name:
            forget_users_name(self.hass, feed.device_id, old.name)
            async_dispatcher_send(self.hass, SIGNAL_LIBRARY)
        if new.access != old.access:
            # Failures belong to the old way of asking.
            state = PollState(
                last_poll_at=state.last_poll_at, new_items=state.new_items, polls=state.polls + 1
            )
            feed.cancel_poll()
        if new.alerts != old.alerts:
            async_dispatcher_send(self.hass, SIGNAL_ALERTS_SETTING, feed)
        self.refilter(feed)
        self.plan(feed, state)

    def _remove(self, feed: Feed) -> None:
        del self.by_id[feed.id]
        self.trials.pop(feed.id, None)
        self.alerts.forget(feed)
        feed.cancel_poll()
        self.database.write_soon(stored.delete, [feed.id])
        self.schedule.remove(feed.id)
        async_dispatcher_send(self.hass, SIGNAL_LIBRARY)

    async def _async_on_entry(self, _hass: HomeAssistant, _entry: object) -> None:
        self._sync()

    @callback
    def _on_device(self, event: Event[dr.EventDeviceRegistryUpdatedData]) -> None:
        if event.data["action"] == "update" and "disabled_by" in event.data["changes"]:
            for feed in [feed for feed in self if feed.device_id == event.data["device_id"]]:
                self.plan(feed)

    @callback
    def _on_home(self, event: Event) -> None:
        if "time_zone" in event.data:
            self.schedule.replan({})
        for feed in self:
            self.refilter(feed)
