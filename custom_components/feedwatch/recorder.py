"""Lets statistics that were begun with the unit "items" go on without it."""

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er

from .const import DOMAIN


@callback
def async_custom_equivalent_units(hass: HomeAssistant) -> dict[str, dict[str | None, str]]:
    """The earlier unit of each sensor that has statistics, and today's."""
    return {
        entity.entity_id: {"items": ""}
        for entry in hass.config_entries.async_entries(DOMAIN)
        for entity in er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)
        if entity.translation_key in ("total_items", "new_items_today")
    }
