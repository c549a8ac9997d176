"""The card's subscription: what it shows, sent again whenever that changes."""

from datetime import datetime
from typing import Any

import probatio
from homeassistant.components import websocket_api
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.decorators import websocket_command
from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.device_registry import EVENT_DEVICE_REGISTRY_UPDATED
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity_registry import EVENT_ENTITY_REGISTRY_UPDATED
from homeassistant.helpers.event import async_call_later

from ..const import DOMAIN, SIGNAL_ANY_FEED, SIGNAL_ENTRY, SIGNAL_LIBRARY
from ..feeds.feed import Feed
from ..feeds.library import Choice, Found
from ..feeds.targets import targeted
from ..notices.messages import describe
from ..notices.times import iso_time
from ..polling.payloads import Payload
from ..runtime import loaded_runtime

# Changes that come this close together are sent as one.
GATHER_SECONDS = 0.25
MAX_COUNT = 100


@callback
def async_setup_websocket(hass: HomeAssistant) -> None:
    """Register the command."""
    websocket_api.async_register_command(hass, _subscribe)


@websocket_command(
    {
        probatio.Required("type"): f"{DOMAIN}/subscribe",
        probatio.Optional("target", default=dict): cv.TARGET_FIELDS,
        probatio.Optional("view", default="items"): probatio.In(("items", "schedule")),
        probatio.Optional("count", default=10): probatio.All(int, probatio.Range(1, MAX_COUNT)),
        probatio.Optional("unread_only", default=False): bool,
    }
)
@callback
def _subscribe(hass: HomeAssistant, connection: ActiveConnection, request: dict[str, Any]) -> None:
    """It listens to a signal and not to the config entry, so it outlives a reload."""
    shown: Payload | None = None
    cancel_timer: CALLBACK_TYPE | None = None

    async def send(_now: datetime | None = None) -> None:
        nonlocal shown, cancel_timer
        cancel_timer = None
        if (snapshot := await _async_snapshot(hass, request)) != shown:
            shown = snapshot
            connection.send_event(request["id"], snapshot)

    @callback
    def on_change(*_cause: object) -> None:
        nonlocal cancel_timer
        job = HassJob(send, cancel_on_shutdown=True)
        cancel_timer = cancel_timer or async_call_later(hass, GATHER_SECONDS, job)

    listeners = (
        async_dispatcher_connect(hass, SIGNAL_ENTRY, on_change),
        async_dispatcher_connect(hass, SIGNAL_LIBRARY, on_change)
        if request["view"] == "items"
        else async_dispatcher_connect(hass, SIGNAL_ANY_FEED, on_change),
        # A label that is put on or taken off changes which feeds the target means.
        hass.bus.async_listen(EVENT_DEVICE_REGISTRY_UPDATED, on_change),
        hass.bus.async_listen(EVENT_ENTITY_REGISTRY_UPDATED, on_change),
    )

    @callback
    def unsubscribe() -> None:
        for remove in listeners:
            remove()
        if cancel_timer:
            cancel_timer()

    connection.subscriptions[request["id"]] = unsubscribe
    connection.send_result(request["id"])
    hass.async_create_task(send())


async def _async_snapshot(hass: HomeAssistant, request: dict[str, Any]) -> Payload:
    if (runtime := loaded_runtime(hass)) is None:
        return {"loaded": False}
    feeds = targeted(hass, request["target"], runtime.feeds)
    snapshot: Payload = {
        "loaded": True,
        "feed_count": len(feeds),
        "unread": sum(feed.glance.unread for feed in feeds),
    }
    if request["view"] == "schedule":
        feeds.sort(key=lambda feed: (feed.next_attempt_at or float("inf"), feed.name))
        return snapshot | {"feeds": [_schedule_row(feed) for feed in feeds]}
    choice = Choice(unread_only=request["unread_only"])
    newest = await runtime.feeds.library.async_find(feeds, choice, request["count"])
    return snapshot | {"items": [_item_row(feed, found) for feed, found in newest]}


def _item_row(feed: Feed, found: Found) -> Payload:
    """Only what the card shows, since every change sends all rows again."""
    item = found.item
    return {
        "key": item.key,
        "device_id": feed.device_id,
        "feed_name": feed.name,
        "title": item.title,
        "summary": item.summary,
        "link": item.link,
        "image": item.image,
        "audio": item.audio,
        "time": iso_time(found.time),
        "read": found.read,
    }


def _schedule_row(feed: Feed) -> Payload:
    """What the feed's entities show to every user too."""
    return {
        "device_id": feed.device_id,
        "name": feed.name,
        "last_poll_at": iso_time(feed.state.last_poll_at),
        "next_due_at": iso_time(feed.next_attempt_at),
        "backlog": feed.glance.backlog,
        "error": describe(feed.problem),
    }
