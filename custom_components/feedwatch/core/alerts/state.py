"""What is stored of a feed's alerts."""

from dataclasses import dataclass
from enum import StrEnum

from ..items.models import Item
from ..settings import Settings
from .messages import TrackedMessage, says_there_are_none
from .model import EndReason


class AlertMode(StrEnum):
    """Which items of a feed are alerts."""

    OFF = "off"
    DETECTED = "detected"
    """Those of CAP and GDACS."""
    ALL = "all"

    def takes(self, item: Item) -> bool:
        """Whether an item is a message, or stands in for none."""
        if self is AlertMode.DETECTED:
            return item.message is not None or says_there_are_none(item)
        return self is AlertMode.ALL


def mode_of(settings: Settings) -> AlertMode:
    """Which items are alerts under these settings."""
    if not settings.alerts:
        return AlertMode.OFF
    return AlertMode.DETECTED if settings.alerts_detected else AlertMode.ALL


@dataclass(frozen=True, slots=True, kw_only=True)
class Ending:
    """The end of an alert, or of a part of it."""

    item: Item
    """The alert as it last was."""
    reason: EndReason
    rest: Item | None = None
    """What goes on."""
    is_told: bool = False
    """Whether only the triggers that wait for a good poll have yet to hear of it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class TrackedAlert:
    """An alert, for as long as one of its messages is remembered."""

    messages: tuple[TrackedMessage, ...] = ()
    has_ended: bool = False
    """Whether its end was told. One that has fallen below the feed's filters may still hold."""
    owed: tuple[Ending, ...] = ()

    @property
    def next_end(self) -> int | None:
        """When it, or a part of it, expires."""
        ends = (part.details.ends for tracked in self.messages for part in tracked.in_force)
        return min(filter(None, ends), default=None)
