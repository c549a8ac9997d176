"""Sends a view to a browser, and again whenever it changes."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, Protocol

from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect

from ..const import DOMAIN, SIGNAL_ENTRY
from ..core.schedule.state import Problem
from ..notices.messages import describe
from ..polling.payloads import Payload
from ..runtime import Runtime, loaded_runtime
from ..storage.database import StorageError

# Changes that come this close together are sent as one.
GATHER_SECONDS = 0.25
# After a look, a view rests so many times as long. A slow search cannot keep the database busy.
REST_FACTOR = 5

type Message = dict[str, Any]
type Request = Mapping[str, Any]
type OnChange = Callable[..., None]


class Shown(NamedTuple):
    """What a view shows."""

    totals: Payload
    rows: dict[str, Payload]
    """By id, in order."""


class View(Protocol):
    """One thing that a browser can follow."""

    def listen(self, on_change: OnChange) -> Iterator[CALLBACK_TYPE]:
        """Have `on_change` called when it may have changed. Yield what ends that."""

    async def async_look(self, runtime: Runtime) -> Shown:
        """What it shows now."""


def trouble(problem: Problem | None) -> Payload:
    """A problem as a sentence in English, and in parts for the user's language."""
    parts = problem and {"reason": problem.reason, "details": dict(problem.details)}
    return {"error": describe(problem), "problem": parts}


def _changes(shown: Shown, before: Shown | None) -> Payload:
    """The fields that differ in each row, and the order of the rows if that differs."""
    old = before.rows if before else {}
    changed = {
        row_id: row if was is None else {k: v for k, v in row.items() if v != was[k]}
        for row_id, row in shown.rows.items()
        if (was := old.get(row_id)) != row
    }
    order = list(shown.rows)
    return {"changed": changed} | ({} if before and order == list(old) else {"order": order})


@callback
def subscribe(
    hass: HomeAssistant, connection: ActiveConnection, request_id: int, view: View
) -> None:
    """It listens to signals and not to the config entry, so it outlives a reload."""
    changed = asyncio.Event()

    @callback
    def on_change(*_cause: object) -> None:
        changed.set()

    async def follow() -> None:
        before: Shown | None = None
        is_first = True
        while True:
            changed.clear()
            started = hass.loop.time()
            shown = await _async_look(hass, view)
            if is_first or not _is_same(shown, before):
                content = shown.totals | _changes(shown, before) if shown else {}
                connection.send_event(request_id, {"loaded": shown is not None} | content)
            before, is_first = shown, False
            await asyncio.sleep(REST_FACTOR * (hass.loop.time() - started))
            await changed.wait()
            await asyncio.sleep(GATHER_SECONDS)

    stops = [async_dispatcher_connect(hass, SIGNAL_ENTRY, on_change), *view.listen(on_change)]
    connection.send_result(request_id)
    task = hass.async_create_background_task(follow(), f"{DOMAIN} subscription")

    @callback
    def unsubscribe() -> None:
        task.cancel()
        for stop in stops:
            stop()

    connection.subscriptions[request_id] = unsubscribe


async def _async_look(hass: HomeAssistant, view: View) -> Shown | None:
    if (runtime := loaded_runtime(hass)) is None:
        return None
    try:
        return await view.async_look(runtime)
    except StorageError:
        return None  # The database raises its own repair.


def _is_same(shown: Shown | None, before: Shown | None) -> bool:
    return shown == before and (not shown or not before or list(shown.rows) == list(before.rows))
