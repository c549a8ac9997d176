"""The least that any integration could spend on a poll."""

import asyncio
from typing import Any

from homeassistant.components.websocket_api import async_register_command
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.decorators import websocket_command
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.util import dt as dt_util

# As far apart as Feedwatch's polls, since the recorder commits what came in five seconds together.
GAP_SECONDS = 1


def start_floor(hass: HomeAssistant) -> None:
    """Register `probe/floor`, which polls `urls` in the background."""
    etags: dict[str, str] = {}

    async def poll(urls: list[str]) -> None:
        """One conditional request and one recorded change of state for each."""
        session = async_get_clientsession(hass)
        for number, url in enumerate(urls):
            async with session.get(url, headers={"If-None-Match": etags.get(url, '""')}) as answer:
                await answer.read()
                etags[url] = answer.headers["ETag"]
            hass.states.async_set(f"sensor.floor_{number}", dt_util.utcnow().isoformat())
            await asyncio.sleep(GAP_SECONDS)

    @websocket_command({"type": "probe/floor", "urls": [str]})
    @callback
    def command(_: HomeAssistant, connection: ActiveConnection, message: dict[str, Any]) -> None:
        hass.async_create_background_task(poll(message["urls"]), "probe floor")
        connection.send_result(message["id"])

    async_register_command(hass, command)
