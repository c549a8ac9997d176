"""Websocket commands that measure. Unlike actions, they leave nothing for the recorder to do."""

import asyncio
import statistics
import time
from typing import Any

from homeassistant.components.websocket_api import async_register_command
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.decorators import async_response, websocket_command
from homeassistant.core import Event, HomeAssistant, callback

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
    """Answer with the CPU seconds of all threads, and the items announced, since the start."""
    connection.send_result(message["id"], {"cpu": time.process_time(), **hass.data["probe"]})


@websocket_command({"type": "probe/stall", "seconds": int})
@async_response
async def _stall(
    hass: HomeAssistant, connection: ActiveConnection, message: dict[str, Any]
) -> None:
    """Answer at once, and later send the longest time for which the event loop did not turn."""
    connection.send_result(message["id"])
    longest, end = 0.0, time.monotonic() + message["seconds"]
    while (before := time.monotonic()) < end:
        await asyncio.sleep(HEARTBEAT)
        longest = max(longest, time.monotonic() - before - HEARTBEAT)
    connection.send_event(message["id"], longest)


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
