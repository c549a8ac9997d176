"""What is known of a feed's last document."""

from dataclasses import dataclass

from ..alerts.state import AlertMode, mode_of
from ..settings import Settings


@dataclass(frozen=True, slots=True)
class Validators:
    """What tells that an answer is the same as the last. They stand for the stored items."""

    etag: str | None = None
    last_modified: str | None = None
    body: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class FeedRecord:
    """A feed as its last document showed it."""

    urls: tuple[str, ...] = ()
    """Where the items came from: none before the first poll, and two around a move."""
    validators: Validators = Validators()
    total: int = 0
    title: str = ""
    image: str | None = None
    moved_to: str | None = None
    """The address that the feed names as its new one."""
    reading: str = ""
    """`Settings.reading` when the feed was last read in full."""
    partial_since: float | None = None
    """While every answer has been cut off: the time before which the unseen rest is old."""
    declares_alerts: bool = False
    """Whether a document at this address has shown the feed to be one of alerts."""
    alert_mode: AlertMode = AlertMode.OFF
    """Which of its items are followed as alerts."""
    list_selector: str | None = None
    """By which a page was last read."""
    list_is_empty: bool = False
    """Whether the user has said that a page's list has no rows just now."""

    def is_current(self, settings: Settings) -> bool:
        """Whether an unchanged answer or entry may be skipped, under these settings."""
        return settings.url in self.urls and not self.is_read_anew(settings)

    def had_alerts(self, settings: Settings) -> bool:
        """Whether the feed at the present address is known to be one of alerts."""
        return self.declares_alerts and settings.url in self.urls

    def is_read_anew(self, settings: Settings) -> bool:
        """Whether the same bytes may now give other words, dates or alerts."""
        is_same = (self.reading, self.alert_mode) == (settings.reading, mode_of(settings))
        return not is_same or self.is_new_list(settings)

    def is_new_list(self, settings: Settings) -> bool:
        """Whether a known address is now read by another selector, or no longer by one."""
        return settings.url in self.urls and self.list_selector != settings.list_selector
