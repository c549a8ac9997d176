"""Items that wait for a busy automation."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from homeassistant.const import STATE_OFF, STATE_ON
from homeassistant.core import (
    CALLBACK_TYPE,
    Context,
    CoreState,
    Event,
    EventStateChangedData,
    HomeAssistant,
    callback,
)
from homeassistant.exceptions import TemplateError
from homeassistant.helpers.event import async_track_state_change_event
from homeassistant.helpers.trigger import TriggerActionRunner

from .const import DOMAIN, LOGGER
from .issues import Issue, raise_overflow
from .store_formats import Waiting

MAX_WAITING = 1000


@dataclass(frozen=True, slots=True, eq=False)
class Receiver:
    """One attached trigger. `stop` ends its listening for news."""

    kind: str
    trigger_id: str
    run_action: TriggerActionRunner
    stop: CALLBACK_TYPE

    def run(self, variables: dict[str, Any], context: Context | None) -> asyncio.Task[Any] | None:
        """Start a run. None if the trigger's own variables cannot be rendered."""
        try:
            return self.run_action(variables, f"{DOMAIN}.{self.kind}", context)
        except TemplateError as error:
            LOGGER.error("The variables of a %s trigger failed: %s", self.kind, error)
            return None


class Inbox:
    """The queue of one automation, shared by its triggers.

    With no automation (a script that waits for a trigger, say) it serves a single trigger.
    `on_leave` is told the serial of each entry that leaves.
    """

    def __init__(
        self, hass: HomeAssistant, inbox_id: str = "", on_leave: Callable[[int], None] | None = None
    ) -> None:
        self.id = inbox_id
        self.waiting: deque[tuple[Waiting, Context | None]] = deque()
        self.receivers: list[Receiver] = []
        self.entity_id: str | None = None
        self._hass = hass
        self._on_leave = on_leave
        self._parked: list[Receiver] = []
        self._untrack: CALLBACK_TYPE | None = None
        self._working = False

    @callback
    def attach(self, receiver: Receiver, entity_id: str | None) -> None:
        """Add a trigger. Those from before an edit stop collecting."""
        self._unpark()
        self.receivers.append(receiver)
        self.entity_id = entity_id
        if entity_id:
            self._untrack = async_track_state_change_event(self._hass, entity_id, self._on_state)

    @callback
    def detach(self, receiver: Receiver) -> None:
        """Take a trigger out. It goes on collecting until it is clear that this is no edit."""
        self.receivers.remove(receiver)
        self._parked.append(receiver)
        if self.entity_id is None:
            self.close()

    @callback
    def close(self) -> None:
        """Empty the inbox. Triggers that are no longer attached stop collecting."""
        if not self.receivers:
            self._unpark()
        while self.waiting:
            self._leave(self.waiting.popleft()[0])

    @callback
    def abandon(self) -> None:
        """The automation is deleted: whenever its triggers are detached, that is no edit."""
        self.entity_id = None
        self.close()

    @callback
    def put(self, entries: list[tuple[Waiting, Context | None]]) -> None:
        """Add entries. Past the limit the oldest are given up, with a repair."""
        self.waiting.extend(entries)
        self.wake()
        if (lost := len(self.waiting) - MAX_WAITING) > 0:
            for _ in range(lost):
                self._leave(self.waiting.popleft()[0])
            state = self._hass.states.get(self.entity_id or "")
            name = state.name if state else self.id or f"{DOMAIN}.{entries[0][0].kind}"
            raise_overflow(self._hass, Issue.INBOX_OVERFLOW, self.id, name, lost)

    @callback
    def wake(self) -> None:
        """Hand over what waits, if the automation is free."""
        if not self._working and self._can_hand_over():
            self._working = True
            self._hass.async_create_task(self._async_work(), f"{DOMAIN} inbox")

    async def _async_work(self) -> None:
        try:
            while self._can_hand_over():
                entry, context = self.waiting.popleft()
                self._leave(entry)
                if (receiver := self._receiver_of(entry)) and (
                    run := receiver.run(entry.variables, context)
                ):
                    # How the run ends is the automation's business.
                    await asyncio.wait([run])
                await asyncio.sleep(0)
        finally:
            self._working = False

    def _can_hand_over(self) -> bool:
        if not (self.waiting and self.receivers and self._hass.state is CoreState.running):
            return False
        if self.entity_id is None:
            return True
        # The state is written once all triggers are attached. A run may have another trigger.
        state = self._hass.states.get(self.entity_id)
        return state is not None and state.state == STATE_ON and not state.attributes.get("current")

    def _receiver_of(self, entry: Waiting) -> Receiver | None:
        """The trigger that collected the entry or, after an edit, one of its kind."""
        of_kind = [receiver for receiver in self.receivers if receiver.kind == entry.kind]
        return min(of_kind, key=lambda one: one.trigger_id != entry.trigger_id, default=None)

    def _leave(self, entry: Waiting) -> None:
        if self._on_leave:
            self._on_leave(entry.serial)

    def _unpark(self) -> None:
        while self._parked:
            self._parked.pop().stop()
        if self._untrack:
            self._untrack()
            self._untrack = None

    @callback
    def _on_state(self, event: Event[EventStateChangedData]) -> None:
        if (state := event.data["new_state"]) and state.state == STATE_OFF:
            self.close()
        self.wake()
