"""The outbox as a calendar.

It is read-only and shows no delivery's data, because every user can use a calendar.
"""

from datetime import datetime, timedelta
from typing import override

from homeassistant.components.calendar import (
    CalendarEntity,
    CalendarEntityDescription,
    CalendarEvent,
)
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.util import dt as dt_util

from .core.deliveries import Delivery, Status
from .entity import OutboxEntity
from .notices.messages import phrase
from .outbox.call import public_reason
from .runtime import FeedwatchEntry

PARALLEL_UPDATES = 0
LENGTH = timedelta(minutes=1)

OUTBOX = CalendarEntityDescription(key="outbox")


async def async_setup_entry(
    hass: HomeAssistant, entry: FeedwatchEntry, add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the calendar."""
    add_entities([OutboxCalendar(entry, OUTBOX)])


class OutboxCalendar(OutboxEntity, CalendarEntity):
    """Each delivery by name, at the time when it is sent."""

    @property
    @override
    def event(self) -> CalendarEvent | None:
        outbox = self._runtime.outbox
        first = min(outbox.with_status(Status.WAITING), key=outbox.time_of, default=None)
        return self._event(first) if first else None

    @override
    async def async_get_events(
        self, hass: HomeAssistant, start_date: datetime, end_date: datetime
    ) -> list[CalendarEvent]:
        outbox = self._runtime.outbox
        after, before = (start_date - LENGTH).timestamp(), end_date.timestamp()
        shown = (one for one in outbox.deliveries.values() if after < outbox.time_of(one) < before)
        return [self._event(one) for one in sorted(shown, key=outbox.time_of)]

    def _event(self, delivery: Delivery) -> CalendarEvent:
        start = dt_util.utc_from_timestamp(int(self._runtime.outbox.time_of(delivery)))
        reason = public_reason(delivery)
        status = "retrying" if reason and delivery.status is Status.WAITING else delivery.status
        lines = (
            phrase("common", f"delivery_{status}", {}),
            reason and f"{reason}.",
            phrase("common", "delivery_id", {"delivery_id": delivery.id}),
        )
        return CalendarEvent(
            start=dt_util.as_local(start),
            end=dt_util.as_local(start + LENGTH),
            summary=delivery.name,
            description=" ".join(filter(None, lines)),
            uid=delivery.id,
        )
