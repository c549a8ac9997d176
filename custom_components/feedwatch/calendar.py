"""The outbox as a calendar.

Every user can use a calendar, so it starts disabled, is read-only and shows no delivery's data.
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

OUTBOX = CalendarEntityDescription(key="outbox", entity_registry_enabled_default=False)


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
        first = self._runtime.outbox.next_due()
        return self._event(first) if first else None

    @override
    async def async_get_events(
        self, hass: HomeAssistant, start_date: datetime, end_date: datetime
    ) -> list[CalendarEvent]:
        outbox = self._runtime.outbox
        after, before = (start_date - LENGTH).timestamp(), end_date.timestamp()
        return [
            self._event(delivery)
            for delivery in sorted(outbox.deliveries.values(), key=outbox.time_of)
            if after < outbox.time_of(delivery) < before
        ]

    def _event(self, delivery: Delivery) -> CalendarEvent:
        start = dt_util.utc_from_timestamp(int(self._runtime.outbox.time_of(delivery)))
        reason = public_reason(delivery)
        status = "retrying" if reason and delivery.status is Status.WAITING else delivery.status
        if delivery.is_handed_over:
            status = "handed_over"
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
