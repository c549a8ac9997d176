"""Serves the dashboard card, and has the frontend load it."""

from pathlib import Path

from homeassistant.components.frontend import add_extra_js_url
from homeassistant.components.http import StaticPathConfig
from homeassistant.core import HomeAssistant
from homeassistant.loader import async_get_loaded_integration

from ..const import DOMAIN

FOLDER = str(Path(__file__).parent.parent / "www")


async def async_setup_card(hass: HomeAssistant) -> None:
    """A folder per version keeps a browser from mixing cached modules with new ones.

    The folder with no version is for dashboard resources, which Cast needs.
    """
    version = async_get_loaded_integration(hass, DOMAIN).version
    paths = (f"/{DOMAIN}/{version}", f"/{DOMAIN}/card")
    await hass.http.async_register_static_paths(
        [StaticPathConfig(path, FOLDER, cache_headers=False) for path in paths]
    )
    add_extra_js_url(hass, f"{paths[0]}/feedwatch-card.js")
