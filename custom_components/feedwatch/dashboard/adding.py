"""The websocket command behind "Add a feed". Unlike the action, it leaves choices to the user."""

import probatio
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.decorators import (
    async_response,
    require_admin,
    websocket_command,
)
from homeassistant.core import HomeAssistant

from ..const import DOMAIN
from ..feeds import manage
from ..polling.finder import SeveralFeedsError
from ..polling.pages import NoFeedError, PageList
from ..polling.payloads import Payload
from ..runtime import async_feeds
from .subscription import Message

_SETTINGS = ("url", "name", "fetches_per_day", "username", "password", "list_selector")


@require_admin
@websocket_command(
    {
        probatio.Required("type"): f"{DOMAIN}/add_feed",
        probatio.Required("settings"): {probatio.In(_SETTINGS): str},
        probatio.Optional("link"): str,
    }
)
@async_response
async def add_feed(hass: HomeAssistant, connection: ActiveConnection, request: Message) -> None:
    """Add a feed, or answer with the page's `feeds` or `lists`. `link` is one of those feeds."""
    connection.send_result(request["id"], await _async_add(hass, request))


async def _async_add(hass: HomeAssistant, request: Message) -> Payload:
    feeds, link = await async_feeds(hass), request.get("link")
    try:
        prepared = await manage.async_prepare(feeds, request["settings"], link=link, ask=not link)
    except SeveralFeedsError as several:
        return {"feeds": several.titles}
    except NoFeedError as no_feed:
        return {"lists": list(map(_proposal, no_feed.preview.lists))}
    feed = manage.add_feed(await async_feeds(hass), prepared)
    await feed.async_settle()
    return {"subentry_id": feed.id}


def _proposal(found: PageList) -> Payload:
    titles = [item.title for item in found.document.items.values()]
    return {"selector": found.selector, "titles": titles}
