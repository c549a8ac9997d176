"""The websocket commands: their fields, and who may use them. All else goes through actions."""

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

from ..const import DOMAIN
from ..feeds.episodes import async_play
from ..feeds.rights import async_require_control
from ..feeds.rules import storable
from ..inbox.inboxes import get_inboxes
from ..inbox.owner import AUTOMATION
from ..runtime import async_feeds
from .adding import add_feed
from .deliveries import OutboxView
from .feeds import FeedsView, ScheduleView
from .items import SEARCH, ItemsView, cursor_of
from .marks import MARK_COMMANDS, MARKS, whose_marks
from .named_item import NAMED_ITEM, async_named_item
from .refresh import async_refresh
from .reminders import REMINDER_COMMANDS
from .subscription import Message, View, subscribe

MAX_COUNT = 100

_COUNT = probatio.All(int, probatio.Range(1, MAX_COUNT))
_SWITCHES = (
    *("unread_only", "saved_only", "active_only", "skip_duplicates"),
    *("oldest_first", "alerts_first"),
)


@callback
def async_setup_commands(hass: HomeAssistant) -> None:
    """Register the commands."""
    own = (_subscribe, _refresh, _play, _automations)
    for command in (*own, add_feed, *MARK_COMMANDS, *REMINDER_COMMANDS):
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
        probatio.Optional("search", default=""): SEARCH,
        probatio.Optional("keys"): probatio.All([storable], probatio.Length(max=MAX_COUNT)),
        probatio.Optional("after"): cursor_of,
        probatio.Optional("skip", default=dict): {str: cv.positive_int},
        **{probatio.Optional(name, default=False): bool for name in _SWITCHES},
        **MARKS,
    }
)
@callback
def _subscribe(hass: HomeAssistant, connection: ActiveConnection, request: Message) -> None:
    name, user = request["view"], connection.user
    view: View
    if name == "items":
        view = ItemsView(hass, request, whose_marks(connection, request))
    elif name == "schedule":
        view = ScheduleView(hass, request, user)
    elif name == "feeds":
        view = FeedsView(hass, request, user)
    elif user.is_admin:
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
    await async_require_control(hass, connection.context(request))
    feeds = await async_feeds(hass)
    chosen = list(feeds.scope(request, strict=True))
    connection.send_result(request["id"], await async_refresh(hass, feeds, chosen))


@websocket_command(
    {
        probatio.Required("type"): f"{DOMAIN}/play",
        probatio.Required("entity_id"): cv.entity_domain("media_player"),
        **NAMED_ITEM,
    }
)
@async_response
async def _play(hass: HomeAssistant, connection: ActiveConnection, request: Message) -> None:
    feed, episode = await async_named_item(hass, connection, request, audio_only=True)
    library, context = (await async_feeds(hass)).library, connection.context(request)
    await async_play(hass, library, feed, episode, request["entity_id"], context)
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
