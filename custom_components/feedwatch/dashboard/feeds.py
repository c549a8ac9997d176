"""The views of feeds: the card's schedule, and the page's table."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import batched
from typing import NamedTuple, override

from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_CONTROL
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers import label_registry as lr
from homeassistant.helpers.device_registry import EVENT_DEVICE_REGISTRY_UPDATED
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity_registry import EVENT_ENTITY_REGISTRY_UPDATED
from homeassistant.helpers.event import async_track_time_change
from homeassistant.util import dt as dt_util

from ..const import SIGNAL_ANY_FEED, SIGNAL_ENTRY, SIGNAL_LIBRARY
from ..feeds.collection import Feeds
from ..feeds.feed import Feed
from ..feeds.targets import target_devices
from ..library.library import ACTIVITY_DAYS
from ..notices.times import iso_time, now
from ..polling.payloads import Payload
from ..runtime import Runtime
from ..source.address import origin_of
from ..storage.feeds import FeedSummary
from ..storage.overview import overview
from .silence import USUAL_OF_ITEMS, is_silent, usual_gap
from .subscription import OnChange, Request, Shown, trouble

# The event loop and the database serve others after so many feeds.
FEEDS_AT_ONCE = 50


def listen_to_labels(hass: HomeAssistant, on_change: OnChange) -> Iterator[CALLBACK_TYPE]:
    """A label that is put on or taken off changes which feeds a target means."""
    yield hass.bus.async_listen(EVENT_DEVICE_REGISTRY_UPDATED, on_change)
    yield hass.bus.async_listen(EVENT_ENTITY_REGISTRY_UPDATED, on_change)
    yield hass.bus.async_listen(lr.EVENT_LABEL_REGISTRY_UPDATED, on_change)


class ScheduleView:
    """What the feeds' entities show to every user too. A poll makes one row anew, not all."""

    def __init__(self, hass: HomeAssistant, request: Request, user: User) -> None:
        self._hass = hass
        self._user = user
        self._target = request["target"]
        self._rows: dict[str, Payload] = {}
        self._changed: set[str] = set()
        self._all_changed = True

    def listen(self, on_change: OnChange) -> Iterator[CALLBACK_TYPE]:
        """The hour is for what changes with time alone: silence, and the days of the chart."""

        @callback
        def on_feed(feed_id: str) -> None:
            self._changed.add(feed_id)
            on_change()

        @callback
        def on_all(*_cause: object) -> None:
            self._all_changed = True
            on_change()

        yield async_dispatcher_connect(self._hass, SIGNAL_ANY_FEED, on_feed)
        yield async_dispatcher_connect(self._hass, SIGNAL_ENTRY, on_all)
        yield async_track_time_change(self._hass, on_all, minute=0, second=0)
        yield from listen_to_labels(self._hass, on_all)

    async def async_look(self, runtime: Runtime) -> Shown:
        """The rows are in no order, since the browser sorts them by its user's language."""
        feeds = list(runtime.feeds.scope(self._target))
        if self._all_changed:
            self._all_changed, self._rows = False, {}
            await self._async_start_over()
        changed, self._changed = self._changed, set()
        rows = {key: row for key, row in self._rows.items() if key not in changed}
        self._rows = rows
        missing = [feed for feed in feeds if feed.id not in rows]
        for batch in batched(missing, FEEDS_AT_ONCE, strict=False):
            await self._async_prepare(runtime.feeds, batch)
            there = (feed for feed in batch if feed.id in runtime.feeds.by_id)
            rows |= {feed.id: self._row(runtime.feeds, feed) for feed in there}
        feeds = [feed for feed in feeds if feed.id in rows]
        may_refresh = self._user.permissions.access_all_entities(POLICY_CONTROL)
        totals = {"feed_count": len(feeds), "may_refresh": may_refresh}
        return Shown(totals, {feed.device_id: rows[feed.id] for feed in feeds})

    async def _async_start_over(self) -> None:
        """Look up what all rows share."""

    async def _async_prepare(self, _feeds: Feeds, _batch: tuple[Feed, ...], /) -> None:
        """Look up what these feeds' rows need."""
        await asyncio.sleep(0)

    def _row(self, _feeds: Feeds, feed: Feed, /) -> Payload:
        return {
            "device_id": feed.device_id,
            "name": feed.name,
            "last_poll_at": iso_time(feed.state.last_poll_at),
            "next_due_at": iso_time(feed.next_attempt_at),
            "backlog": feed.summary.backlog,
            **trouble(feed.problem),
        }


