"""Errors in the words that users read."""

import re
from collections import defaultdict
from collections.abc import Mapping

from homeassistant.core import HomeAssistant, async_get_hass
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers.translation import async_get_cached_translations

from ..const import DOMAIN
from ..core.schedule.state import Problem

_PUNCTUATION = re.compile(r"[!#&()*+\-.:<>@\[\\\]_`|~]")


class RefusedError(ServiceValidationError):
    """What the user asked for cannot be done. Actions raise it, and forms show it."""

    def __init__(self, reason: str, **details: object) -> None:
        self.reason = reason
        self.details = {name: str(value) for name, value in details.items()}
        super().__init__(
            translation_domain=DOMAIN, translation_key=reason, translation_placeholders=self.details
        )

    @property
    def problem(self) -> Problem:
        """The same as a value."""
        return Problem(self.reason, tuple(self.details.items()))


def describe(problem: Problem | None) -> str | None:
    """A problem as a sentence."""
    if problem is None:
        return None
    message = phrase("exceptions", f"{problem.reason}.message", dict(problem.details))
    return message.rstrip(".")


def phrase(
    category: str, key: str, details: Mapping[str, object], hass: HomeAssistant | None = None
) -> str:
    """A text of the translations, in the language of the installation.

    Outside the event loop, it needs `hass`.
    """
    hass = hass or async_get_hass()
    name = f"component.{DOMAIN}.{category}.{key}"
    for language in (hass.config.language, "en"):
        if text := async_get_cached_translations(hass, language, category, DOMAIN).get(name):
            return text.format_map(defaultdict(str, details))
    return key


def as_markdown(text: str) -> str:
    """Text that stays text in a dialog or a repair, which are Markdown."""
    return _PUNCTUATION.sub(r"\\\g<0>", " ".join(text.split()))


def all_as_markdown(texts: Mapping[str, object]) -> dict[str, str]:
    """Placeholders that stay text."""
    return {name: as_markdown(str(text)) for name, text in texts.items()}
