"""A custom integration through which the benchmark and the fault runs see inside the process."""

from homeassistant.core import HomeAssistant
from homeassistant.helpers.typing import ConfigType

from .floor import start_floor
from .journal import start_journal
from .meters import start_meters
from .profile import start_profile


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Start the meters, and the journal if `probe: {journal: PATH}` asks for it."""
    start_meters(hass)
    start_floor(hass)
    start_profile(hass)
    if path := (config["probe"] or {}).get("journal"):
        start_journal(hass, hass.config.path(path))
    return True
