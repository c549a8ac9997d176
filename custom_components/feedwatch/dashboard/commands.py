"""The websocket commands: their fields, and who may use them. All else goes through actions."""

from typing import Any

import probatio
from homeassistant.components import websocket_api
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.decorators import (
    async_response,
    require_admin,
    websocket_command,
)
from homeassistant.const import STATE_ON
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import Unauthorized
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.typing import VolDictType

from ..const import DOMAIN
from ..core.deliveries import Status
from ..core.items.query import ItemQuery
from ..feeds.episodes import async_play
from ..feeds.settings import clean_name
from ..feeds.targets import targeted, targeted_strictly
from ..inbox.inboxes import get_inboxes
from ..inbox.owner import AUTOMATION
from ..notices.messages import RefusedError
from ..runtime import async_feeds, async_runtime
from .deliveries import OutboxView, delivery_row
from .feeds import FeedsView, ScheduleView
from .items import ItemsView, cursor_of
from .refresh import async_refresh
from .subscription import View, subscribe

MAX_COUNT = 100
MAX_SEARCH = 200

type Message = dict[str, Any]

_COUNT = probatio.All(int, probatio.Range(1, MAX_COUNT))
_SWITCHES = ("unread_only", "saved_only", "active_only", "skip_duplicates")
_ITEM: VolDictType = {
    probatio.Required("device_id"): probatio.All(str, probatio.Length(min=1)),
    probatio.Required("key"): str,
}


@callback
def async_setup_commands(hass: HomeAssistant) -> None:
    """Register the commands."""
    for command in (_subscribe, _refresh, _mark_played, _play, _automations, _waiting_deliveries):
        websocket_api.async_register_command(hass, command)


@websocket_command(
    {
        probatio.Required("type"): f"{DOMAIN}/subscribe",
        probatio.Optional("target", default=dict): cv.TARGET_FIELDS,
        probatio.Optional("view", default="items"): probatio.In(
            ("items", "schedule", "feeds", "outbox")
        ),
        probatio.Optional("count", default=10): _COUNT,
        probatio.Optional("max_per_feed"): _COUNT,
        probatio.Optional("search", default=""): probatio.All(str, probatio.Length(max=MAX_SEARCH)),
        probatio.Optional("after"): cursor_of,
        probatio.Optional("skip", default=dict): {str: cv.positive_int},
        **{probatio.Optional(name, default=False): bool for name in _SWITCHES},
    }
)
@callback
def _subscribe(hass: HomeAssistant, connection: ActiveConnection, request: Message) -> None:
    name, is_admin = request["view"], connection.user.is_admin
    view: View
    if name == "items":
        view = ItemsView(hass, request)
    elif name == "schedule":
        view = ScheduleView(hass, request)
    elif name == "feeds":
        view = FeedsView(hass, request, is_admin=is_admin)
    elif is_admin:
        view = OutboxView(hass, request)
    else:
        raise Unauthorized
    subscribe(hass, connection, request["id"], view)


@websocket_command(
    {
        probatio.Required("type"): f"{DOMAIN}/refresh",
        probatio.Required("device_id"): probatio.All([str], probatio.Length(min=1)),
    }
)
@async_response
async def _refresh(hass: HomeAssistant, connection: ActiveConnection, request: Message) -> None:
    feeds = await async_feeds(hass)
    chosen = targeted_strictly(hass, request, feeds)
    connection.send_result(request["id"], await async_refresh(hass, feeds, chosen))


@websocket_command({probatio.Required("type"): f"{DOMAIN}/mark_played", **_ITEM})
@async_response
async def _mark_played(hass: HomeAssistant, connection: ActiveConnection, request: Message) -> None:
    feeds = await async_feeds(hass)
    episode = ItemQuery(user_id=connection.user.id, keys=(request["key"],))
    await feeds.library.async_mark(targeted(hass, request, feeds), episode, "played", True)
    connection.send_result(request["id"])


@websocket_command(
    {
        probatio.Required("type"): f"{DOMAIN}/play",
        probatio.Required("entity_id"): cv.entity_domain("media_player"),
        **_ITEM,
    }
)
@async_response
async def _play(hass: HomeAssistant, connection: ActiveConnection, request: Message) -> None:
    feeds, key = await async_feeds(hass), request["key"]
    chosen = targeted(hass, {"device_id": request["device_id"]}, feeds)
    found = await feeds.library.async_find(chosen, ItemQuery(keys=(key,), audio_only=True), 1)
    if not found:
        raise RefusedError("no_such_item", key=key[:100])
    (feed, episode), context = found[0], connection.context(request)
    await async_play(hass, feeds.library, feed, episode.item, request["entity_id"], context)
    connection.send_result(request["id"])


@require_admin
@websocket_command({probatio.Required("type"): f"{DOMAIN}/automations"})
@callback
def _automations(hass: HomeAssistant, connection: ActiveConnection, request: Message) -> None:
    """Those that `replay` can run."""
    inboxes = get_inboxes(hass)
    states = sorted(hass.states.async_all(AUTOMATION), key=lambda state: state.name.casefold())
    running = [state.entity_id for state in states if state.state == STATE_ON]
    connection.send_result(request["id"], list(filter(inboxes.of_automation, running)))


@require_admin
@websocket_command(
    {probatio.Required("type"): f"{DOMAIN}/waiting_deliveries", probatio.Required("name"): str}
)
@async_response
async def _waiting_deliveries(
    hass: HomeAssistant, connection: ActiveConnection, request: Message
) -> None:
    """Those that were scheduled under a name, which finds an item's reminder."""
    outbox, name = (await async_runtime(hass)).outbox, clean_name(request["name"])
    found = [one for one in outbox.with_status(Status.WAITING) if one.name == name]
    connection.send_result(request["id"], [delivery_row(outbox, one) for one in found])
