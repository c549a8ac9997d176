"""The websocket command behind "Add a feed". Unlike the action, it leaves choices to the user."""

from dataclasses import replace

import probatio
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.decorators import (
    async_response,
    require_admin,
    websocket_command,
)
from homeassistant.core import HomeAssistant

from ..const import DOMAIN
from ..core.alerts.model import Severity
from ..feeds import manage
from ..feeds.alert_questions import ANY_SEVERITY, MAX_DISTANCE_KM, AlertQuestions
from ..feeds.rules import storable
from ..polling.finder import SeveralFeedsError
from ..polling.pages import NoFeedError, PageList
from ..polling.payloads import Payload
from ..runtime import async_feeds
from .subscription import Message

_SETTINGS = ("url", "name", "fetches_per_day", "username", "password", "list_selector")
_ANSWERS = {
    probatio.Optional("places"): [storable],
    probatio.Optional("distance_km"): probatio.All(int, probatio.Range(1, MAX_DISTANCE_KM)),
    probatio.Optional("severity", default=str(ANY_SEVERITY)): probatio.In(list(map(str, Severity))),
}


@require_admin
@websocket_command(
    {
        probatio.Required("type"): f"{DOMAIN}/add_feed",
        probatio.Required("settings"): {probatio.In(_SETTINGS): str},
        probatio.Optional("link"): str,
        probatio.Optional("answers", default=dict): _ANSWERS,
        probatio.Optional("counted", default=False): bool,
    }
)
@async_response
async def add_feed(hass: HomeAssistant, connection: ActiveConnection, request: Message) -> None:
    """Add a feed, or answer with the page's `feeds` or `lists`. `link` is one of those feeds.

    A feed of `alerts` is added once those that pass the user's `answers` have been `counted`.
    """
    connection.send_result(request["id"], await _async_add(hass, request))


async def _async_add(hass: HomeAssistant, request: Message) -> Payload:
    feeds, link = await async_feeds(hass), request.get("link")
    try:
        prepared = await manage.async_prepare(feeds, request["settings"], link=link, ask=not link)
    except SeveralFeedsError as several:
        return {"feeds": several.titles}
    except NoFeedError as no_feed:
        return {"lists": list(map(_proposal, no_feed.preview.lists))}
    if questions := await AlertQuestions.async_for(hass, prepared):
        prepared = replace(prepared, data=questions.with_rules(prepared.data, request["answers"]))
        if not request["counted"]:
            passing, total = await questions.async_count(prepared.data), len(questions.alerts)
            return {"alerts": {"areas": questions.areas, "passing": passing, "total": total}}
    feed = manage.add_feed(await async_feeds(hass), prepared)
    await feed.async_settle()
    return {"subentry_id": feed.id}


def _proposal(found: PageList) -> Payload:
    titles = [item.title for item in found.document.items.values()]
    return {"selector": found.selector, "titles": titles}
