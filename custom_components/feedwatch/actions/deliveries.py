"""The actions of the outbox."""

from dataclasses import replace
from typing import Any

import probatio
from homeassistant.core import ServiceCall, ServiceResponse, valid_entity_id
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.json import json_dumps
from homeassistant.helpers.script import script_stack_cv
from homeassistant.util.ulid import ulid_now

from ..const import DOMAIN
from ..core.deliveries import MAX_SPACING_DAYS, Delivery, edited
from ..feeds.settings import clean_values
from ..inbox.inboxes import get_inboxes
from ..notices.messages import RefusedError, describe
from ..notices.times import iso_time, now
from ..outbox.call import StoredTarget, shown_data, stored_target, target_of
from ..outbox.outbox import Outbox, get_outbox
from ..runtime import async_runtime
from .times import duration, requested_time

_TARGET = probatio.Schema(cv.TARGET_SERVICE_FIELDS)


def _action(call: ServiceCall) -> str:
    """A user is told at once of a missing action. An automation cannot try again, so it waits."""
    action: str = call.data["action"].strip().lower()
    domain, _, name = action.partition(".")
    may_wait = script_stack_cv.get() and not call.context.user_id and valid_entity_id(action)
    if not (may_wait or call.hass.services.has_service(domain, name)):
        raise RefusedError("unknown_action", action=action)
    return action


def _target(value: Any) -> StoredTarget:
    try:
        target = _TARGET(value or {})
        json_dumps(target)
    except probatio.Invalid, TypeError:
        raise RefusedError("invalid_target") from None
    return stored_target(target)


def _data(value: Any) -> str:
    try:
        if not isinstance(value or {}, dict):
            raise TypeError(value)
        return json_dumps(value or {})
    except TypeError:
        raise RefusedError("invalid_data") from None


def _changes(call: ServiceCall) -> dict[str, Any]:
    """The given fields but the time, as a delivery holds them."""
    given = call.data
    changes: dict[str, Any] = clean_values({"name": given.get("name")})
    if "action" in given:
        changes["action"] = _action(call)
    if "target" in given:
        changes["target"] = _target(given["target"])
    if "data" in given:
        changes["data"] = _data(given["data"])
    if "spacing" in given:
        changes["spacing"] = duration(given["spacing"] or 0, MAX_SPACING_DAYS)
    return changes


async def _async_outbox(call: ServiceCall) -> Outbox:
    """A run that was under way when Feedwatch was disabled may still leave its deliveries."""
    if call.hass.config_entries.async_entries(DOMAIN) and get_inboxes(call.hass).has_started(
        call.context
    ):
        return get_outbox(call.hass)
    return (await async_runtime(call.hass)).outbox


async def schedule_delivery(call: ServiceCall) -> ServiceResponse:
    """Store a call of an action for later."""
    outbox = await _async_outbox(call)
    changes = _changes(call)
    delivery = await outbox.async_add(
        Delivery(
            id=call.data.get("delivery_id") or ulid_now(),
            at=requested_time(call.data) or now(),
            user_id=call.context.user_id,
            **{"name": changes["action"]} | changes,
        )
    )
    return {"delivery_id": delivery.id, "at": iso_time(outbox.time_of(delivery))}


async def update_delivery(call: ServiceCall) -> ServiceResponse:
    """Change a delivery. A new time or a corrected call revives one that has failed."""
    outbox = await _async_outbox(call)
    changes, at = _changes(call), requested_time(call.data)
    is_new_call = changes.keys() & {"action", "target", "data"}
    async with outbox.editing(call.data["delivery_id"]) as old:
        if old.reminder and is_new_call:
            raise RefusedError("reminder_is_private")
        # Nobody's rights are lent to a call that somebody else has chosen.
        if is_new_call or (call.context.user_id and not old.reminder):
            changes["user_id"] = call.context.user_id
        new = await outbox.async_update(edited(old, replace(old, **changes), at, now()))
    return {"delivery_id": new.id, "at": iso_time(new.at)}


async def cancel_delivery(call: ServiceCall) -> None:
    """Delete a delivery that waits or has failed."""
    outbox = await _async_outbox(call)
    async with outbox.editing(call.data["delivery_id"]) as delivery:
        await outbox.async_cancel(delivery)


async def get_deliveries(call: ServiceCall) -> ServiceResponse:
    """List the deliveries in order of time."""
    outbox = await _async_outbox(call)
    return {
        "deliveries": [
            {
                "delivery_id": delivery.id,
                "name": delivery.name,
                "status": str(delivery.status),
                "handed_over": delivery.is_handed_over,
                "at": iso_time(outbox.time_of(delivery)),
                "action": delivery.action,
                "target": target_of(delivery),
                "data": shown_data(delivery),
                "spacing": delivery.spacing,
                "attempts": delivery.attempts,
                "error": describe(delivery.problem),
            }
            for delivery in sorted(outbox.deliveries.values(), key=outbox.time_of)
        ]
    }
