"""Deliveries: actions that are stored to run later, and the worker that runs them.

The outbox belongs to Home Assistant and not to the config entry, so a call outlasts a reload.
"""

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
from homeassistant.helpers.singleton import singleton

from ..const import (
    DOMAIN,
    EVENT_DELIVERY_FAILED,
    EVENT_DELIVERY_RETRYING,
    EVENT_DELIVERY_SENT,
    LOGGER,
    SIGNAL_OUTBOX,
)
from ..core import deliveries as rules
from ..core.deliveries import Delivery, Status
from ..core.schedule.queue import SoftQueue
from ..core.schedule.state import Problem
from ..notices.issues import Issue, clear_issue, raise_issue
from ..notices.messages import RefusedError, describe
from ..notices.times import now
from ..storage import deliveries as stored
from ..storage.database import StorageError, get_database
from .call import Result, async_call, public_reason

START_GAP_SECONDS = 1
# Timers do not follow the wall clock, so it is read again this often.
LOOK_SECONDS = 30
# Home Assistant gives the jobs of a shutdown 20 seconds.
STOP_SECONDS = 15

_EVENTS = {
    Status.SENT: EVENT_DELIVERY_SENT,
    Status.WAITING: EVENT_DELIVERY_RETRYING,
    Status.FAILED: EVENT_DELIVERY_FAILED,
}


