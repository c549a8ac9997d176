"""The websocket commands that change marks, and whose marks a card shows."""

from dataclasses import replace
from typing import get_args

import probatio
from homeassistant.auth.permissions.const import POLICY_CONTROL
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.decorators import async_response, websocket_command
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.typing import VolDictType

from ..const import DOMAIN
from ..core.items.marks import Mark
from ..core.items.query import ItemQuery
from ..feeds.targets import targeted
from ..runtime import async_feeds
from .items import SEARCH, query_of
from .named_item import NAMED_ITEM
from .subscription import Message, Request

MARKS: VolDictType = {probatio.Optional("marks", default="own"): probatio.In(("own", "household"))}

_ITEM_ID = probatio.All(int, probatio.Range(0, 2**62))
_SECONDS = probatio.All(probatio.Coerce(float), probatio.Range(0, 10**7))


def whose_marks(connection: ActiveConnection, request: Request) -> str | None:
    """The user whose marks are shown. None for the household."""
    return None if request["marks"] == "household" else connection.user.id


def _for_whom(connection: ActiveConnection, request: Request) -> str | None:
    """A read-only user changes their own marks alone, also on a card of the household."""
    user = connection.user
    is_for_everyone = whose_marks(connection, request) is None
    return (
        None
        if is_for_everyone and user.permissions.access_all_entities(POLICY_CONTROL)
        else user.id
    )


@websocket_command(
    {
        probatio.Required("type"): f"{DOMAIN}/mark",
        probatio.Required("mark"): probatio.In(get_args(Mark.__value__)),
        probatio.Required("value"): bool,
        probatio.Optional("with_duplicates", default=False): bool,
        **NAMED_ITEM,
        **MARKS,
    }
)
@async_response
async def _mark(hass: HomeAssistant, connection: ActiveConnection, request: Message) -> None:
    feeds = await async_feeds(hass)
    aimed, mark = targeted(hass, {"device_id": request["device_id"]}, feeds), request["mark"]
    query = ItemQuery(user_id=_for_whom(connection, request), keys=(request["key"],))
    await feeds.library.async_mark(
        aimed,
        query,
        mark,
        request["value"],
        with_duplicates=request["with_duplicates"],
        context=connection.context(request),
    )
    connection.send_result(request["id"])


@websocket_command(
    {
        probatio.Required("type"): f"{DOMAIN}/mark_all_read",
        probatio.Required("through"): _ITEM_ID,
        probatio.Optional("target", default=dict): cv.TARGET_FIELDS,
        probatio.Optional("search"): SEARCH,
        probatio.Optional("saved_only"): bool,
        probatio.Optional("with_duplicates", default=False): bool,
        **MARKS,
    }
)
@async_response
async def _mark_all_read(
    hass: HomeAssistant, connection: ActiveConnection, request: Message
) -> None:
    """Take only what was there when the user looked: the items `through` the list's `newest_id`.

    The result is the ids of those that were unread, with which it can be undone.
    """
    feeds = await async_feeds(hass)
    scope, together = feeds.scope(request["target"]), request["with_duplicates"]
    query = replace(query_of(request), user_id=_for_whom(connection, request))
    unread = await feeds.library.async_cursors(scope, replace(query, unread_only=True))
    await feeds.library.async_mark(scope, query, "read", True, with_duplicates=together)
    connection.send_result(request["id"], [cursor.id for cursor in unread])


@websocket_command(
    {
        probatio.Required("type"): f"{DOMAIN}/mark_unread",
        probatio.Required("ids"): [_ITEM_ID],
        **MARKS,
    }
)
@async_response
async def _mark_unread(hass: HomeAssistant, connection: ActiveConnection, request: Message) -> None:
    feeds = await async_feeds(hass)
    query = ItemQuery(user_id=_for_whom(connection, request), ids=tuple(request["ids"]))
    await feeds.library.async_mark(feeds, query, "read", False)
    connection.send_result(request["id"])


@websocket_command(
    {
        probatio.Required("type"): f"{DOMAIN}/set_position",
        probatio.Required("position"): _SECONDS,
        probatio.Optional("duration"): probatio.Any(None, _SECONDS),
        **NAMED_ITEM,
        **MARKS,
    }
)
@async_response
async def _set_position(
    hass: HomeAssistant, connection: ActiveConnection, request: Message
) -> None:
    feeds, user_id = await async_feeds(hass), _for_whom(connection, request)
    query = ItemQuery(user_id=user_id, keys=(request["key"],), audio_only=True)
    for feed in targeted(hass, {"device_id": request["device_id"]}, feeds):
        await feeds.library.async_set_position(
            feed, query, request["position"], request.get("duration")
        )
    connection.send_result(request["id"])


MARK_COMMANDS = (_mark, _mark_all_read, _mark_unread, _set_position)
