"""Which feeds and topics an ordinary Home Assistant target means."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from homeassistant.const import ENTITY_MATCH_ALL
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.target import TargetSelection, async_extract_referenced_entity_ids

from ..const import DOMAIN
from ..notices.messages import RefusedError
from .devices import is_topic
from .feed import Feed

EXCLUDE = "exclude"
HAS_EXCLUSIONS = EXCLUDE in cv.TARGET_FIELDS
"""Whether this release of Home Assistant lets a target exclude another."""

_ID_KEYS = ("entity_id", "device_id", "area_id", "floor_id", "label_id")

type Target = Mapping[str, Any]


class _Device(Protocol):
    @property
    def device_id(self) -> str: ...


@dataclass(frozen=True, slots=True)
class TargetDevices:
    """The devices that a target takes in. None stands for all."""

    included: set[str] | None
    excluded: set[str]

    def __contains__(self, device_id: str) -> bool:
        included = self.included is None or device_id in self.included
        return included and device_id not in self.excluded

    def topics_among[T: _Device](self, topics: Iterable[T]) -> list[T]:
        """The topics that it names. To all feeds they would add nothing."""
        if self.included is None:
            return []
        return [topic for topic in topics if topic.device_id in self]


def is_exclusion(value: object) -> bool:
    """A call's target and data arrive merged. A mapping is the target's, and a list our filter."""
    return HAS_EXCLUSIONS and isinstance(value, Mapping)


def target_devices(hass: HomeAssistant, target: Target) -> TargetDevices:
    """No target means all feeds, also those that are added later. So does Feedwatch's device."""
    is_all = _names_nothing(target) or _names_feedwatch(hass, target)
    return TargetDevices(None if is_all else _devices(hass, target), _excluded(hass, target))


def targeted(hass: HomeAssistant, target: Target, feeds: Iterable[Feed]) -> list[Feed]:
    """Those of the feeds whose device, or one of whose entities, the target takes in."""
    aim = target_devices(hass, target)
    return [feed for feed in feeds if feed.device_id in aim]


def require_any(target: Target, aim: TargetDevices, ours: Iterable[_Device]) -> None:
    """Refuse a target that names devices or entities, if none of them is among ours."""
    selection = _selection(target)
    if aim.included is None or not (selection.device_ids or selection.entity_ids):
        return
    if aim.included.isdisjoint(device.device_id for device in ours):
        raise RefusedError("no_such_feed")


def chosen(hass: HomeAssistant, target: Target, feeds: Iterable[Feed]) -> list[Feed]:
    """The feeds to change or delete. A slip must not mean all of them, or all of a topic's."""
    if _names_nothing(target):
        raise RefusedError("target_required")
    if topic := next(filter(is_topic, _named_devices(hass, target)), None):
        raise RefusedError("topic_is_no_feed", name=topic.name)
    return _chosen(hass, target, feeds, "no_such_feed")


def chosen_topics[T: _Device](hass: HomeAssistant, target: Target, topics: Iterable[T]) -> list[T]:
    """The topics to change or delete."""
    return _chosen(hass, target, topics, "no_such_topic")


def _chosen[T: _Device](
    hass: HomeAssistant, target: Target, among: Iterable[T], refusal: str
) -> list[T]:
    aim = TargetDevices(_devices(hass, target), _excluded(hass, target))
    if not (found := [device for device in among if device.device_id in aim]):
        raise RefusedError(refusal)
    return found


def _selection(target: Target) -> TargetSelection:
    return TargetSelection({key: target[key] for key in _ID_KEYS if key in target})


def _names_nothing(target: Target) -> bool:
    return target.get("entity_id") == ENTITY_MATCH_ALL or not any(map(target.get, _ID_KEYS))


def _names_feedwatch(hass: HomeAssistant, target: Target) -> bool:
    ours = {(DOMAIN, entry.entry_id) for entry in hass.config_entries.async_entries(DOMAIN)}
    return any(ours & device.identifiers for device in _named_devices(hass, target))


def _named_devices(hass: HomeAssistant, target: Target) -> Iterable[dr.DeviceEntry]:
    selection = _selection(target)
    device_ids = selection.device_ids | _owners(hass, selection.entity_ids)
    devices = (dr.async_get(hass).async_get(device_id) for device_id in device_ids)
    return [device for device in devices if isinstance(device, dr.DeviceEntry)]


def _devices(hass: HomeAssistant, target: Target) -> set[str]:
    found = async_extract_referenced_entity_ids(
        hass, _selection(target), primary_entities_only=False
    )
    return found.referenced_devices | _owners(hass, found.referenced | found.indirectly_referenced)


def _excluded(hass: HomeAssistant, target: Target) -> set[str]:
    """One excluded entity, hidden or not, excludes its feed."""
    if not is_exclusion(exclude := target.get(EXCLUDE, ())):
        return set()
    registry, selection = er.async_get(hass), _selection(exclude)
    entities = [
        *(
            one
            for label in selection.label_ids
            for one in er.async_entries_for_label(registry, label)
        ),
        *(one for area in selection.area_ids for one in er.async_entries_for_area(registry, area)),
    ]
    return _devices(hass, exclude) | {one.device_id for one in entities if one.device_id}


def _owners(hass: HomeAssistant, entity_ids: Iterable[str]) -> set[str]:
    entities = map(er.async_get(hass).async_get, entity_ids)
    return {entity.device_id for entity in entities if entity and entity.device_id}
