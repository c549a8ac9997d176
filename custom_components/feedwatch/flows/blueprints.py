"""Copies the blueprints into the user's configuration, never over a file that they changed."""

from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from homeassistant.components.automation.helpers import async_get_blueprints
from homeassistant.const import SERVICE_RELOAD
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.setup import async_when_setup
from homeassistant.util.file import write_utf8_file_atomic

from ..const import DOMAIN, LOGGER
from ..inbox.owner import AUTOMATION
from ..notices.messages import RefusedError

SHIPPED = Path(__file__).parent.parent / "blueprints"


class _Copies(NamedTuple):
    """The names of the user's copies, by what became of them."""

    current: list[str]
    replaced: list[str]
    """Those of `current` that were from another release."""
    kept: list[str]


def _stamp(text: bytes) -> bytes:
    """The first line of a copy. It tells an untouched copy of any release from a changed one."""
    checksum = sha256(text).hexdigest()[:16]
    return f"# Feedwatch replaces this file only while it is unchanged: {checksum}".encode()


def _is_untouched(copy: bytes) -> bool:
    first, _, rest = copy.partition(b"\n")
    return first == _stamp(rest)


def _copy(folder: Path, add_missing: bool) -> _Copies:
    copies = _Copies([], [], [])
    for source in sorted(SHIPPED.glob("*.yaml")):
        copy = folder / source.name
        old = copy.read_bytes() if copy.exists() else None
        if old is None and not add_missing:
            continue
        if old is not None and not _is_untouched(old):
            copies.kept.append(source.name)
            continue
        text = source.read_bytes()
        if (new := _stamp(text) + b"\n" + text) != old:
            folder.mkdir(parents=True, exist_ok=True)
            write_utf8_file_atomic(str(copy), new, mode="wb")
            copies.replaced.extend([source.name] if old else [])
        copies.current.append(source.name)
    return copies


async def _async_copy(hass: HomeAssistant, *, add_missing: bool) -> _Copies:
    folder = Path(hass.config.path("blueprints", AUTOMATION, DOMAIN))
    try:
        copies = await hass.async_add_executor_job(_copy, folder, add_missing)
    except (HomeAssistantError, OSError) as error:
        raise RefusedError("blueprints_not_written", error=error) from error
    if copies.replaced:
        LOGGER.info("Updated the blueprints %s", ", ".join(copies.replaced))
        async_when_setup(hass, AUTOMATION, _async_reload)
    return copies


async def _async_reload(hass: HomeAssistant, domain: str) -> None:
    """A reload reads the blueprints again, and restarts only the automations that have changed."""
    await hass.services.async_call(domain, SERVICE_RELOAD, blocking=True)


async def async_install_blueprints(hass: HomeAssistant) -> tuple[list[str], list[str]]:
    """Return the names of the files that are installed, and of those that were left alone."""
    copies = await _async_copy(hass, add_missing=True)
    await async_get_blueprints(hass).async_reset_cache()
    return copies.current, copies.kept


async def async_update_blueprints(hass: HomeAssistant) -> None:
    """Replace untouched copies from another release. One that the user has deleted stays away."""
    try:
        await _async_copy(hass, add_missing=False)
    except RefusedError as error:
        LOGGER.warning("Cannot update the blueprints: %s", error.__cause__)
