"""A custom integration through which the benchmark and the fault runs see inside the process."""

from homeassistant.core import HomeAssistant
from homeassistant.helpers.typing import ConfigType

from .floor import start_floor
from .journal import start_journal
from .meters import start_meters
from .profile import async_start_profiler


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Start the meters, and what `probe: {journal: PATH, profile: true}` asks for."""
    start_meters(hass)
    start_floor(hass)
    options = config["probe"] or {}
    if options.get("profile"):
        await async_start_profiler(hass)
    if path := options.get("journal"):
        start_journal(hass, hass.config.path(path))
    return True
