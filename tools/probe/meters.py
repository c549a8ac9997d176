"""Websocket commands that measure. Unlike actions, they leave nothing for the recorder to do."""

import asyncio
import statistics
import time
from typing import Any

from homeassistant.components.websocket_api import async_register_command
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.decorators import async_response, websocket_command
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers.recorder import get_instance

HEARTBEAT = 0.002
TICKS = 200


def start_meters(hass: HomeAssistant) -> None:
    """Count announcements, and register the commands."""
    hass.data["probe"] = {"announced": 0}

    @callback
    def count(_: Event) -> None:
        hass.data["probe"]["announced"] += 1

    hass.bus.async_listen("feedwatch_new_item", count)
    hass.bus.async_listen("feedreader", count)
    for command in (_read, _stall, _tick):
        async_register_command(hass, command)


@websocket_command({"type": "probe/read"})
@callback
def _read(hass: HomeAssistant, connection: ActiveConnection, message: dict[str, Any]) -> None:
    """Answer with the CPU seconds of all threads and of the recorder's, and the items announced."""
    recorder = time.clock_gettime(time.pthread_getcpuclockid(get_instance(hass).ident or 0))
    totals = {"cpu": time.process_time(), "recorder_cpu": recorder, **hass.data["probe"]}
    connection.send_result(message["id"], totals)


@websocket_command({"type": "probe/stall"})
@callback
def _stall(hass: HomeAssistant, connection: ActiveConnection, message: dict[str, Any]) -> None:
    """Answer with the longest time for which the event loop did not turn since the last call."""
    if "probe_stall" not in hass.data:
        hass.async_create_background_task(_heartbeat(hass), "probe heartbeat", eager_start=False)
    connection.send_result(message["id"], hass.data.get("probe_stall"))
    hass.data["probe_stall"] = 0.0


async def _heartbeat(hass: HomeAssistant) -> None:
    """A gap counts only as far as the process ran in it, since a busy machine causes gaps too."""
    while True:
        before, cpu = time.monotonic(), time.process_time()
        await asyncio.sleep(HEARTBEAT)
        gap = min(time.monotonic() - before - HEARTBEAT, time.process_time() - cpu)
        hass.data["probe_stall"] = max(hass.data["probe_stall"], gap)


@websocket_command({"type": "probe/tick"})
@async_response
async def _tick(hass: HomeAssistant, connection: ActiveConnection, message: dict[str, Any]) -> None:
    """Answer with the median seconds of a tick of Feedwatch's coordinator, listeners included."""
    coordinator = hass.config_entries.async_loaded_entries("feedwatch")[0].runtime_data.coordinator
    durations = []
    for _ in range(TICKS):
        # A real tick comes out of idleness, not out of a hot loop.
        await asyncio.sleep(0.02)
        started = time.perf_counter()
        await coordinator.async_refresh()
        durations.append(time.perf_counter() - started)
    connection.send_result(message["id"], statistics.median(durations))
