"""The live objects of the config entry."""

from dataclasses import dataclass

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from .const import DOMAIN
from .coordinator import FeedCoordinator
from .messages import RefusedError
from .outbox import Outbox
from .roster import Roster


@dataclass(frozen=True, slots=True)
class Runtime:
    """What `runtime_data` holds."""

    coordinator: FeedCoordinator
    roster: Roster
    outbox: Outbox


type FeedwatchEntry = ConfigEntry[Runtime]


def loaded_runtime(hass: HomeAssistant) -> Runtime:
    """The live objects, or a refusal while the integration is not loaded."""
    entries: list[FeedwatchEntry] = hass.config_entries.async_loaded_entries(DOMAIN)
    if not entries:
        raise RefusedError("not_loaded")
    return entries[0].runtime_data
