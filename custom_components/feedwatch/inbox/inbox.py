"""The news that waits for one automation."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from homeassistant.const import EVENT_LOGBOOK_ENTRY, STATE_OFF, STATE_ON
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
from ..notices.messages import phrase
from ..storage import news as stored
from ..storage.database import StorageError, get_database
from .handover import Triggers, async_next_handover
from .owner import InboxName, has_room
from .triggers import AttachedTrigger, Run

MAX_WAITING = 1000


@dataclass(slots=True)
class HandoverState:
    """What holds for all inboxes."""

    is_open: bool = False
    """Whether Feedwatch is running. Until then, everything waits."""
    runs: list[str] = field(default_factory=list)
    """For each run that is under way, the id of the context that caused it."""


@dataclass(slots=True, eq=False)
class InboxEntry:
    """News that waits, with the context of its event, and how its run goes."""

    waiting: Waiting
    context: Context | None = None
    passed_conditions: bool = False
    run_ended: asyncio.Event = field(default_factory=asyncio.Event)


class Inbox:
    """The queue of one automation or template, shared by its triggers."""

    def __init__(self, hass: HomeAssistant, state: HandoverState, name: InboxName) -> None:
        self.name = name
        self.entity_id: str | None = None
        self.entries: list[InboxEntry] = []
        self.triggers: dict[TriggerRef, AttachedTrigger] = {}
        self._hass = hass
        self._database = get_database(hass)
        self._state = state
        self._detached: dict[TriggerRef, AttachedTrigger] = {}
        self._untrack: CALLBACK_TYPE | None = None
        self._run: asyncio.Task[Any] | None = None
        self._working = False

    @property
    def collectors(self) -> Triggers:
        """The triggers that news is collected for."""
        return self._detached | self.triggers

    @callback
    def attach(self, trigger: AttachedTrigger, entity_id: str | None) -> TriggerRef:
        """Add a trigger. Those from before an edit stop collecting."""
        self._forget_detached()
        # Triggers that differ only in their `id` or `variables` are told apart by their order.
        twins = sum(
            (other.kind, other.settings_digest) == (trigger.kind, trigger.settings_digest)
            for other in self.triggers.values()
        )
        ref = TriggerRef(f"{trigger.settings_digest}.{twins}", len(self.triggers))
        self.triggers[ref] = trigger
        self.entity_id = entity_id
        if entity_id:
            self._untrack = async_track_state_change_event(self._hass, entity_id, self._on_state)
        return ref

    @callback
    def detach(self, ref: TriggerRef) -> None:
        """Take a trigger out. It goes on collecting until it is clear that this is no edit."""
        self._detached[ref] = self.triggers.pop(ref)

    @callback
    def close(self) -> None:
        """Empty the inbox. Triggers that are no longer attached stop collecting."""
        if not self.triggers:
            self._forget_detached()
        self._drop_oldest(len(self.entries))

    @callback
    def put(self, entries: Iterable[InboxEntry]) -> None:
        """Add entries. If they are too many, the oldest are given up, with a repair."""
        self.entries += entries
        if not self.collectors:
            self.close()  # It was closed while they were written.
        self.wake()
        if (surplus := len(self.entries) - MAX_WAITING) > 0:
            self._drop_oldest(surplus)
            self.count_loss(Issue.INBOX_OVERFLOW, surplus)

    @callback
    def inherit(self, old: Inbox) -> None:
        """Take over what waits in the inbox that the owner had before an edit."""
        rows = {(e.waiting.announcement, e.waiting.number): e for e in old.entries + self.entries}
        old.entries, self.entries = [], [rows[place] for place in sorted(rows)]
        self._database.write_soon(stored.rename_inbox, old.name.text, self.name.text)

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

    async def _async_hand_over(self, entry: InboxEntry) -> None:
        """A row leaves after its run starts, and before the next: a crash repeats one at most."""
        name, waiting, triggers = self.name.text, entry.waiting, dict(self.triggers)
        handover = await async_next_handover(self._database, name, waiting, triggers)
        if self._next() is not entry or self.triggers != triggers:
            return
        entry.waiting = replace(waiting, done=waiting.done + 1)
        if entry.waiting.done == len(waiting.triggers):
            self.entries.remove(entry)
        if handover is None:
            self.count_loss(Issue.INBOX_UNMATCHED, 1)
        elif handover.run:
            self._start(entry, handover.trigger, handover.run)
        stories = handover.stories if handover else None
        await self._database.write_soon(stored.advance, name, waiting, stories)

    def _start(self, entry: InboxEntry, trigger: AttachedTrigger, run: Run) -> None:
        """How a run ends is the automation's business."""
        context = entry.context or Context()

        @callback
        def on_triggered(event: Event) -> None:
            cause = (event.context.parent_id, event.data.get("entity_id"))
            if cause == (context.id, self.entity_id) and not entry.passed_conditions:
                entry.passed_conditions = True
                self._log(run, event)

        def on_end(_task: object) -> None:
            stop_listening()
            self._state.runs.remove(context.id)
            entry.run_ended.set()
            self.wake()

        entry.passed_conditions = False
        stop_listening = self._hass.bus.async_listen("automation_triggered", on_triggered)
        self._state.runs.append(context.id)
        if not (task := trigger.start(run, context)):
            on_end(None)
            return
        task.add_done_callback(on_end)
        if trigger.one_at_a_time:
            self._run = task

    def _log(self, run: Run, triggered: Event) -> None:
        """The logbook's own line for a run does not say what started it."""
        message = phrase("common", "logbook_run", {"news": run.description})
        line = {"name": triggered.data["name"], "entity_id": self.entity_id, "message": message}
        self._hass.bus.async_fire(EVENT_LOGBOOK_ENTRY, line, context=triggered.context)

    def _next(self) -> InboxEntry | None:
        """The entry that may be handed over now."""
        # An automation's state is written once all its triggers are attached.
        state = self._hass.states.get(self.entity_id) if self.entity_id else None
        is_on = self.entity_id is None or (state is not None and state.state == STATE_ON)
        if not (self.entries and self.triggers and is_on and self._state.is_open):
            return None
        if (self._run is None or self._run.done()) and (state is None or has_room(state)):
            return self.entries[0]
        eager = {(t.kind, ref.id) for ref, t in self.triggers.items() if not t.one_at_a_time}
        for entry in self.entries if eager else ():
            if (entry.waiting.kind, entry.waiting.triggers[entry.waiting.done].id) in eager:
                return entry
        return None

    def _drop_oldest(self, count: int) -> None:
        dropped, self.entries = self.entries[:count], self.entries[count:]
        if dropped:
            rows = [entry.waiting for entry in dropped]
            self._database.write_soon(stored.remove, self.name.text, rows)

    def _forget_detached(self) -> None:
        self._detached.clear()
        if self._untrack:
            self._untrack()
            self._untrack = None

    @callback
    def _on_state(self, event: Event[EventStateChangedData]) -> None:
        if (state := event.data["new_state"]) and state.state == STATE_OFF:
            self.close()
        self.wake()
