"""One attempt at a delivery: the call of its action."""

import asyncio
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import probatio
from homeassistant.config_entries import ConfigEntry, ConfigEntryState
from homeassistant.const import ENTITY_MATCH_ALL, ENTITY_MATCH_NONE
from homeassistant.core import Context, HomeAssistant, ServiceCall, SupportsResponse
from homeassistant.exceptions import ServiceNotFound, ServiceValidationError, Unauthorized
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.script import script_stack_cv
from homeassistant.helpers.service import async_get_all_descriptions
from homeassistant.util.json import json_loads_object

from ..const import DOMAIN
from ..core.deliveries import Delivery
from ..core.digest import digest
from ..core.schedule.state import Problem
from ..notices.messages import describe
from ..source.address import without_secrets
from .reach import Description, is_busy, reach_of
from .recipients import find_recipient, recipient_of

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


def shown_data(delivery: Delivery) -> dict[str, Any]:
    """The delivery's data for administrators, who are not to read a reminder."""
    return {} if delivery.reminder else json_loads_object(delivery.data)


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
        # A phone may have gone to another user since.
        if delivery.reminder and not find_recipient(hass, user, recipient_of(delivery)):
            return Result(problem=Problem("target_unavailable"))
    # The timer inherits the scripts that were running when it was set, and they have ended.
    script_stack_cv.set([])
    try:
        async with asyncio.timeout(CALL_SECONDS) as limit:
            return await _async_call(hass, delivery)
    except Exception as error:  # noqa: BLE001 - another integration's action may raise anything
        if limit.expired():
            return Result(problem=Problem("action_too_slow"), final=True)
        return _failure(hass, delivery, error)


async def _async_call(hass: HomeAssistant, delivery: Delivery) -> Result:
    domain, name = delivery.action.split(".")
    if not hass.services.has_service(domain, name):
        return Result(problem=Problem("action_not_loaded"))
    description = (await async_get_all_descriptions(hass)).get(domain, {}).get(name, {})
    data = _default_data(hass, delivery, description) | json_loads_object(delivery.data)
    target, registry = target_of(delivery), er.async_get(hass)
    for block in (target, target.get(_EXCLUDE, {})):
        if isinstance(ids := block.get("entity_id"), list):
            block["entity_id"] = [er.async_resolve_entity_id(registry, id_) or id_ for id_ in ids]
    service = hass.services.async_services_for_domain(domain)[name]
    reach = reach_of(hass, service, description, data, target)
    if not reach.acts:
        return Result(problem=Problem("target_unavailable"))
    if is_busy(hass, domain, name, target):
        return Result(problem=Problem("script_busy"))
    if delivery.reminder:
        # An ordinary call would put its data on the bus, and so into the logbook.
        checked = service.schema(data | target) if service.schema else data
        if task := hass.async_run_hass_job(service.job, ServiceCall(hass, domain, name, checked)):
            await task
    else:
        await hass.services.async_call(
            domain,
            name,
            data,
            blocking=True,
            context=Context(user_id=delivery.user_id),
            target=target,
            return_response=service.supports_response is SupportsResponse.ONLY,
        )
    missed = Problem("target_missed", (("missed", ", ".join(reach.missed)[:MAX_ERROR]),))
    return Result(sent=True, problem=missed if reach.missed else None)


def _default_data(
    hass: HomeAssistant, delivery: Delivery, description: Description
) -> dict[str, Any]:
    """A key by which the server knows a retry, and the account if there is only one."""
    fields, defaults = description.get("fields", {}), {}
    if "idempotency_key" in fields:
        defaults["idempotency_key"] = f"{DOMAIN}-{digest(delivery.id + delivery.data):016x}"
    accounts = _accounts(hass, delivery)
    if fields.get("config_entry_id", {}).get("required") and len(accounts) == 1:
        defaults["config_entry_id"] = accounts[0].entry_id
    return defaults


def _accounts(hass: HomeAssistant, delivery: Delivery) -> list[ConfigEntry]:
    """The config entries of the action's integration."""
    return hass.config_entries.async_entries(delivery.action.split(".")[0], include_ignore=False)


def _failure(hass: HomeAssistant, delivery: Delivery, error: Exception) -> Result:
    if _is_not_loaded(error, _accounts(hass, delivery)):
        return Result(problem=Problem("action_not_loaded"))
    # An action's own words may quote the data.
    text = "" if delivery.reminder else str(error)
    text = _ADDRESS.sub(lambda url: without_secrets(url[0]), text) or type(error).__name__
    details = (("error", text[:MAX_ERROR].encode(errors="replace").decode()),)
    if isinstance(error, (probatio.Invalid, ServiceValidationError, Unauthorized)):
        return Result(problem=Problem("action_refused", details), final=True)
    return Result(problem=Problem("action_failed", details))


def _is_not_loaded(error: Exception, accounts: list[ConfigEntry]) -> bool:
    """Integrations say so with the same kind of error as for bad data, each in its own words."""
    if not isinstance(error, ServiceValidationError):
        return False
    states = {entry.state for entry in accounts}
    return (
        isinstance(error, ServiceNotFound)
        or (error.translation_key or "").endswith("not_loaded")
        or (bool(states) and ConfigEntryState.LOADED not in states)
    )


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
