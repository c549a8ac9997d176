"""Whether a call would do anything. Home Assistant skips in silence what it cannot act on."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from homeassistant.const import ENTITY_MATCH_ALL, STATE_UNAVAILABLE
from homeassistant.core import HomeAssistant, Service, State
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.target import TargetSelection, async_extract_referenced_entity_ids

from ..inbox.owner import has_room

SCRIPT = "script"

type Description = Mapping[str, Any]


class Reach(NamedTuple):
    """What a call would come to."""

    acts: bool
    missed: list[str]
    """The entities, devices, areas and labels that it names, and would not act on."""


def reach_of(
    hass: HomeAssistant,
    service: Service,
    description: Description,
    data: Mapping[str, Any],
    target: Mapping[str, Any],
) -> Reach:
    """What a call would come to. With no target, that is the action's business."""
    schema = service.schema
    on_entities = schema is not None and cv.is_entity_service_schema(schema)
    kinds: list[Description] = []
    if schema and on_entities:
        target = schema({**data, **target})  # Such an action also takes its target from the data.
        kinds = description.get("target", {}).get("entity", [])
    if not TargetSelection(dict(target)).has_any_target:
        return Reach(acts=True, missed=[])
    if target.get("entity_id") == ENTITY_MATCH_ALL:
        if not on_entities:
            return Reach(acts=True, missed=[])
        everything = {**target, "entity_id": hass.states.async_entity_ids()}
        return Reach(_reach(hass, everything, kinds, on_entities=True).acts, [])
    return _reach(hass, target, kinds, on_entities=on_entities)


def is_busy(hass: HomeAssistant, domain: str, name: str, target: Mapping[str, Any]) -> bool:
    """Whether the call is of scripts that all have no room, and would only log that."""
    if domain != SCRIPT:
        return False
    entity_ids = {er.async_get(hass).async_get_entity_id(SCRIPT, SCRIPT, name) or ""}
    if name == "turn_on":
        selected = async_extract_referenced_entity_ids(hass, TargetSelection(dict(target)))
        entity_ids = selected.referenced | selected.indirectly_referenced
    states = [
        state for state in map(hass.states.get, entity_ids) if state and state.domain == SCRIPT
    ]
    return bool(states) and not any(
        has_room(state) or state.attributes.get("mode") == "restart" for state in states
    )


def _reach(
    hass: HomeAssistant, target: Mapping[str, Any], kinds: list[Description], *, on_entities: bool
) -> Reach:
    selected = async_extract_referenced_entity_ids(hass, TargetSelection(dict(target)))
    reached = {
        state.entity_id
        for state in map(hass.states.get, selected.referenced | selected.indirectly_referenced)
        if state and state.state != STATE_UNAVAILABLE
        if not kinds or any(_is_of_kind(hass, state, kind) for kind in kinds)
    }
    # Other actions may act on a device as such.
    devices = set() if on_entities else selected.referenced_devices - selected.missing_devices
    missed = (selected.referenced - reached).union(
        selected.missing_devices,
        selected.missing_areas,
        selected.missing_floors,
        selected.missing_labels,
    )
    return Reach(bool(reached or devices), sorted(missed))


def _is_of_kind(hass: HomeAssistant, state: State, kind: Description) -> bool:
    """Whether an entity fits one of the filters in the description of an action's target."""
    entry = er.async_get(hass).async_get(state.entity_id)
    traits = {"domain": state.domain, "device_class": state.attributes.get("device_class")}
    if entry:
        traits["integration"] = entry.platform
    features = state.attributes.get("supported_features", 0)
    return all(
        value in cv.ensure_list(kind[name]) for name, value in traits.items() if name in kind
    ) and any(features & needed == needed for needed in kind.get("supported_features") or [0])
