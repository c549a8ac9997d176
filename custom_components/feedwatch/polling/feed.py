"""A feed as polls and the library know it."""

import asyncio
from collections.abc import Callable, Iterable

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect, async_dispatcher_send

from ..const import SIGNAL_FEED, SIGNAL_LIBRARY
from ..core.items.record import FeedRecord
from ..core.news import Origin
from ..core.schedule.state import PollState, Problem
from ..core.settings import Settings
from ..storage.feeds import FeedSummary
from .schedule import Schedule


class PolledFeed:
    """A feed's settings, how its polls have gone, and what its entities show of its items."""

    settings: Settings
    added_at: float | None
    """When it was added with no request, as by an import."""
    detects_alerts: bool
    """Whether `alerts` is off only because the feed has not shown that it holds any."""

    def __init__(
        self, hass: HomeAssistant, schedule: Schedule, feed_id: str, device_id: str
    ) -> None:
        self.id = feed_id
        self.device_id = device_id
        self.record = FeedRecord()
        self.is_record_saved = True
        """False while the record has changed too little for a write of its own."""
        self.summary = FeedSummary()
        self.applied_filter = ""
        """What tells the filters by which its stored items are hidden."""
        self.lock = asyncio.Lock()
        """Held from loading its items to committing what was decided about them."""
        self.poll: asyncio.Task[None] | None = None
        """The running poll, up to its commit. Cancelling it loses nothing."""
        self._hass = hass
        self._schedule = schedule

    @property
    def name(self) -> str:
        """The name that the user sees."""
        return self.settings.name

    @property
    def origin(self) -> Origin:
        """The feed as its news names it."""
        return Origin(self.id, self.device_id, self.name, self.settings.url)

    @property
    def state(self) -> PollState:
        """How its polls have gone."""
        return self._schedule.state(self.id)

    @property
    def problem(self) -> Problem | None:
        """Why the feed is not working."""
        return self.state.problem

    @property
    def next_attempt_at(self) -> float | None:
        """When it will be polled. None for never."""
        return self._schedule.forecast.of(self.id)

    @callback
    def cancel_poll(self) -> None:
        """End the running poll, unless it is being committed."""
        if self.poll:
            self.poll.cancel()

    @callback
    def listen(self, listener: Callable[[], None]) -> CALLBACK_TYPE:
        """Call `listener` when this feed changes, and not for the thousand others."""
        return async_dispatcher_connect(self._hass, SIGNAL_FEED.format(self.id), listener)

    @callback
    def notify(self) -> None:
        """Tell the feed's entities and the dashboards."""
        self._schedule.notify(self.id)

    @callback
    def show(self, summary: FeedSummary) -> None:
        """Tell them that its items have changed."""
        self.summary = summary
        self.notify()
        async_dispatcher_send(self._hass, SIGNAL_LIBRARY)


def feed_at[F: PolledFeed](feeds: Iterable[F], url: str | None, but: F | None = None) -> F | None:
    """The feed that announces what is at an address: its own, or else one that it leads to."""
    others = [feed for feed in feeds if feed is not but] if url else []
    return next((feed for feed in others if feed.settings.url == url), None) or next(
        (feed for feed in others if feed.state.led_to == url and not feed.state.duplicate), None
    )


def twin_of(feed: PolledFeed, url: str, feeds: Iterable[PolledFeed]) -> PolledFeed | None:
    """The other feed that an address has led one to. With other credentials, it is no twin."""
    if url == feed.settings.url or (other := feed_at(feeds, url, but=feed)) is None:
        return None
    credentials = other.settings.credentials
    return other if not any(credentials) or credentials == feed.settings.credentials else None
