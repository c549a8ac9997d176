"""Saves what yappi has seen of a Home Assistant that was started under it."""

import sys
from pathlib import Path
from typing import Any

from homeassistant.components.websocket_api import async_register_command
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.decorators import async_response, websocket_command
from homeassistant.core import HomeAssistant

LINES = 80


def start_profile(hass: HomeAssistant) -> None:
    """Register `probe/profile`, which saves the profile at `path`, if any, and begins anew."""

    @websocket_command({"type": "probe/profile", "path": str})
    @async_response
    async def command(_: HomeAssistant, connection: ActiveConnection, message: Any) -> None:
        await hass.async_add_executor_job(_turn_over, message["path"])
        connection.send_result(message["id"])

    async_register_command(hass, command)


def _turn_over(path: str) -> None:
    yappi = sys.modules["yappi"]
    yappi.stop()
    if path:
        functions = yappi.get_func_stats()
        functions.save(f"{path}.pstats", "pstat")
        sections = (_section(functions, key) for key in ("ttot", "tsub"))
        Path(f"{path}.txt").write_text("\n\n".join(sections))
    yappi.clear_stats()
    yappi.start(builtins=True)


def _section(functions: Any, key: str) -> str:
    lines = [f"{'In all, ms':>10} {'Own, ms':>10} {'Calls':>9}  Function"]
    for one in sorted(functions, key=lambda one: -getattr(one, key))[:LINES]:
        module = "/".join(Path(one.module).parts[-3:])
        figures = f"{one.ttot * 1000:10.1f} {one.tsub * 1000:10.1f} {one.ncall:9}"
        lines.append(f"{figures}  {one.name} ({module}:{one.lineno})")
    return "\n".join(lines)
