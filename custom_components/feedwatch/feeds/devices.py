"""The device of each feed and topic, which has its name."""

from homeassistant.config_entries import ConfigEntry, ConfigSubentry
from homeassistant.const import Platform
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN, SUBENTRY_FEED
from ..source.address import host_of
from .settings import clean_name

FEED_MODEL = "Feed"
TOPIC_MODEL = "Topic"


@callback
def register_device(hass: HomeAssistant, entry: ConfigEntry, subentry: ConfigSubentry) -> str:
    """Add a subentry's device, or bring it up to date. Return its id."""
    is_feed = subentry.subentry_type == SUBENTRY_FEED
    device = dr.async_get(hass).async_get_or_create(
        config_entry_id=entry.entry_id,
        config_subentry_id=subentry.subentry_id,
        identifiers={(DOMAIN, subentry.subentry_id)},
        entry_type=dr.DeviceEntryType.SERVICE,
        manufacturer=host_of(subentry.data["url"]) if is_feed else "Feedwatch",
        model=FEED_MODEL if is_feed else TOPIC_MODEL,
        name=subentry.title,
    )
    return device.id


def is_topic(device: dr.DeviceEntry) -> bool:
    """Whether a device is one of our topics."""
    return device.model == TOPIC_MODEL and any(key[0] == DOMAIN for key in device.identifiers)


def latest_sensor(hass: HomeAssistant, subentry_id: str) -> er.RegistryEntry | None:
    """The sensor by which a feed or a topic is exposed to assistants, unless it is disabled."""
    registry = er.async_get(hass)
    entity_id = registry.async_get_entity_id(Platform.SENSOR, DOMAIN, f"{subentry_id}_latest")
    sensor = registry.async_get(entity_id or "")
    return sensor if sensor and not sensor.disabled else None


def exposures_of(hass: HomeAssistant, subentry_id: str) -> set[str]:
    """The assistants to which a feed or a topic is exposed. Such a sensor never is by default."""
    options = sensor.options if (sensor := latest_sensor(hass, subentry_id)) else {}
    return {assistant for assistant, chosen in options.items() if chosen.get("should_expose")}


@callback
def forget_users_name(hass: HomeAssistant, device_id: str, old_name: str) -> None:
    """A feed or a topic was renamed. The same name on its device would hide the new one."""
    devices = dr.async_get(hass)
    if (device := devices.async_get(device_id)) and clean_name(
        device.name_by_user or ""
    ) == old_name:
        devices.async_update_device(device_id, name_by_user=None)


@callback
def follow_rename(hass: HomeAssistant, event: Event[dr.EventDeviceRegistryUpdatedData]) -> None:
    """Rename the feed or topic whose device the user has just renamed."""
    if event.data["action"] != "update" or "name_by_user" not in event.data["changes"]:
        return
    device = dr.async_get(hass).async_get(event.data["device_id"])
    if device is None or not (name := clean_name(device.name_by_user or "")):
        return
    for entry in hass.config_entries.async_entries(DOMAIN):
        for subentry_id, subentry in entry.subentries.items():
            if (DOMAIN, subentry_id) in device.identifiers:
                hass.config_entries.async_update_subentry(entry, subentry, title=name)
