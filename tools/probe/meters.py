"""Websocket commands that measure. Unlike actions, they leave nothing for the recorder to do."""

import asyncio
import gc
import sys
import threading
import time
from typing import Any

from homeassistant.components.websocket_api import async_register_command
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.decorators import async_response, websocket_command
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers.importlib import async_import_module

HEARTBEAT = 0.01
# Its length, and in it the CPU of the event loop and of the garbage collector.
NO_STALL = (0.0, 0.0, 0.0)
FEEDWATCH = "custom_components.feedwatch"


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
    """Count announcements and the garbage collector's CPU for stalls, and register the commands."""
    hass.data["probe"] = {"announced": 0}
    gc.callbacks.append(_COLLECTOR.note)

    @callback
    def count(_: Event) -> None:
        hass.data["probe"]["announced"] += 1

    hass.bus.async_listen("feedwatch_new_item", count)
    hass.bus.async_listen("feedreader", count)
    for command in (_read, _stall, _merge, _schedule_interval):
        async_register_command(hass, command)


@websocket_command({"type": "probe/read"})
@callback
def _read(hass: HomeAssistant, connection: ActiveConnection, message: dict[str, Any]) -> None:
    """Answer with the CPU seconds of the process, its threads' ids, and the items announced."""
    threads = {thread.name: thread.native_id for thread in threading.enumerate()}
    totals = {"cpu": time.process_time(), "loop_cpu": time.thread_time(), "threads": threads}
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


@websocket_command({"type": "probe/merge"})
@async_response
async def _merge(
    hass: HomeAssistant, connection: ActiveConnection, message: dict[str, Any]
) -> None:
    """Merge the database's log into its file now, as a backup does, so that those bytes count."""
    backup = await async_import_module(hass, f"{FEEDWATCH}.backup")
    await backup.async_pre_backup(hass)
    await backup.async_post_backup(hass)
    connection.send_result(message["id"])


@websocket_command({"type": "probe/schedule_interval"})
@callback
def _schedule_interval(
    hass: HomeAssistant, connection: ActiveConnection, message: dict[str, Any]
) -> None:
    """Answer with the least seconds between two writes of the schedule file."""
    schedule = sys.modules[f"{FEEDWATCH}.storage.schedule"]
    connection.send_result(message["id"], schedule.WRITE_EVERY_SECONDS)
