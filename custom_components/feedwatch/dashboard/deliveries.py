"""The view of the outbox."""

from collections.abc import Iterator

from homeassistant.core import CALLBACK_TYPE, HomeAssistant
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.util.json import json_loads_object

from ..const import SIGNAL_OUTBOX
from ..core.deliveries import Delivery, Status
from ..notices.times import iso_time
from ..outbox.call import target_of
from ..outbox.outbox import Outbox
from ..polling.payloads import Payload
from ..runtime import Runtime
from .subscription import OnChange, Request, Shown, trouble


class OutboxView:
    """A page of each status: the next that wait, and the latest that have ended."""

    def __init__(self, hass: HomeAssistant, request: Request) -> None:
        self._hass = hass
        self._count: int = request["count"]
        self._skip: dict[str, int] = request["skip"]

    def listen(self, on_change: OnChange) -> Iterator[CALLBACK_TYPE]:
        """The outbox has one signal for all."""
        yield async_dispatcher_connect(self._hass, SIGNAL_OUTBOX, on_change)

    async def async_look(self, runtime: Runtime) -> Shown:
        """The totals count all, listed or not."""
        outbox, counts, rows = runtime.outbox, dict[str, int](), dict[str, Payload]()
        for status in Status:
            found = outbox.with_status(status)
            found.sort(key=outbox.time_of, reverse=status is not Status.WAITING)
            counts[status.value] = len(found)
            page = found[self._skip.get(status, 0) :][: self._count]
            rows |= {delivery.id: delivery_row(outbox, delivery) for delivery in page}
        return Shown({"counts": counts}, rows)


def delivery_row(outbox: Outbox, delivery: Delivery) -> Payload:
    """For administrators only, since it holds the data."""
    return {
        "delivery_id": delivery.id,
        "name": delivery.name,
        "status": delivery.status.value,
        "at": iso_time(outbox.time_of(delivery)),
        "action": delivery.action,
        "target": target_of(delivery),
        "data": json_loads_object(delivery.data),
        **trouble(delivery.problem),
    }
