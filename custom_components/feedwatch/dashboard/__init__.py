"""The card and the page: serving them, and what they are sent."""

from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntry, ConfigEntryChange
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect

from ..const import DOMAIN
from .card import async_serve_modules, async_set_starter
from .commands import async_setup_commands
from .download import OpmlView
from .page import async_set_page


async def async_setup_dashboard(hass: HomeAssistant) -> None:
    """Serve the card and the page, which follow the config entry from here on."""
    async_setup_commands(hass)
    hass.http.register_view(OpmlView())
    folder = await async_serve_modules(hass)

    async def follow(entry: ConfigEntry) -> None:
        # A reload holds the lock throughout, and so throws nobody off the page.
        async with entry.setup_lock:
            await async_set_page(hass, folder)
            await async_set_starter(hass)

    @callback
    def on_entry(_change: ConfigEntryChange, entry: ConfigEntry) -> None:
        if entry.domain == DOMAIN:
            hass.async_create_task(follow(entry), f"{DOMAIN} page", eager_start=False)

    async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, on_entry)
