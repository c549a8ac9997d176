"""Each feed's device, whose name is the feed's."""

from homeassistant.config_entries import ConfigEntry, ConfigSubentry
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import device_registry as dr

from ..const import DOMAIN
from ..source.address import host_of
from .settings import clean_name


@callback
def register_device(hass: HomeAssistant, entry: ConfigEntry, subentry: ConfigSubentry) -> str:
    """Add a feed's device, or bring it up to date. Return its id."""
    device = dr.async_get(hass).async_get_or_create(
        config_entry_id=entry.entry_id,
        config_subentry_id=subentry.subentry_id,
        identifiers={(DOMAIN, subentry.subentry_id)},
        entry_type=dr.DeviceEntryType.SERVICE,
        manufacturer=host_of(subentry.data["url"]),
        model="Feed",
        name=subentry.title,
    )
    return device.id


@callback
def forget_users_name(hass: HomeAssistant, device_id: str, old_name: str) -> None:
    """A feed was renamed. The same name on its device would hide the new one."""
    devices = dr.async_get(hass)
    if (device := devices.async_get(device_id)) and clean_name(
        device.name_by_user or ""
    ) == old_name:
        devices.async_update_device(device_id, name_by_user=None)


@callback
def follow_rename(hass: HomeAssistant, event: Event[dr.EventDeviceRegistryUpdatedData]) -> None:
    """Rename the feed whose device the user has just renamed."""
    if event.data["action"] != "update" or "name_by_user" not in event.data["changes"]:
        return
    device = dr.async_get(hass).async_get(event.data["device_id"])
    if device is None or not (name := clean_name(device.name_by_user or "")):
        return
    for entry in hass.config_entries.async_entries(DOMAIN):
        for feed_id, subentry in entry.subentries.items():
            if (DOMAIN, feed_id) in device.identifiers:
                hass.config_entries.async_update_subentry(entry, subentry, title=name)
