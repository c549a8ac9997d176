"""The websocket commands of "Remind me later". Each acts for the user who sends it."""

import probatio
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.decorators import async_response, websocket_command
from homeassistant.core import HomeAssistant, callback

from ..actions.times import requested_time
from ..const import DOMAIN
from ..notices.times import iso_time, now
from ..outbox.recipients import recipients
from ..outbox.reminders import Reminder, async_cancel_reminder, async_set_reminder, get_reminder
from ..polling.payloads import Payload
from .named_item import NAMED_ITEM, async_named_item
from .subscription import Message


def _shown(reminder: Reminder | None) -> Payload | None:
    return reminder and {"at": iso_time(reminder.at), "recipient": reminder.recipient}


@websocket_command({probatio.Required("type"): f"{DOMAIN}/recipients"})
@callback
def _recipients(hass: HomeAssistant, connection: ActiveConnection, request: Message) -> None:
    found = recipients(hass, connection.user)
    connection.send_result(request["id"], [recipient._asdict() for recipient in found])


@websocket_command({probatio.Required("type"): f"{DOMAIN}/reminder/get", **NAMED_ITEM})
@async_response
async def _get(hass: HomeAssistant, connection: ActiveConnection, request: Message) -> None:
    feed, item = await async_named_item(hass, connection, request)
    reminder = get_reminder(hass, connection.user, feed.id, item.key)
    connection.send_result(request["id"], _shown(reminder))


@websocket_command(
    {
        probatio.Required("type"): f"{DOMAIN}/reminder/set",
        probatio.Required("recipient"): str,
        probatio.Optional("at"): str,
        probatio.Optional("delay"): str,
        **NAMED_ITEM,
    }
)
@async_response
async def _set(hass: HomeAssistant, connection: ActiveConnection, request: Message) -> None:
    feed, item = await async_named_item(hass, connection, request)
    recipient, at = request["recipient"], requested_time(request) or now()
    reminder = await async_set_reminder(hass, connection.user, feed.origin, item, recipient, at)
    connection.send_result(request["id"], _shown(reminder))


@websocket_command({probatio.Required("type"): f"{DOMAIN}/reminder/cancel", **NAMED_ITEM})
@async_response
async def _cancel(hass: HomeAssistant, connection: ActiveConnection, request: Message) -> None:
    feed, item = await async_named_item(hass, connection, request)
    await async_cancel_reminder(hass, connection.user, feed.id, item.key)
    connection.send_result(request["id"])


REMINDER_COMMANDS = (_recipients, _get, _set, _cancel)