class Outbox:
    """Every change is on disk before it takes effect, or it is undone."""

    def __init__(self, hass: HomeAssistant) -> None:
        self.deliveries: dict[str, Delivery] = {}
        self.due: dict[str, float] = {}
        """When each waiting delivery is sent, with retries and spacing."""
        self._hass = hass
        self._database = get_database(hass)
        self._queue = SoftQueue()
        self._last_sent: dict[str, float] = {}
        self._sending: dict[str, tuple[float, asyncio.Task[None]]] = {}
        self._saving: set[str] = set()
        self._editing = asyncio.Lock()
        self._cancel_timer: CALLBACK_TYPE | None = None
        self._running = False
        self._last_start = self._last_look = 0.0
        # Before the stop event, since by then Home Assistant has cancelled any running call.
        hass.async_add_shutdown_job(HassJob(self._async_stop))

    def with_status(self, status: Status) -> list[Delivery]:
        """The deliveries that stand so."""
        return [one for one in self.deliveries.values() if one.status is status]

    def time_of(self, delivery: Delivery) -> float:
        """When a delivery will be sent, or when it ended."""
        return self.due.get(delivery.id) or delivery.tried_at or delivery.at

    async def async_load(self) -> None:
        """Take what a newly opened database holds. If it replaces a corrupt one, fill it."""
        await self._database.write_or_defer(stored.change, list(self.deliveries.values()))
        deliveries, self._last_sent = await self._database.async_read(stored.load)
        self.deliveries = {one.id: one for one in deliveries}
        self._plan(deliveries)

    @callback
    def set_running(self, running: bool) -> None:
        """Begin to send, or start no more calls."""
        self._running = running
        self._send_due()

    @callback
    def forget(self) -> None:
        """The database is deleted."""
        for delivery_id in list(self.deliveries):
            self._set(delivery_id, None)
        self._last_sent = {}

    async def async_add(self, delivery: Delivery) -> Delivery:
        """Store a new delivery, and return it with the time that its spacing gives."""
        self._check_room()
        delivery = self._spaced(delivery)
        await self._async_store(delivery.id, delivery)
        return delivery

    @asynccontextmanager
    async def editing(self, delivery_id: str) -> AsyncIterator[Delivery]:
        """The latest version of a delivery, for one `async_update` or `async_cancel`."""
        delivery_id = delivery_id.strip()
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
            others.append(min(last, now()))
        return replace(delivery, at=rules.spaced(delivery.at, delivery.spacing, others))

    def _lane(self, of: Delivery) -> list[Delivery]:
        waiting = self.with_status(Status.WAITING)
        return [one for one in waiting if (one.action, one.target) == (of.action, of.target)]

    async def _async_store(self, delivery_id: str, new: Delivery | None) -> None:
        old = self.deliveries.get(delivery_id)
        self._saving.add(delivery_id)
        self._set(delivery_id, new)
        try:
            changed, deleted = ([new], []) if new else ([], [delivery_id])
            await self._database.write_or_fail(stored.change, changed, deleted)
        except StorageError as error:
            self._set(delivery_id, old)
            raise HomeAssistantError(
                translation_domain=DOMAIN,
                translation_key="delivery_not_saved",
                translation_placeholders={"error": error.cause},
            ) from None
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
            due |= rules.plan_lane([o for o in lane if o.id not in self._sending], last, now())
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
        look = now()
        last_look, self._last_look = self._last_look, look
        if look < last_look:
            self._last_start = 0
            self._plan(self.deliveries.values())
            return
        at = max(head.time, self.due[head.id], self._last_start + START_GAP_SECONDS)
        if at > look:
            job = HassJob(self._send_due, cancel_on_shutdown=True)
            self._cancel_timer = async_call_later(self._hass, min(at - look, LOOK_SECONDS), job)
            return
        delivery = self.deliveries[head.id]
        self._queue.unschedule(head.id)
        self._last_start = look
        task = self._hass.async_create_background_task(
            self._async_send(delivery), f"{DOMAIN} delivery", eager_start=False
        )
        self._sending[head.id] = (look, task)
        self._plan((delivery,))

    async def _async_send(self, delivery: Delivery) -> None:
        try:
            result = await async_call(self._hass, delivery)
        except asyncio.CancelledError:
            # Either a stop has ended the call, or the action was itself cancelled.
            stopped = self._sending[delivery.id][1].cancelling() > 0
            reason = "action_stopped" if stopped else "action_cancelled"
            result = Result(problem=Problem(reason), final=stopped)
        del self._sending[delivery.id]
        if delivery.id in self.deliveries:
            await self._async_take(delivery, result)

    async def _async_take(self, delivery: Delivery, result: Result) -> None:
        last_sent = {delivery.lane: now()} if result.sent else {}
        self._last_sent |= last_sent
        if result.sent or result.problem is None:
            new = rules.sent(delivery, now(), result.problem)
        else:
            new = rules.failed(delivery, now(), result.problem, final=result.final)
        self._set(new.id, new)
        surplus = rules.surplus(self.deliveries.values())
        for delivery_id in surplus:
            self._set(delivery_id, None)
        written = self._database.write_soon(stored.change, [new], surplus, last_sent)
        self._plan((delivery,))
        if new.status is not Status.WAITING or new.problem != delivery.problem:
            self._announce(new)
        await asyncio.shield(written)

    async def _async_stop(self) -> None:
        """Let running calls end. One that does not may have had its effect, and is not repeated."""
        self.set_running(False)
        if calls := [task for _, task in self._sending.values()]:
            _, unfinished = await asyncio.wait(calls, timeout=STOP_SECONDS)
            for task in unfinished:
                task.cancel()
            await asyncio.wait(calls, timeout=1)

    def _announce(self, delivery: Delivery) -> None:
        if delivery.problem:
            # The action's own words may quote the data, so they stay out of the log.
            reason = delivery.problem.reason
            LOGGER.warning("Delivery %s is %s: %s", delivery.id, delivery.status, reason)
        is_retried = delivery.status is Status.WAITING
        self._hass.bus.async_fire(
            _EVENTS[delivery.status],
            {
                "delivery_id": delivery.id,
                "name": delivery.name,
                "action": delivery.action,
                "error": public_reason(delivery) if is_retried else describe(delivery.problem),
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


@singleton(f"{DOMAIN}_outbox")
def get_outbox(hass: HomeAssistant) -> Outbox:
    """The outbox."""
    return Outbox(hass)
