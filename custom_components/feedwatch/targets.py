"""Which feeds an ordinary Home Assistant target means."""

from collections.abc import Iterable, Mapping
from typing import Any

from homeassistant.const import ENTITY_MATCH_ALL
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.target import TargetSelection, async_extract_referenced_entity_ids

from .feed import Feed
from .messages import RefusedError

TARGET_KEYS = tuple(str(key) for key in cv.TARGET_SERVICE_FIELDS)


def is_everything(target: Mapping[str, Any]) -> bool:
    """No target means all feeds, also those that are added later."""
    return target.get("entity_id") == ENTITY_MATCH_ALL or not any(map(target.get, TARGET_KEYS))


def targeted(hass: HomeAssistant, target: Mapping[str, Any], feeds: Iterable[Feed]) -> list[Feed]:
    """Those of the feeds whose device, or one of whose entities, the target takes in."""
    if is_everything(target):
        return list(feeds)
    selected = async_extract_referenced_entity_ids(
        hass, TargetSelection(dict(target)), primary_entities_only=False
    )
    entities = map(
        er.async_get(hass).async_get, selected.referenced | selected.indirectly_referenced
    )
    devices = selected.referenced_devices | {entity.device_id for entity in entities if entity}
    return [feed for feed in feeds if feed.device_id in devices]


def targeted_strictly(
    hass: HomeAssistant, target: Mapping[str, Any], feeds: Iterable[Feed]
) -> list[Feed]:
    """Like `targeted`, but it is an error if the named devices and entities hold no feed."""
    found = targeted(hass, target, feeds)
    selection = TargetSelection(dict(target))
    if not found and not is_everything(target) and (selection.device_ids or selection.entity_ids):
        raise RefusedError("no_such_feed")
    return found