class _Pace(NamedTuple):
    """How a feed publishes. It holds until the feed's items or the date change."""

    summary: FeedSummary
    today: date
    days: list[int]
    latest: list[float]
    """The times of its newest items, newest first."""


class FeedsView(ScheduleView):
    """The schedule, with each feed's state, labels and activity, and the topics."""

    def __init__(self, hass: HomeAssistant, request: Request, user: User) -> None:
        super().__init__(hass, request, user)
        self._paces: dict[str, _Pace] = {}
        self._labels: dict[str, dict[str, str]] = {}
        self._unread: dict[str, int] = {}

    @override
    def listen(self, on_change: OnChange) -> Iterator[CALLBACK_TYPE]:
        yield from super().listen(on_change)
        yield async_dispatcher_connect(self._hass, SIGNAL_LIBRARY, on_change)

    @override
    async def async_look(self, runtime: Runtime) -> Shown:
        totals, rows = await super().async_look(runtime)
        topics = []
        for topic in list(runtime.feeds.topics):
            unread = await runtime.feeds.library.async_unread(topic.scope, self._user.id)
            names = {"subentry_id": topic.id, "device_id": topic.device_id, "name": topic.name}
            topics.append(names | {"unread": sum(unread.values())})
        return Shown(totals | {"topics": topics}, rows)

    @override
    async def _async_start_over(self) -> None:
        labels = defaultdict[str, dict[str, str]](dict)
        for label in list(lr.async_get(self._hass).async_list_labels()):
            for device_id in (
                target_devices(self._hass, {"label_id": label.label_id}).included or ()
            ):
                labels[device_id][label.label_id] = label.name
            await asyncio.sleep(0)
        self._labels = labels

    @override
    async def _async_prepare(self, feeds: Feeds, batch: tuple[Feed, ...], /) -> None:
        self._unread = await feeds.library.async_unread(batch, self._user.id)
        today = dt_util.now().date()
        stale = {
            feed.id: feed.summary
            for feed in batch
            if not (pace := self._paces.get(feed.id))
            or pace.summary is not feed.summary
            or pace.today != today
        }
        if not stale:
            await asyncio.sleep(0)
            return
        days = (today - timedelta(ago) for ago in reversed(range(ACTIVITY_DAYS)))
        midnights = [dt_util.start_of_local_day(day).timestamp() for day in days]
        found = await feeds.database.async_read(overview, list(stale), midnights, USUAL_OF_ITEMS)
        for feed_id, (counts, latest) in found.items():
            self._paces[feed_id] = _Pace(stale[feed_id], today, counts, latest)

    @override
    def _row(self, feeds: Feeds, feed: Feed, /) -> Payload:
        pace, held_until = self._paces[feed.id], feeds.schedule.held_until(feed.id)
        state = _state(feeds, feed, pace)
        return super()._row(feeds, feed) | {
            "subentry_id": feed.id,
            # A path or a query may hold a key.
            "url": feed.settings.url if self._user.is_admin else origin_of(feed.settings.url),
            "labels": self._labels.get(feed.device_id, {}),
            "unread": self._unread[feed.id],
            "saved": feed.summary.saved,
            "state": state,
            "held_until": iso_time(held_until),
            "fetches_per_day": feed.settings.fetches_per_day,
            "last_item_at": iso_time(pace.latest[0]) if pace.latest else None,
            "usual_gap": usual_gap(pace.latest) if state == "silent" else None,
            "days": pace.days,
        }


def _state(feeds: Feeds, feed: Feed, pace: _Pace) -> str:
    """The first that applies. That a feed of alerts is empty or silent is good news."""
    states = {
        "paused": feed.paused,
        "held": feeds.schedule.held_until(feed.id) is not None,
        "failing": feed.problem is not None,
        # Its device is disabled, or polling is off in the integration's system options.
        "off": not feeds.schedule.scheduler.plans[feed.id].active and feed.id not in feeds.trials,
        "new": feed.state.last_poll_at is None,
        "empty": not feed.settings.alerts and not feed.summary.headlines,
        "silent": not feed.settings.alerts and is_silent(pace.latest, now()),
    }
    return next((name for name, applies in states.items() if applies), "fine")
