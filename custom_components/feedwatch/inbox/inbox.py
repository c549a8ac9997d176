"""The news that waits for one automation."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from homeassistant.const import STATE_OFF, STATE_ON
from homeassistant.core import (
    CALLBACK_TYPE,
    Context,
    Event,
    EventStateChangedData,
    HomeAssistant,
    callback,
)
from homeassistant.helpers.event import async_track_state_change_event

from ..const import DOMAIN, LOGGER
from ..core.news import TriggerRef, Waiting
from ..notices.issues import Issue, count_loss
from ..storage import news as stored
from ..storage.database import Database, StorageError
from ..worker.pool import Worker
from .owner import Name, has_room
from .turn import Receiver, Run, async_turn

MAX_WAITING = 1000


@dataclass(slots=True)
class Shared:
    """What all inboxes have in common."""

    hass: HomeAssistant
    database: Database
    worker: Worker
    is_open: bool = False
    """Whether Feedwatch is running. Until then, everything waits."""
    runs: list[str] = field(default_factory=list)
    """For each run that is under way, the id of the context that caused it."""


@dataclass(slots=True, eq=False)
class Entry:
    """A row, and the context of its event."""

    waiting: Waiting
    context: Context | None = None


class Inbox:
    """The queue of one automation or template, shared by its triggers."""

    def __init__(self, shared: Shared, name: Name) -> None:
        self.name = name
        self.entity_id: str | None = None
        self.entries: list[Entry] = []
        self.receivers: dict[TriggerRef, Receiver] = {}
        self._shared = shared
        self._hass = shared.hass
        self._parked: dict[TriggerRef, Receiver] = {}
        self._untrack: CALLBACK_TYPE | None = None
        self._run: asyncio.Task[Any] | None = None
        self._working = False

    @property
    def collectors(self) -> dict[TriggerRef, Receiver]:
        """The triggers that news is collected for."""
        return self._parked | self.receivers

    @callback
    def attach(self, receiver: Receiver, entity_id: str | None) -> TriggerRef:
        """Add a trigger. Those from before an edit stop collecting."""
        self._unpark()
        # Triggers that differ only in their `id` or `variables` are told apart by their order.
        alike = (receiver.kind, receiver.settings)
        twins = sum((one.kind, one.settings) == alike for one in self.receivers.values())
        taker = TriggerRef(f"{receiver.settings}.{twins}", len(self.receivers))
        self.receivers[taker] = receiver
        self.entity_id = entity_id
        if entity_id:
            self._untrack = async_track_state_change_event(self._hass, entity_id, self._on_state)
        return taker

    @callback
    def detach(self, taker: TriggerRef) -> None:
        """Take a trigger out. It goes on collecting until it is clear that this is no edit."""
        self._parked[taker] = self.receivers.pop(taker)

    @callback
    def close(self) -> None:
        """Empty the inbox. Triggers that are no longer attached stop collecting."""
        if not self.receivers:
            self._unpark()
        if rows := self.take_oldest(len(self.entries)):
            self._shared.database.write_soon(stored.remove, rows)

    @callback
    def put(self, entries: Iterable[Entry]) -> list[tuple[str, Waiting]]:
        """Add entries. Return the oldest rows if they are given up, for which there is a repair."""
        self.entries += entries
        if not self.collectors:
            return self.take_oldest(len(self.entries))  # It was closed while they were written.
        self.wake()
        if lost := self.take_oldest(len(self.entries) - MAX_WAITING):
            self.count_loss(Issue.INBOX_OVERFLOW, len(lost))
        return lost

    def take_oldest(self, count: int) -> list[tuple[str, Waiting]]:
        """Take entries out, and return their rows."""
        oldest, self.entries = self.entries[: max(count, 0)], self.entries[max(count, 0) :]
        return [(self.name.text, one.waiting) for one in oldest]

    @callback
    def count_loss(self, kind: Issue, count: int) -> None:
        """Tell the user of news that will not run."""
        state = self._hass.states.get(self.entity_id or "")
        name = state.name if state else self.name.label or DOMAIN
        count_loss(self._hass, kind, self.name.label, name, count)

    @callback
    def wake(self) -> None:
        """Hand over what waits, as far as the automation has room."""
        if not self._working and self._next():
            self._working = True
            self._hass.async_create_task(self._async_work(), f"{DOMAIN} inbox", eager_start=False)

    async def _async_work(self) -> None:
        try:
            while entry := self._next():
                await self._async_hand_over(entry)
        except StorageError as error:
            LOGGER.error("The inbox of %s has to wait: %s", self.name.label, error)
        finally:
            self._working = False

    async def _async_hand_over(self, entry: Entry) -> None:
        """A row leaves after its run starts, and before the next: a crash repeats one at most."""
        database, name = self._shared.database, self.name.text
        waiting, receivers = entry.waiting, dict(self.receivers)
        turn = await async_turn(database, self._shared.worker, name, waiting, receivers)
        if self._next() is not entry or self.receivers != receivers:
            return
        entry.waiting = replace(waiting, done=waiting.done + 1)
        if entry.waiting.done == len(waiting.takers):
            self.entries.remove(entry)
        if turn is None:
            self.count_loss(Issue.INBOX_UNMATCHED, 1)
        elif turn.run:
            self._start(turn.receiver, turn.run, entry.context or Context())
        await database.write_soon(stored.advance, name, waiting, turn.taken if turn else None)

    def _start(self, receiver: Receiver, run: Run, context: Context) -> None:
        """How a run ends is the automation's business."""

        def on_end(_task: object) -> None:
            self._shared.runs.remove(context.id)
            self.wake()

        self._shared.runs.append(context.id)
        if not (task := receiver.start(run, context)):
            on_end(None)
            return
        task.add_done_callback(on_end)
        if receiver.one_at_a_time:
            self._run = task

    def _next(self) -> Entry | None:
        """The entry that may be handed over now."""
        # An automation's state is written once all its triggers are attached.
        state = self._hass.states.get(self.entity_id) if self.entity_id else None
        is_on = self.entity_id is None or (state is not None and state.state == STATE_ON)
        if not (self.entries and self.receivers and is_on and self._shared.is_open):
            return None
        if (self._run is None or self._run.done()) and (state is None or has_room(state)):
            return self.entries[0]
        eager = {(r.kind, t.trigger) for t, r in self.receivers.items() if not r.one_at_a_time}
        for entry in self.entries if eager else ():
            if (entry.waiting.kind, entry.waiting.takers[entry.waiting.done].trigger) in eager:
                return entry
        return None

    def _unpark(self) -> None:
        self._parked.clear()
        if self._untrack:
            self._untrack()
            self._untrack = None

    @callback
    def _on_state(self, event: Event[EventStateChangedData]) -> None:
        if (state := event.data["new_state"]) and state.state == STATE_OFF:
            self.close()
        self.wake()
