"""The page's place in the sidebar."""

from homeassistant.components import frontend, panel_custom
from homeassistant.core import HomeAssistant

from ..const import DOMAIN, OPTION_SIDEBAR


async def async_set_page(hass: HomeAssistant, folder: str) -> None:
    """Have the page while Feedwatch is loaded and wants it. `folder` is where its modules are."""
    entries = hass.config_entries.async_loaded_entries(DOMAIN)
    if not any(entry.options.get(OPTION_SIDEBAR, True) for entry in entries):
        frontend.async_remove_panel(hass, DOMAIN, warn_if_unknown=False)
    elif not frontend.async_panel_exists(hass, DOMAIN):
        await panel_custom.async_register_panel(
            hass,
            frontend_url_path=DOMAIN,
            webcomponent_name="feedwatch-page",
            sidebar_title="Feedwatch",
            sidebar_icon="mdi:rss",
            module_url=f"{folder}/feedwatch-page.js",
        )
