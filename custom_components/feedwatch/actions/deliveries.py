"""The actions of the outbox."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import probatio
from homeassistant.core import ServiceCall, ServiceResponse
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.json import json_dumps
from homeassistant.util.json import json_loads_object
from homeassistant.util.ulid import ulid_now

from ..const import DOMAIN
from ..core.deliveries import MAX_SPACING_DAYS, Delivery, edited
from ..feeds.settings import clean_values
from ..inbox.inboxes import get_inboxes
from ..notices.messages import RefusedError, describe
from ..notices.times import iso_time, now
from ..outbox.call import StoredTarget, stored_target, target_of
from ..outbox.outbox import Outbox, get_outbox
from ..runtime import async_runtime
from .times import MAX_YEARS, duration, upcoming

_TARGET = probatio.Schema(cv.TARGET_SERVICE_FIELDS)


def _time(given: Mapping[str, Any]) -> float | None:
    """When the call asks for. A time in the past means now."""
    if "at" in given and "delay" in given:
        raise RefusedError("at_or_delay")
    if "delay" in given:
        return now() + duration(given["delay"])
    if "at" not in given:
        return None
    at = upcoming(given["at"])
    if at > now() + MAX_YEARS * 365 * 86400:
        raise RefusedError("invalid_time", value=given["at"])
    return max(now(), at)


def _action(call: ServiceCall) -> str:
    action: str = call.data["action"].strip().lower()
    domain, _, name = action.partition(".")
    if not call.hass.services.has_service(domain, name):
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
            id=ulid_now(),
            at=_time(call.data) or now(),
            user_id=call.context.user_id,
            **{"name": changes["action"]} | changes,
        )
    )
    return {"delivery_id": delivery.id, "at": iso_time(delivery.at)}


async def update_delivery(call: ServiceCall) -> ServiceResponse:
    """Change a delivery. A new time or a corrected call revives one that has failed."""
    outbox = await _async_outbox(call)
    changes, at = _changes(call), _time(call.data)
    # Nobody's rights are lent to a call that somebody else has chosen.
    if call.context.user_id or changes.keys() & {"action", "target", "data"}:
        changes["user_id"] = call.context.user_id
    async with outbox.editing(call.data["delivery_id"]) as old:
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
                "delivery_id": one.id,
                "name": one.name,
                "status": str(one.status),
                "at": iso_time(outbox.time_of(one)),
                "action": one.action,
                "target": target_of(one),
                "data": json_loads_object(one.data),
                "spacing": one.spacing,
                "attempts": one.attempts,
                "error": describe(one.problem),
            }
            for one in sorted(outbox.deliveries.values(), key=outbox.time_of)
        ]
    }
