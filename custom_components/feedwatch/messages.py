"""Errors and times in the words that users read."""

import re
from collections.abc import Mapping

from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers.translation import async_get_exception_message
from homeassistant.util import dt as dt_util

from .const import DOMAIN
from .core.state import Problem

_PUNCTUATION = re.compile(r"[!#&()*+\-.:<>@\[\\\]_`|~]")


class RefusedError(ServiceValidationError):
    """What the user asked for cannot be done. Actions raise it, and forms show it."""

    def __init__(self, reason: str, **details: object) -> None:
        self.reason = reason
        self.details = {name: str(value) for name, value in details.items()}
        super().__init__(
            translation_domain=DOMAIN, translation_key=reason, translation_placeholders=self.details
        )


def describe(problem: Problem | None) -> str | None:
    """A problem as a sentence."""
    if problem is None:
        return None
    return async_get_exception_message(DOMAIN, problem.reason, dict(problem.details))


def as_markdown(text: str) -> str:
    """Text that stays text in a dialog or a repair, which are Markdown."""
    return _PUNCTUATION.sub(r"\\\g<0>", " ".join(text.split()))


def all_as_markdown(texts: Mapping[str, object]) -> dict[str, str]:
    """Placeholders that stay text."""
    return {name: as_markdown(str(text)) for name, text in texts.items()}


def iso_time(at: float | None) -> str | None:
    """A time for events and responses."""
    return None if at is None else dt_util.utc_from_timestamp(at).isoformat(timespec="seconds")


def local_time(at: float) -> str:
    """A time for a sentence."""
    return dt_util.as_local(dt_util.utc_from_timestamp(at)).strftime("%Y-%m-%d %H:%M:%S")
