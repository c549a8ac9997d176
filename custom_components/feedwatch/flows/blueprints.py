"""Copies the blueprints into the user's configuration, never over a file that they changed."""

from hashlib import sha256
from pathlib import Path

from homeassistant.components.automation.helpers import async_get_blueprints
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util.file import write_utf8_file_atomic

from ..const import DOMAIN
from ..notices.messages import RefusedError

SHIPPED = Path(__file__).parent.parent / "blueprints"


def _stamp(text: bytes) -> bytes:
    """The first line of a copy. It tells an untouched copy of any release from a changed one."""
    checksum = sha256(text).hexdigest()[:16]
    return f"# Feedwatch replaces this file only while it is unchanged: {checksum}".encode()


def _is_untouched(path: Path) -> bool:
    first, _, rest = path.read_bytes().partition(b"\n")
    return first == _stamp(rest)


def _install(folder: Path) -> tuple[list[str], list[str]]:
    folder.mkdir(parents=True, exist_ok=True)
    copied, kept = [], []
    for source in sorted(SHIPPED.glob("*.yaml")):
        copy = folder / source.name
        if copy.exists() and not _is_untouched(copy):
            kept.append(source.name)
        else:
            text = source.read_bytes()
            write_utf8_file_atomic(str(copy), _stamp(text) + b"\n" + text, mode="wb")
            copied.append(source.name)
    return copied, kept


async def async_install_blueprints(hass: HomeAssistant) -> tuple[list[str], list[str]]:
    """Return the names of the files that were copied, and of those that were left alone."""
    folder = Path(hass.config.path("blueprints", "automation", DOMAIN))
    try:
        result = await hass.async_add_executor_job(_install, folder)
    except (HomeAssistantError, OSError) as error:
        raise RefusedError("blueprints_not_written", error=error) from error
    await async_get_blueprints(hass).async_reset_cache()
    return result
