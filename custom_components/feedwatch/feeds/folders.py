"""Other readers' folders, which are the labels on a feed's device."""

from collections.abc import Iterable

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import label_registry as lr

from .feed import Feed


def folders_of(hass: HomeAssistant, feed: Feed) -> tuple[str, ...]:
    """The names of a feed's labels, sorted."""
    device = dr.async_get(hass).async_get(feed.device_id)
    labels = map(lr.async_get(hass).async_get_label, device.labels if device else ())
    return tuple(sorted(label.name for label in labels if label))


@callback
def set_folders(hass: HomeAssistant, feed: Feed, names: Iterable[str]) -> None:
    """Give a feed these labels and no others. Those that are missing are made."""
    registry = lr.async_get(hass)
    labels = (
        registry.async_get_label_by_name(name) or registry.async_create(name) for name in names
    )
    dr.async_get(hass).async_update_device(
        feed.device_id, labels={label.label_id for label in labels}
    )
