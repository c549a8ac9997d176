"""One attempt at a delivery: the call of its action."""

import asyncio
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import probatio
from homeassistant.const import ENTITY_MATCH_ALL, ENTITY_MATCH_NONE
from homeassistant.core import Context, HomeAssistant, SupportsResponse
from homeassistant.exceptions import ServiceNotFound, ServiceValidationError, Unauthorized
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.script import script_stack_cv
from homeassistant.util.json import json_loads_object

from ..core.deliveries import Delivery
from ..core.schedule.state import Problem
from ..notices.messages import describe
from ..source.address import without_secrets
from .reach import async_reach, is_busy

CALL_SECONDS = 3600
MAX_ERROR = 300
SHORTEST_SECRET = 4

_ADDRESS = re.compile(r"https?://[^\s\"'<>]+")
_EXCLUDE = "exclude"

type StoredTarget = tuple[tuple[str, tuple[str, ...]], ...]


class Result(NamedTuple):
    """How an attempt ended. `final` says that another would be of no use."""

    sent: bool = False
    problem: Problem | None = None
    final: bool = False


def stored_target(target: Mapping[str, Any]) -> StoredTarget:
    """A checked target as a delivery holds it."""
    flat = {key: ids for key, ids in target.items() if key != _EXCLUDE}
    flat |= {f"{_EXCLUDE}.{key}": ids for key, ids in target.get(_EXCLUDE, {}).items()}
    return tuple(sorted((k, tuple(sorted(cv.ensure_list(ids)))) for k, ids in flat.items() if ids))


def target_of(delivery: Delivery) -> dict[str, Any]:
    """The delivery's target as actions take it."""
    target: dict[str, Any] = {}
    for name, ids in delivery.target:
        block, _, key = name.rpartition(".")
        is_word = ids in ((ENTITY_MATCH_ALL,), (ENTITY_MATCH_NONE,))
        (target.setdefault(block, {}) if block else target)[key] = ids[0] if is_word else list(ids)
    return target


def public_reason(delivery: Delivery) -> str | None:
    """Why a delivery is not sent, for every user: an action's own words may quote the data."""
    if (problem := delivery.problem) is None:
        return None
    details = dict(problem.details)
    for text in sorted(_texts(json_loads_object(delivery.data)), key=len, reverse=True):
        if len(text) >= SHORTEST_SECRET and (error := details.get("error")):
            # The error may have been cut off in the middle of the quotation.
            cut = error.rfind(text[:20]) if len(error) == MAX_ERROR else -1
            error = error[:cut] + text if cut >= 0 and text.startswith(error[cut:]) else error
            details["error"] = error.replace(text, "\N{HORIZONTAL ELLIPSIS}")
    return describe(Problem(problem.reason, tuple(details.items())))


async def async_call(hass: HomeAssistant, delivery: Delivery) -> Result:
    """Call the action. The data goes in as it is stored: nothing here renders a template."""
    if delivery.user_id:
        user = await hass.auth.async_get_user(delivery.user_id)
        if user is None or not user.is_active:
            return Result(problem=Problem("user_gone"), final=True)
    # The timer inherits the scripts that were running when it was set, and they have ended.
    script_stack_cv.set([])
    try:
        async with asyncio.timeout(CALL_SECONDS) as limit:
            return await _async_call(hass, delivery)
    except Exception as error:  # noqa: BLE001 - another integration's action may raise anything
        if limit.expired():
            return Result(problem=Problem("action_too_slow"), final=True)
        return _failure(error)


async def _async_call(hass: HomeAssistant, delivery: Delivery) -> Result:
    domain, name = delivery.action.split(".")
    if not hass.services.has_service(domain, name):
        return Result(problem=Problem("action_not_loaded"))
    data, target = json_loads_object(delivery.data), target_of(delivery)
    registry = er.async_get(hass)
    for block in (target, target.get(_EXCLUDE, {})):
        if isinstance(ids := block.get("entity_id"), list):
            block["entity_id"] = [er.async_resolve_entity_id(registry, one) or one for one in ids]
    reach = await async_reach(hass, domain, name, data, target)
    if not reach.acts:
        return Result(problem=Problem("target_unavailable"))
    if is_busy(hass, domain, name, target):
        return Result(problem=Problem("script_busy"))
    await hass.services.async_call(
        domain,
        name,
        data,
        blocking=True,
        context=Context(user_id=delivery.user_id),
        target=target,
        return_response=hass.services.supports_response(domain, name) is SupportsResponse.ONLY,
    )
    missed = Problem("target_missed", (("missed", ", ".join(reach.missed)[:MAX_ERROR]),))
    return Result(sent=True, problem=missed if reach.missed else None)


def _failure(error: Exception) -> Result:
    text = _ADDRESS.sub(lambda url: without_secrets(url[0]), str(error)) or type(error).__name__
    details = (("error", text[:MAX_ERROR].encode(errors="replace").decode()),)
    refusals = (probatio.Invalid, ServiceValidationError, Unauthorized)
    if isinstance(error, refusals) and not isinstance(error, ServiceNotFound):
        return Result(problem=Problem("action_refused", details), final=True)
    return Result(problem=Problem("action_failed", details))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
