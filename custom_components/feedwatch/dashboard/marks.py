"""The websocket command that marks a whole list as read."""

from typing import Any

import probatio
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.decorators import async_response, websocket_command
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv

from ..const import DOMAIN
from ..feeds.rules import storable
from ..feeds.targets import targeted
from ..runtime import async_feeds
from .items import query_of


@websocket_command(
    {
        probatio.Required("type"): f"{DOMAIN}/mark_all_read",
        probatio.Required("through"): probatio.All(int, probatio.Range(0, 2**62)),
        probatio.Optional("target", default=dict): cv.TARGET_FIELDS,
        probatio.Optional("search"): probatio.All(storable, probatio.Length(max=200)),
        probatio.Optional("saved_only"): bool,
        probatio.Optional("active_only"): bool,
        probatio.Optional("with_duplicates", default=False): bool,
    }
)
@async_response
async def mark_all_read(
    hass: HomeAssistant, connection: ActiveConnection, request: dict[str, Any]
) -> None:
    """Take only what was there when the user looked: the items `through` the list's `newest_id`."""
    feeds = await async_feeds(hass)
    await feeds.library.async_mark(
        targeted(hass, request["target"], feeds),
        None,
        "unread",
        False,
        query=query_of(request),
        with_duplicates=request["with_duplicates"],
    )
    connection.send_result(request["id"])
