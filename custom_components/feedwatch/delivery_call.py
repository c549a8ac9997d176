"""One attempt at a delivery: the call of its action."""

import asyncio
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import probatio
from homeassistant.const import ENTITY_MATCH_ALL, ENTITY_MATCH_NONE, STATE_UNAVAILABLE
from homeassistant.core import Context, HomeAssistant, SupportsResponse
from homeassistant.exceptions import ServiceNotFound, ServiceValidationError, Unauthorized
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.script import script_stack_cv
from homeassistant.helpers.target import TargetSelection, async_extract_referenced_entity_ids
from homeassistant.util.json import json_loads_object

from .core.deliveries import Delivery
from .core.state import Problem
from .source.address import without_secrets

CALL_SECONDS = 60
MAX_ERROR = 300

_ADDRESS = re.compile(r"https?://[^\s\"'<>]+")


class Failure(NamedTuple):
    """Why an attempt failed, and whether another one would fail the same way."""

    problem: Problem
    final: bool = False


def target_of(delivery: Delivery) -> dict[str, Any]:
    """The delivery's target as actions take it."""
    words = ((ENTITY_MATCH_ALL,), (ENTITY_MATCH_NONE,))
    return {key: ids[0] if ids in words else list(ids) for key, ids in delivery.target}


async def async_call(hass: HomeAssistant, delivery: Delivery) -> Failure | None:
    """Call the action. The data goes in as it is stored: nothing here renders a template."""
    if delivery.user_id:
        user = await hass.auth.async_get_user(delivery.user_id)
        if user is None or not user.is_active:
            return Failure(Problem("user_gone"), final=True)
    domain, name = delivery.action.split(".")
    target = target_of(delivery)
    if not hass.services.has_service(domain, name):
        return Failure(Problem("action_not_loaded"))
    if _is_out_of_reach(hass, target):
        return Failure(Problem("target_unavailable"))
    # The timer inherits the scripts that were running when it was set, and they have ended.
    script_stack_cv.set([])
    try:
        async with asyncio.timeout(CALL_SECONDS):
            await hass.services.async_call(
                domain,
                name,
                json_loads_object(delivery.data),
                blocking=True,
                context=Context(user_id=delivery.user_id),
                target=target,
                return_response=hass.services.supports_response(domain, name)
                is SupportsResponse.ONLY,
            )
    except TimeoutError:
        return Failure(Problem("action_timed_out", (("limit", str(CALL_SECONDS)),)))
    except Exception as error:  # noqa: BLE001 - another integration's action may raise anything
        return _failure(error)
    return None


def _is_out_of_reach(hass: HomeAssistant, target: Mapping[str, Any]) -> bool:
    """Home Assistant skips a missing or unavailable entity and reports success."""
    selection = TargetSelection(dict(target))
    if not selection.has_any_target or ENTITY_MATCH_ALL in selection.entity_ids:
        return False
    selected = async_extract_referenced_entity_ids(hass, selection)
    registry = er.async_get(hass)
    entity_ids = [
        er.async_resolve_entity_id(registry, one) or one
        for one in selected.referenced | selected.indirectly_referenced
    ]
    states = map(hass.states.get, entity_ids)
    return bool(entity_ids) and all(not one or one.state == STATE_UNAVAILABLE for one in states)


def _failure(error: Exception) -> Failure:
    text = _ADDRESS.sub(lambda url: without_secrets(url[0]), str(error)) or type(error).__name__
    details = (("error", text[:MAX_ERROR].encode(errors="replace").decode()),)
    refusals = (probatio.Invalid, ServiceValidationError, Unauthorized)
    if isinstance(error, refusals) and not isinstance(error, ServiceNotFound):
        return Failure(Problem("action_refused", details), final=True)
    return Failure(Problem("action_failed", details))
