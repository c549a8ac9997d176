"""Profiles of the CPU that all threads use, by yappi."""

from pathlib import Path
from typing import Any

from homeassistant.components.websocket_api import async_register_command
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.decorators import async_response, websocket_command
from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntry
from homeassistant.core import CoreState, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.importlib import async_import_module

LINES = 80


async def async_start_profiler(hass: HomeAssistant) -> None:
    """Register `probe/profile`, which begins a profile, or ends it and saves it at `path`.

    One also begins when a start comes to Feedwatch's set-up. Before that there are mostly imports,
    which the profiler slows tenfold.
    """
    yappi = await async_import_module(hass, "yappi")
    yappi.set_clock_type("cpu")

    @callback
    def on_entry(_change: object, entry: ConfigEntry) -> None:
        if entry.domain == "feedwatch" and hass.state is not CoreState.running:
            yappi.start(builtins=True)

    @websocket_command({"type": "probe/profile", "path": str})
    @async_response
    async def command(_: HomeAssistant, connection: ActiveConnection, message: Any) -> None:
        yappi.stop()
        if message["path"]:
            await hass.async_add_executor_job(_save, yappi.get_func_stats(), message["path"])
        else:
            yappi.clear_stats()
            yappi.start(builtins=True)
        connection.send_result(message["id"])

    async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, on_entry)
    async_register_command(hass, command)


def _save(functions: Any, path: str) -> None:
    functions.save(f"{path}.pstats", "pstat")
    sections = (_section(functions, key) for key in ("ttot", "tsub"))
    Path(f"{path}.txt").write_text("\n\n".join(sections))


def _section(functions: Any, key: str) -> str:
    lines = [f"{'In all, ms':>10} {'Own, ms':>10} {'Calls':>9}  Function"]
    for one in sorted(functions, key=lambda one: -getattr(one, key))[:LINES]:
        module = "/".join(Path(one.module).parts[-3:])
        figures = f"{one.ttot * 1000:10.1f} {one.tsub * 1000:10.1f} {one.ncall:9}"
        lines.append(f"{figures}  {one.name} ({module}:{one.lineno})")
    return "\n".join(lines)
