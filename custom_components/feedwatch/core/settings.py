"""What the user chose for a feed."""

from dataclasses import dataclass, field
from enum import StrEnum

from .items.filters import Filter
from .schedule.quiet import QuietHours

MAX_FEEDS = 1000
READER = 3
"""Goes up with a release that reads some items differently, so that this counts as no edit."""


class IdentifyBy(StrEnum):
    """What makes two items the same one."""

    AUTO = "auto"
    GUID = "guid"
    LINK = "link"
    TITLE = "title"
    CONTENT = "content"


class Existing(StrEnum):
    """Which of the items that a feed already has are announced when it is added."""

    NEWEST = "newest"
    NONE = "none"
    ALL = "all"


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """One feed's settings, checked and with their defaults."""

    url: str = field(repr=False)
    name: str = ""
    fetches_per_day: int = 24
    max_items: int = 100
    filter: Filter = field(default_factory=Filter)
    max_age_hours: float | None = None
    quiet: QuietHours | None = None
    ignore_quiet_hours: bool = False
    identify_by: IdentifyBy = IdentifyBy.AUTO
    alerts: bool = False
    alerts_detected: bool = False
    """Whether `alerts` is on because of what the feed holds, and not by the user's choice."""
    full_text: bool = False
    list_selector: str | None = None
    time_zone: str | None = None
    encoding: str | None = None
    username: str | None = field(default=None, repr=False)
    password: str | None = field(default=None, repr=False)
    headers: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    user_agent: str | None = None
    verify_ssl: bool = True
    conditional_requests: bool = True

    @property
    def credentials(self) -> tuple[object, ...]:
        """What requests carry that only this feed's server may see."""
        return self.username, self.password, self.headers

    @property
    def access(self) -> tuple[object, ...]:
        """All that decides what the server answers."""
        return self.url, *self.credentials, self.user_agent, self.verify_ssl

    @property
    def reading(self) -> str:
        """All that decides which words and dates are read from the same bytes."""
        return f"{READER} {self.encoding} {self.time_zone}"

    def quiet_hours(self, default: QuietHours | None) -> QuietHours | None:
        """The quiet hours that apply, given those for all feeds. Alerts wait only for their own."""
        return None if self.ignore_quiet_hours else self.quiet or (None if self.alerts else default)
