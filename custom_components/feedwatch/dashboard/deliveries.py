"""The view of the outbox."""

from collections.abc import Iterator

from homeassistant.core import CALLBACK_TYPE, HomeAssistant
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers.dispatcher import async_dispatcher_connect

from ..const import SIGNAL_OUTBOX
from ..core.deliveries import Delivery, Status
from ..notices.times import iso_time
from ..outbox.call import shown_data, target_of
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
            rows |= {delivery.id: _row(self._hass, outbox, delivery) for delivery in page}
        return Shown({"counts": counts}, rows)


def _row(hass: HomeAssistant, outbox: Outbox, delivery: Delivery) -> Payload:
    """For administrators only, since it holds the data."""
    return {
        "delivery_id": delivery.id,
        "name": delivery.name,
        "status": delivery.status.value,
        "at": iso_time(outbox.time_of(delivery)),
        "action": delivery.action,
        "target": target_of(delivery),
        "data": shown_data(delivery),
        "destination": _destination(hass, delivery),
        "handed_over": delivery.is_handed_over,
        "reminder": bool(delivery.reminder),
        **trouble(delivery.problem),
    }


def _destination(hass: HomeAssistant, delivery: Delivery) -> str:
    """The names of its entities, devices and areas, or else its action in words."""
    target = dict(delivery.target)
    states = map(hass.states.get, target.get("entity_id", ()))
    devices = map(dr.async_get(hass).async_get, target.get("device_id", ()))
    areas = map(ar.async_get(hass).async_get_area, target.get("area_id", ()))
    names = [
        *(state.name for state in states if state),
        *(device.name_by_user or device.name for device in devices if device),
        *(area.name for area in areas if area),
    ]
    action = delivery.action.removeprefix("notify.").replace(".", ": ").replace("_", " ")
    return ", ".join(filter(None, names)) or action.capitalize()
