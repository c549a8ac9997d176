"""One feed while Home Assistant runs: what it knows, its file, and who listens to it."""

from collections.abc import Awaitable, Callable, Iterable

from homeassistant.config_entries import ConfigSubentry
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect, async_dispatcher_send
from homeassistant.util.signal_type import SignalType

from .const import DOMAIN
from .core.decide import Decision, Record
from .core.due import period_seconds
from .core.state import PollState, Problem, has_failed_for_a_day
from .feed_settings import settings_of
from .issues import Issue, clear_issue, raise_issue, raise_overflow
from .messages import describe
from .source.address import host_of
from .store import File
from .store_formats import StoredFeed, read_feed

# Marks that are set one after the other share a write.
READ_MARK_SECONDS = 5

SIGNAL_CHANGED: SignalType[()] = SignalType(f"{DOMAIN}_changed")
"""Something that a dashboard shows has changed, in any feed."""

_UNREADABLE = Problem("storage_unreadable")


def file_name(feed_id: str) -> str:
    """The name of a feed's storage file."""
    return f"feed.{feed_id}"


class Feed:
    """A subentry's feed. `save_inboxes` runs before each write of its file."""

    def __init__(
        self,
        hass: HomeAssistant,
        subentry: ConfigSubentry,
        device_id: str,
        save_inboxes: Callable[[], Awaitable[bool]],
    ) -> None:
        self.id = subentry.subentry_id
        self.device_id = device_id
        self.record = Record()
        self.state = PollState()
        self.unread: set[str] = set()
        self.paused = False
        self.next_attempt_at: float | None = None
        self.file = File(hass, file_name(self.id), self._content, save_inboxes)
        self._hass = hass
        self._signal: SignalType[()] = SignalType(f"{DOMAIN}_changed_{self.id}")
        self.configure(subentry)

    @property
    def name(self) -> str:
        """The name that the user sees."""
        return self.settings.name

    @property
    def problem(self) -> Problem | None:
        """Why the feed is not working."""
        return _UNREADABLE if self.file.unreadable else self.state.problem

    def configure(self, subentry: ConfigSubentry) -> None:
        """Take the subentry's settings. It changes in place, so `data` is kept to compare with."""
        self.data = subentry.data
        self.settings = settings_of(subentry.data, subentry.title)
        self.host = host_of(self.settings.url)
        self.period = period_seconds(self.settings.fetches_per_day)

    async def async_load(self, scheduled: PollState | None) -> None:
        """Read the feed's file. `scheduled` is what the schedule file says of it."""
        self.state = scheduled or PollState()
        if stored := await self.file.async_load(read_feed):
            self.record, self.unread, self.paused = stored.record, set(stored.unread), stored.paused
            self.state = max(self.state, stored.state, key=lambda state: state.polls)
        elif self.state.last_poll_at is not None and not self.file.unreadable:
            raise_issue(self._hass, Issue.FEED_REBUILT, self.id, name=self.name)
        self.update_issues()

    async def async_remove(self) -> None:
        """Delete the file and the repairs."""
        for kind in Issue:
            clear_issue(self._hass, kind, self.id)
        await self.file.async_remove()

    @callback
    def take(self, decision: Decision, state: PollState) -> None:
        """Take the result of a poll."""
        if decision.record is not self.record:
            self.unread.update(item.key for item in decision.announced)
            self.set_record(decision.record)
        self.state = state
        if decision.overflow:
            raise_overflow(
                self._hass, Issue.BACKLOG_OVERFLOW, self.id, self.name, decision.overflow
            )
        self.update_issues()

    @callback
    def set_record(self, record: Record) -> None:
        """Replace the record. Only an item that is kept can be unread."""
        self.record = record
        self.unread &= {kept.item.key for kept in record.latest}
        self.file.save_on_close()

    @callback
    def mark_read(self, keys: Iterable[str] | None) -> None:
        """Mark some items as read, or all."""
        unread = set() if keys is None else self.unread.difference(keys)
        if unread != self.unread:
            self.unread = unread
            self.file.save_in(READ_MARK_SECONDS)
            self.notify()

    @callback
    def update_issues(self) -> None:
        """Make the feed's repairs agree with its state."""
        problem = self.state.problem
        current = None
        if problem and problem.reason in ("unauthorized", "forbidden"):
            current = Issue.FEED_AUTH
        elif self.state.gone:
            current = Issue.FEED_GONE
        elif has_failed_for_a_day(self.state):
            current = Issue.FEED_FAILING
        for kind in (Issue.FEED_AUTH, Issue.FEED_GONE, Issue.FEED_FAILING):
            if kind is current:
                raise_issue(self._hass, kind, self.id, name=self.name, error=describe(problem))
            else:
                clear_issue(self._hass, kind, self.id)
        if not self.record.backlog:
            clear_issue(self._hass, Issue.BACKLOG_OVERFLOW, self.id)

    @callback
    def listen(self, listener: Callable[[], None]) -> CALLBACK_TYPE:
        """Call `listener` when this feed changes, and not for the thousand others."""
        return async_dispatcher_connect(self._hass, self._signal, listener)

    @callback
    def notify(self) -> None:
        """Tell the feed's entities and the dashboards."""
        async_dispatcher_send(self._hass, self._signal)
        async_dispatcher_send(self._hass, SIGNAL_CHANGED)

    def _content(self) -> StoredFeed:
        return StoredFeed(
            record=self.record,
            state=self.state,
            unread=tuple(sorted(self.unread)),
            paused=self.paused,
        )
