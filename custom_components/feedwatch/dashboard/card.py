"""Has the frontend load the card, also on a dashboard that opens while Home Assistant starts."""

from homeassistant.components.frontend import add_extra_js_url
from homeassistant.components.http import StaticPathConfig
from homeassistant.components.lovelace.const import LOVELACE_DATA
from homeassistant.components.lovelace.resources import ResourceStorageCollection
from homeassistant.core import HomeAssistant
from homeassistant.loader import async_get_loaded_integration

from ..const import DOMAIN

# The folder with no version is for dashboard resources, which outlast upgrades.
RESOURCES = f"/{DOMAIN}/card"

# Dashboards are served before Feedwatch is set up, and the frontend asks for its modules only once.
# A dashboard resource is there from the start, and this one needs no file. For half an hour, it
# asks for the card until it is there. A browser never asks twice for one address.
_STARTER_PREFIX = "data:text/javascript,/*Feedwatch*/"
STARTER = _STARTER_PREFIX + (
    "let n=0;const t=setInterval(()=>{"
    "if(++n>600||customElements.get('feedwatch-card'))clearInterval(t);"
    f"else import(location.origin+'{RESOURCES}/feedwatch-card.js%3F'+n).catch(()=>0)"
    "},3000)"
)


async def async_serve_modules(hass: HomeAssistant) -> str:
    """Serve www/, and return where. A folder per version keeps old cached modules from new ones."""
    integration = async_get_loaded_integration(hass, DOMAIN)
    folder, files = f"/{DOMAIN}/{integration.version}", str(integration.file_path / "www")
    await hass.http.async_register_static_paths(
        [StaticPathConfig(path, files, cache_headers=False) for path in (folder, RESOURCES)]
    )
    add_extra_js_url(hass, f"{folder}/feedwatch-card.js")
    return folder


async def async_set_starter(hass: HomeAssistant) -> None:
    """Have the resource while there is a config entry. Resources in YAML are the user's."""
    resources = hass.data[LOVELACE_DATA].resources
    if not isinstance(resources, ResourceStorageCollection):
        return
    await resources.async_get_info()  # This loads them.
    wanted = bool(hass.config_entries.async_entries(DOMAIN))
    ours = [item for item in resources.async_items() if item["url"].startswith(_STARTER_PREFIX)]
    if [item["url"] for item in ours] == ([STARTER] if wanted else []):
        return
    for item in ours:
        await resources.async_delete_item(item["id"])
    if wanted:
        await resources.async_create_item({"res_type": "module", "url": STARTER})
