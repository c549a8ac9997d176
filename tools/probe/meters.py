"""Websocket commands that measure. Unlike actions, they leave nothing for the recorder to do."""

import asyncio
import gc
import statistics
import threading
import time
from typing import Any

from homeassistant.components.websocket_api import async_register_command
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.decorators import async_response, websocket_command
from homeassistant.core import Event, HomeAssistant, callback

HEARTBEAT = 0.01
# Its length, and in it the CPU of the event loop and of the garbage collector.
NO_STALL = (0.0, 0.0, 0.0)
TICKS = 100
THREADS = ("MainThread", "Recorder", "feedwatch_0", "feedwatch_db_0")


class _Collector:
    """The CPU of Python's garbage collector, which stops all other threads."""

    def __init__(self) -> None:
        self._state: tuple[float, float | None] = (0.0, None)

    def note(self, phase: str, _: object) -> None:
        self._state = (self.total(), time.process_time() if phase == "start" else None)

    def total(self) -> float:
        """A waiting thread gets its turn just before the end of a collection is noted."""
        ended, since = self._state
        return ended if since is None else ended + time.process_time() - since


_COLLECTOR = _Collector()


def start_meters(hass: HomeAssistant) -> None:
    """Count announcements and the garbage collector's CPU, and register the commands."""
    hass.data["probe"] = {"announced": 0}
    gc.callbacks.append(_COLLECTOR.note)

    @callback
    def count(_: Event) -> None:
        hass.data["probe"]["announced"] += 1

    hass.bus.async_listen("feedwatch_new_item", count)
    hass.bus.async_listen("feedreader", count)
    for command in (_read, _stall, _tick, _merge, _prune):
        async_register_command(hass, command)


@websocket_command({"type": "probe/read"})
@callback
def _read(hass: HomeAssistant, connection: ActiveConnection, message: dict[str, Any]) -> None:
    """Answer with the CPU seconds of the process and of its threads, and the items announced."""
    threads = {
        thread.name: (
            thread.native_id,
            time.clock_gettime(time.pthread_getcpuclockid(thread.ident)),
        )
        for thread in threading.enumerate()
        if thread.name in THREADS and thread.ident
    }
    totals = {"cpu": time.process_time(), "threads": threads, "collecting": _COLLECTOR.total()}
    connection.send_result(message["id"], totals | hass.data["probe"])


@websocket_command({"type": "probe/stall", "go_on": bool})
@callback
def _stall(hass: HomeAssistant, connection: ActiveConnection, message: dict[str, Any]) -> None:
    """Answer with the event loop's longest stall since the last call."""
    connection.send_result(message["id"], hass.data.get("probe_stall", NO_STALL))
    hass.data["probe_stall"] = NO_STALL
    if heartbeat := hass.data.pop("probe_heartbeat", None):
        heartbeat.cancel()
    if message["go_on"]:
        hass.data["probe_heartbeat"] = hass.async_create_background_task(_heartbeat(hass), "probe")


async def _heartbeat(hass: HomeAssistant) -> None:
    """A gap counts only as far as the process ran in it, since a busy machine causes gaps too."""
    while True:
        before, cpu = time.monotonic(), time.process_time()
        own, collected = time.thread_time(), _COLLECTOR.total()
        await asyncio.sleep(HEARTBEAT)
        gap = min(time.monotonic() - before, time.process_time() - cpu)
        stall = (gap, time.thread_time() - own, _COLLECTOR.total() - collected)
        hass.data["probe_stall"] = max(hass.data["probe_stall"], stall)


@websocket_command({"type": "probe/tick"})
@async_response
async def _tick(hass: HomeAssistant, connection: ActiveConnection, message: dict[str, Any]) -> None:
    """Answer with the median seconds of a tick of Feedwatch's coordinator, listeners included."""
    coordinator = _runtime(hass).coordinator
    durations = []
    for _ in range(TICKS):
        # A real tick comes out of idleness, not out of a hot loop.
        await asyncio.sleep(0.02)
        started = time.perf_counter()
        await coordinator.async_refresh()
        durations.append(time.perf_counter() - started)
    connection.send_result(message["id"], statistics.median(durations))


@websocket_command({"type": "probe/merge"})
@async_response
async def _merge(
    hass: HomeAssistant, connection: ActiveConnection, message: dict[str, Any]
) -> None:
    """Merge the database's log into its file now, as a backup does, so that those bytes count."""
    for held in (True, False):
        await _runtime(hass).feeds.database.async_hold(held)
    connection.send_result(message["id"])


@websocket_command({"type": "probe/prune", "keep_days": int})
@async_response
async def _prune(
    hass: HomeAssistant, connection: ActiveConnection, message: dict[str, Any]
) -> None:
    """Prune now, and answer when it has ended."""
    feeds = _runtime(hass).feeds
    await feeds.library.async_prune(feeds, message["keep_days"])
    connection.send_result(message["id"])


def _runtime(hass: HomeAssistant) -> Any:
    return hass.config_entries.async_loaded_entries("feedwatch")[0].runtime_data
