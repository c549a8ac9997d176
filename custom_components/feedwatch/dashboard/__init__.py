"""The card and what it is sent."""

from homeassistant.core import HomeAssistant

from .card import async_setup_card
from .websocket import async_setup_websocket


async def async_setup_dashboard(hass: HomeAssistant) -> None:
    """Serve the card, and register its command."""
    async_setup_websocket(hass)
    await async_setup_card(hass)
