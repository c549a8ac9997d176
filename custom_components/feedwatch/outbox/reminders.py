"""Reminders: deliveries that any user can make, of an item, to a recipient of their own."""

import asyncio
import re
from dataclasses import replace
from typing import NamedTuple

from homeassistant.auth.models import User
from homeassistant.core import HomeAssistant
from homeassistant.helpers.json import json_dumps
from homeassistant.helpers.singleton import singleton
from homeassistant.util.ulid import ulid_now

from ..const import DOMAIN
from ..core.deliveries import Delivery, Status
from ..core.items.models import Item
from ..core.news import Origin
from ..notices.messages import RefusedError, phrase
from .call import stored_target
from .outbox import get_outbox
from .recipients import find_recipient, recipient_of

MAX_REMINDERS = 200

# The phone app takes a message such as command_dnd for an order.
_ORDER = re.compile(r"TTS|[a-z]+_[a-z_]+")


class Reminder(NamedTuple):
    """When a user is reminded of an item, and where."""

    at: float
    recipient: str


def get_reminder(hass: HomeAssistant, user: User, feed_id: str, key: str) -> Reminder | None:
    """The user's reminder of an item, while it waits."""
    if (delivery := _waiting(hass, user).get(f"{feed_id}/{key}")) is None:
        return None
    return Reminder(get_outbox(hass).time_of(delivery), recipient_of(delivery))


async def async_set_reminder(
    hass: HomeAssistant, user: User, feed: Origin, item: Item, recipient: str, at: float
) -> Reminder:
    """Set the user's reminder of an item, or move it to another time or recipient."""
    if (to := find_recipient(hass, user, recipient)) is None:
        raise RefusedError("unknown_recipient")
    message = "\n".join(filter(None, (item.title, item.link))) or feed.name
    if _ORDER.fullmatch(message):
        message = f"“{message}”"
    subject = f"{feed.feed_id}/{item.key}"
    delivery = Delivery(
        id=ulid_now(),
        name=phrase("common", "reminder", {}),
        action=to.action,
        target=stored_target(to.target),
        data=json_dumps({"title": feed.name, "message": message}),
        at=at,
        user_id=user.id,
        reminder=subject,
    )
    outbox = get_outbox(hass)
    async with _lock(hass):
        waiting = _waiting(hass, user)
        if earlier := waiting.get(subject):
            async with outbox.editing(earlier.id):
                await outbox.async_update(replace(delivery, id=earlier.id))
        elif len(waiting) >= MAX_REMINDERS:
            raise RefusedError("too_many_reminders", limit=MAX_REMINDERS)
        else:
            await outbox.async_add(delivery)
    return Reminder(at, to.value)


async def async_cancel_reminder(hass: HomeAssistant, user: User, feed_id: str, key: str) -> None:
    """Delete the user's reminder of an item, if one waits."""
    outbox = get_outbox(hass)
    async with _lock(hass):
        if delivery := _waiting(hass, user).get(f"{feed_id}/{key}"):
            async with outbox.editing(delivery.id):
                await outbox.async_cancel(delivery)


def _waiting(hass: HomeAssistant, user: User) -> dict[str, Delivery]:
    return {
        delivery.reminder: delivery
        for delivery in get_outbox(hass).with_status(Status.WAITING)
        if delivery.reminder and delivery.user_id == user.id
    }


@singleton(f"{DOMAIN}_reminder_lock")
def _lock(_hass: HomeAssistant) -> asyncio.Lock:
    """With it, the second tap of a double tap finds the reminder that the first has set."""
    return asyncio.Lock()
