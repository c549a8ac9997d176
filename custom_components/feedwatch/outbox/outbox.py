"""Deliveries: actions that are stored to run later, and the worker that runs them.

The outbox belongs to Home Assistant and not to the config entry, so a call outlasts a reload.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime
from math import inf
from typing import NamedTuple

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
from ..core.schedule.state import Problem
from ..core.timetable import Timetable
from ..notices.issues import Issue, clear_issue, raise_issue
from ..notices.messages import RefusedError, describe
from ..notices.times import now
from ..storage import deliveries as stored
from ..storage.database import StorageError, get_database
from .call import Result, async_call, public_reason
from .restore import get_backup_mark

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


class _RunningCall(NamedTuple):
    task: asyncio.Task[None]
    lane: str
    started_at: float


class Outbox:
    """Every change is on disk before it takes effect, or it is undone."""

    def __init__(self, hass: HomeAssistant) -> None:
        self.deliveries: dict[str, Delivery] = {}
        self._by_status: dict[Status, dict[str, Delivery]] = {status: {} for status in Status}
        self._hass = hass
        self._database = get_database(hass)
        self._timetable = Timetable()
        self._last_sent: dict[str, float] = {}
        self._calls: dict[str, _RunningCall] = {}
        self._editing = asyncio.Lock()
        self._cancel_timer: CALLBACK_TYPE | None = None
        self._running = False
        self._last_start = self._last_look = 0.0
        # Before the stop event, since by then Home Assistant has cancelled any running call.
        hass.async_add_shutdown_job(HassJob(self._async_stop))

    def with_status(self, status: Status) -> list[Delivery]:
        """The deliveries that have a status."""
        return list(self._by_status[status].values())

    def count(self, status: Status) -> int:
        """How many deliveries have a status."""
        return len(self._by_status[status])

    def next_due(self) -> Delivery | None:
        """The delivery whose call starts next."""
        return self._timetable.first()

    def time_of(self, delivery: Delivery) -> float:
        """When a delivery will be sent, or when it ended."""
        return self._timetable.due(delivery.id) or delivery.tried_at or delivery.at

    async def async_load(self) -> None:
        """Take what a newly opened database holds. If it replaces a corrupt one, fill it."""
        await self._database.write_or_defer(stored.change, list(self.deliveries.values()))
        deliveries, self._last_sent = await self._database.async_read(stored.load)
        for delivery in sorted(deliveries, key=lambda delivery: delivery.tried_at or 0):
            self._set(delivery.id, delivery)
        if await (mark := get_backup_mark(self._hass)).async_is_restored():
            await self._async_hold_overdue()
            await mark.async_clear()
        self._plan_anew()

    @callback
    def set_running(self, running: bool) -> None:
        """Begin to send, or start no more calls."""
        self._running = running
        self._send_due()

    @callback
    def forget(self) -> None:
        """The database is deleted."""
        self._timetable, self._last_sent = Timetable(), {}
        for delivery_id in list(self.deliveries):
            self._set(delivery_id, None)

    async def async_add(self, delivery: Delivery) -> Delivery:
        """Store a new delivery. If it is there already, from an earlier try, return that."""
        async with self._editing:
            if (known := self.deliveries.get(delivery.id)) is None:
                self._check_room()
                return await self._async_store(delivery, find_time=True)
            if (known.lane, known.data) != (delivery.lane, delivery.data):
                raise RefusedError("delivery_id_taken", delivery_id=delivery.id)
            return known

    @asynccontextmanager
    async def editing(self, delivery_id: str) -> AsyncIterator[Delivery]:
        """The latest version of a delivery, for one `async_update` or `async_cancel`."""
        delivery_id = delivery_id.strip()
        async with self._editing:
            if (delivery := self.deliveries.get(delivery_id)) is None:
                raise RefusedError("unknown_delivery", delivery_id=delivery_id)
            if delivery_id in self._calls:
                raise RefusedError("delivery_being_sent")
            if delivery.status is Status.SENT:
                raise RefusedError("delivery_already_sent")
            yield delivery

    async def async_update(self, new: Delivery) -> Delivery:
        """Store a new version of a delivery."""
        old = self.deliveries[new.id]
        if new.status is not old.status:
            self._check_room()
        is_moved = (new.at, new.spacing, new.lane) != (old.at, old.spacing, old.lane)
        return await self._async_store(new, find_time=is_moved)

    async def async_cancel(self, delivery: Delivery) -> None:
        """Delete a delivery."""
        await self._async_change(delivery.id, None)

    def _check_room(self) -> None:
        if self.count(Status.WAITING) >= rules.MAX_WAITING:
            raise RefusedError("too_many_deliveries", limit=rules.MAX_WAITING)

    async def _async_store(self, delivery: Delivery, *, find_time: bool) -> Delivery:
        if find_time and delivery.spacing:
            self._timetable.remove(delivery.id, now())
            delivery = replace(delivery, at=self._timetable.free_time(delivery))
        await self._async_change(delivery.id, delivery)
        return delivery

    async def _async_change(self, delivery_id: str, new: Delivery | None) -> None:
        """While the change is written, the delivery is out of the timetable and is not sent."""
        old = self.deliveries.get(delivery_id)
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
            self._plan(delivery_id)

    async def _async_hold_overdue(self) -> None:
        waiting = self.with_status(Status.WAITING)
        held = [rules.restored(delivery, now()) for delivery in waiting if delivery.at <= now()]
        for delivery in held:
            self._set(delivery.id, delivery)
        await self._database.write_or_defer(stored.change, held)

    def _set(self, delivery_id: str, new: Delivery | None) -> None:
        self._timetable.remove(delivery_id, now())
        if old := self.deliveries.pop(delivery_id, None):
            del self._by_status[old.status][delivery_id]
        if new:
            self.deliveries[delivery_id] = self._by_status[new.status][delivery_id] = new

    def _plan(self, delivery_id: str) -> None:
        """Put a delivery that was changed back into the timetable, if it waits."""
        self._timetable.remove(delivery_id, now())
        delivery = self._by_status[Status.WAITING].get(delivery_id)
        if delivery and delivery_id not in self._calls:
            self._timetable.add(delivery, now())
        self._send_due()
        self._report()

    def _plan_anew(self) -> None:
        self._timetable, self._last_start = Timetable(), 0
        for lane in self._last_sent:
            self._space_lane(lane)
        for delivery in self.with_status(Status.WAITING):
            if delivery.id not in self._calls:
                self._timetable.add(delivery, now())
        self._send_due()
        self._report()

    def _space_lane(self, lane: str) -> None:
        """Spacing counts from the last call that worked, or from one that is running."""
        starts = [call.started_at for call in self._calls.values() if call.lane == lane]
        self._timetable.set_last_sent(lane, max([*starts, self._last_sent.get(lane, -inf)]), now())

    @callback
    def _send_due(self, _fired_at: datetime | None = None) -> None:
        """Start the first delivery if its time has come, and set the timer."""
        if self._cancel_timer:
            self._cancel_timer()
            self._cancel_timer = None
        if not self._running or (delivery := self._timetable.first()) is None:
            return
        look = now()
        last_look, self._last_look = self._last_look, look
        if look < last_look:
            self._plan_anew()
            return
        at = max(self.time_of(delivery), self._last_start + START_GAP_SECONDS)
        if at > look:
            job = HassJob(self._send_due, cancel_on_shutdown=True)
            self._cancel_timer = async_call_later(self._hass, min(at - look, LOOK_SECONDS), job)
            return
        task = self._hass.async_create_background_task(
            self._async_send(delivery), f"{DOMAIN} delivery", eager_start=False
        )
        self._calls[delivery.id], self._last_start = _RunningCall(task, delivery.lane, look), look
        self._timetable.remove(delivery.id, look)
        self._space_lane(delivery.lane)
        self._send_due()

    async def _async_send(self, delivery: Delivery) -> None:
        try:
            result = await async_call(self._hass, delivery)
        except asyncio.CancelledError:
            # Either a stop has ended the call, or the action was itself cancelled.
            stopped = self._calls[delivery.id].task.cancelling() > 0
            reason = "action_stopped" if stopped else "action_cancelled"
            result = Result(problem=Problem(reason), final=stopped)
        del self._calls[delivery.id]
        if delivery.id in self.deliveries:
            await self._async_record(delivery, result)

    async def _async_record(self, delivery: Delivery, result: Result) -> None:
        last_sent = {delivery.lane: now()} if result.sent else {}
        self._last_sent |= last_sent
        self._space_lane(delivery.lane)
        if result.sent or result.problem is None:
            new = rules.sent(delivery, now(), result.problem)
        else:
            new = rules.failed(delivery, now(), result.problem, final=result.final)
        self._set(new.id, new)
        has_ended = new.status is not Status.WAITING
        surplus = rules.surplus(self.with_status(new.status), new.status) if has_ended else []
        for delivery_id in surplus:
            self._set(delivery_id, None)
        written = self._database.write_soon(stored.change, [new], surplus, last_sent)
        self._plan(new.id)
        if has_ended or new.problem != delivery.problem:
            self._announce(new)
        await asyncio.shield(written)

    async def _async_stop(self) -> None:
        """Let running calls end. One that does not may have had its effect, and is not repeated."""
        self.set_running(False)
        if calls := [call.task for call in self._calls.values()]:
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
        if failed := self._by_status[Status.FAILED]:
            last = next(reversed(failed.values()))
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
