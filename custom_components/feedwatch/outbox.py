"""Deliveries: actions that are stored to run later, and the worker that runs them."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime
from math import floor

from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.event import async_call_later
from homeassistant.util import dt as dt_util
from homeassistant.util.signal_type import SignalType

from .const import DOMAIN, EVENT_DELIVERY_FAILED, EVENT_DELIVERY_SENT, LOGGER
from .core import deliveries as rules
from .core.deliveries import Delivery, Status
from .core.queue import SoftQueue
from .delivery_call import async_call
from .issues import Issue, clear_issue, raise_issue
from .messages import RefusedError, describe
from .store import File
from .store_formats import StoredOutbox, read_outbox

FILE = "outbox"
START_GAP_SECONDS = 1
# Timers do not follow the wall clock, so it is read again this often.
LOOK_SECONDS = 30
# Home Assistant gives the jobs of a shutdown 20 seconds.
STOP_SECONDS = 15

SIGNAL_OUTBOX: SignalType[()] = SignalType(f"{DOMAIN}_outbox")


def _now() -> float:
    return dt_util.utcnow().timestamp()


class Outbox:
    """Every change is on disk before it takes effect, or it is undone."""

    def __init__(self, hass: HomeAssistant) -> None:
        self.deliveries: dict[str, Delivery] = {}
        self.due: dict[str, float] = {}
        """When each waiting delivery is sent, with retries and spacing."""
        self._hass = hass
        self._file = File(hass, FILE, self._content)
        self._queue = SoftQueue()
        self._last_sent: dict[str, float] = {}
        self._sending: dict[str, tuple[float, asyncio.Task[None]]] = {}
        self._saving: set[str] = set()
        self._editing = asyncio.Lock()
        self._cancel_timer: CALLBACK_TYPE | None = None
        self._running = False
        self._last_start = self._last_look = 0.0

    def with_status(self, status: Status) -> list[Delivery]:
        """The deliveries that stand so."""
        return [one for one in self.deliveries.values() if one.status is status]

    def time_of(self, delivery: Delivery) -> float:
        """When a delivery will be sent, or when it ended."""
        return self.due.get(delivery.id) or delivery.tried_at or delivery.at

    async def async_load(self) -> None:
        """Read the file."""
        if stored := await self._file.async_load(read_outbox):
            self.deliveries = {one.id: one for one in stored.deliveries}
            self._last_sent = dict(stored.last_sent)
        self._plan(self.deliveries.values())

    @callback
    def start(self) -> None:
        """Begin to send."""
        self._running = True
        self._send_due()

    async def async_stop(self) -> None:
        """Let running calls end, since one that is cut short may be sent twice."""
        self._running = False
        self._send_due()
        if calls := [task for _, task in self._sending.values()]:
            _, unfinished = await asyncio.wait(calls, timeout=STOP_SECONDS)
            for task in unfinished:
                task.cancel()
        await self._file.async_flush()

    async def async_close(self) -> None:
        """Stop for good."""
        await self.async_stop()
        await self._file.async_close()

    async def async_add(self, delivery: Delivery) -> Delivery:
        """Store a new delivery, and return it with the time that its spacing gives."""
        self._check_room()
        delivery = self._spaced(delivery)
        await self._async_store(delivery.id, delivery)
        return delivery

    @asynccontextmanager
    async def editing(self, delivery_id: str) -> AsyncIterator[Delivery]:
        """The latest version of a delivery, for one `async_update` or `async_cancel`."""
        async with self._editing:
            if (delivery := self.deliveries.get(delivery_id)) is None:
                raise RefusedError("unknown_delivery", delivery_id=delivery_id)
            if delivery_id in self._sending:
                raise RefusedError("delivery_being_sent")
            if delivery.status is Status.SENT:
                raise RefusedError("delivery_already_sent")
            yield delivery

    async def async_update(self, delivery: Delivery) -> Delivery:
        """Store a new version of a delivery."""
        old = self.deliveries[delivery.id]
        if delivery.status is not old.status:
            self._check_room()
        if (delivery.at, delivery.spacing, delivery.lane) != (old.at, old.spacing, old.lane):
            delivery = self._spaced(delivery)
        await self._async_store(delivery.id, delivery)
        return delivery

    async def async_cancel(self, delivery: Delivery) -> None:
        """Delete a delivery."""
        await self._async_store(delivery.id, None)

    def _check_room(self) -> None:
        if len(self.with_status(Status.WAITING)) >= rules.MAX_WAITING:
            raise RefusedError("too_many_deliveries", limit=rules.MAX_WAITING)

    def _spaced(self, delivery: Delivery) -> Delivery:
        if not delivery.spacing:
            return delivery
        others = [self.time_of(one) for one in self._lane(delivery) if one.id != delivery.id]
        if (last := self._last_sent.get(delivery.lane)) is not None:
            others.append(min(last, _now()))
        return replace(delivery, at=rules.spaced(delivery.at, delivery.spacing, others))

    def _lane(self, of: Delivery) -> list[Delivery]:
        waiting = self.with_status(Status.WAITING)
        return [one for one in waiting if (one.action, one.target) == (of.action, of.target)]

    async def _async_store(self, delivery_id: str, new: Delivery | None) -> None:
        old = self.deliveries.get(delivery_id)
        self._saving.add(delivery_id)
        self._set(delivery_id, new)
        try:
            if not await self._file.async_save():
                self._set(delivery_id, old)
                raise HomeAssistantError(
                    translation_domain=DOMAIN, translation_key="delivery_not_saved"
                )
        finally:
            self._saving.remove(delivery_id)
            self._plan(one for one in (old, new) if one)

    def _set(self, delivery_id: str, delivery: Delivery | None) -> None:
        self._queue.unschedule(delivery_id)
        self.due.pop(delivery_id, None)
        if delivery:
            self.deliveries[delivery_id] = delivery
        else:
            self.deliveries.pop(delivery_id, None)

    def _plan(self, changed: Iterable[Delivery]) -> None:
        """Give the deliveries in the lanes of these their slots."""
        lanes: dict[object, list[Delivery]] = {(one.action, one.target): [] for one in changed}
        for one in self.with_status(Status.WAITING):
            if one.id not in self._saving and (key := (one.action, one.target)) in lanes:
                lanes[key].append(one)
        due: dict[str, float] = {}
        for lane in filter(None, lanes.values()):
            starts = [self._sending[one.id][0] for one in lane if one.id in self._sending]
            last = max([*starts, self._last_sent.get(lane[0].lane, 0)]) or None
            due |= rules.plan_lane([o for o in lane if o.id not in self._sending], last, _now())
        moved = [
            one for one, at in due.items() if at != self.due.get(one) or one not in self._queue
        ]
        for delivery_id in moved:
            self._queue.unschedule(delivery_id)
        for delivery_id in sorted(moved, key=due.__getitem__):
            self._queue.schedule(floor(due[delivery_id]), delivery_id)
        self.due |= due
        self._send_due()
        self._report()

    @callback
    def _send_due(self, _fired_at: datetime | None = None) -> None:
        """Start the head if its time has come, and set the timer."""
        if self._cancel_timer:
            self._cancel_timer()
            self._cancel_timer = None
        if not self._running or (head := self._queue.first()) is None:
            return
        now = _now()
        last_look, self._last_look = self._last_look, now
        if now < last_look:
            self._last_start = 0
            self._plan(self.deliveries.values())
            return
        at = max(head.time, self.due[head.id], self._last_start + START_GAP_SECONDS)
        if at > now:
            job = HassJob(self._send_due, cancel_on_shutdown=True)
            self._cancel_timer = async_call_later(self._hass, min(at - now, LOOK_SECONDS), job)
            return
        delivery = self.deliveries[head.id]
        self._queue.unschedule(head.id)
        self._last_start = now
        task = self._hass.async_create_background_task(
            self._async_send(delivery), f"{DOMAIN} delivery", eager_start=False
        )
        self._sending[head.id] = (now, task)
        self._plan((delivery,))

    async def _async_send(self, delivery: Delivery) -> None:
        try:
            failure = await async_call(self._hass, delivery)
        finally:
            del self._sending[delivery.id]
        if failure:
            result = rules.failed(delivery, _now(), failure.problem, final=failure.final)
        else:
            result = rules.sent(delivery, _now())
            self._last_sent[delivery.lane] = _now()
        self._set(delivery.id, result)
        for delivery_id in rules.surplus(self.deliveries.values()):
            self._set(delivery_id, None)
        self._plan((delivery,))
        self._announce(result)
        await self._file.async_save()

    def _announce(self, delivery: Delivery) -> None:
        if delivery.problem and (delivery.attempts == 1 or delivery.status is Status.FAILED):
            # The action's own words may quote the data, so they stay out of the log.
            reason = delivery.problem.reason
            LOGGER.warning("Delivery %s is %s: %s", delivery.id, delivery.status, reason)
        if delivery.status is not Status.WAITING:
            self._hass.bus.async_fire(
                EVENT_DELIVERY_FAILED if delivery.problem else EVENT_DELIVERY_SENT,
                {
                    "delivery_id": delivery.id,
                    "name": delivery.name,
                    "action": delivery.action,
                    "error": describe(delivery.problem),
                },
            )

    def _report(self) -> None:
        if failed := self.with_status(Status.FAILED):
            last = max(failed, key=self.time_of)
            raise_issue(
                self._hass,
                Issue.DELIVERY_FAILED,
                count=len(failed),
                name=last.name,
                error=describe(last.problem),
            )
        else:
            clear_issue(self._hass, Issue.DELIVERY_FAILED)
        async_dispatcher_send(self._hass, SIGNAL_OUTBOX)

    def _content(self) -> StoredOutbox:
        oldest = _now() - rules.MAX_SPACING_DAYS * 86400
        self._last_sent = {lane: at for lane, at in self._last_sent.items() if at > oldest}
        deliveries = tuple(self.deliveries.values())
        return StoredOutbox(deliveries=deliveries, last_sent=dict(self._last_sent))
