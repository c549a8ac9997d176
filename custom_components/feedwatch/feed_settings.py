"""Checks a feed's settings. The form and the actions share the names, checks and messages."""

from collections.abc import Callable, Mapping
from datetime import time
from math import isfinite
from typing import Any

import probatio
from homeassistant.helpers import config_validation as cv

from .core.quiet import QuietHours
from .core.settings import Existing, IdentifyBy, Settings
from .messages import RefusedError
from .source.address import clean_address
from .source.errors import FeedError
from .source.http.fetch import check_headers

MAX_NAME = 200
MAX_WORDS = 500


def _text(value: Any) -> str:
    text = cv.string(value)
    text.encode()  # Half a surrogate pair could not be stored.
    return text


def _name(value: Any) -> str:
    return " ".join(_text(value).split())[:MAX_NAME]


def _whole(low: int, high: int) -> Callable[[Any], int]:
    def check(value: Any) -> int:
        number = float(value)
        if isinstance(value, bool) or not (number.is_integer() and low <= number <= high):
            raise ValueError(value)
        return int(number)

    return check


def _hours(value: Any) -> float | None:
    number = float(value)
    if not isfinite(number) or number < 0:
        raise ValueError(value)
    return number or None


def words(value: Any) -> list[str]:
    """A list of words or phrases. A single one needs no list around it."""
    found = [word for one in cv.ensure_list(value) if (word := _text(one).strip())]
    if len(found) > MAX_WORDS or any(len(word) > MAX_NAME for word in found):
        raise probatio.Invalid(f"at most {MAX_WORDS} phrases of {MAX_NAME} characters")
    return found


def _time(value: Any) -> str:
    return cv.time(value).isoformat()


def _headers(value: Any) -> dict[str, str]:
    if not isinstance(value, Mapping):
        raise FeedError("invalid_header")
    return dict(check_headers({_text(name): _text(text) for name, text in value.items()}))


def _user_agent(value: Any) -> str:
    return _headers({"User-Agent": value})["User-Agent"]


def _choice(kind: type[IdentifyBy | Existing]) -> Callable[[Any], str]:
    return lambda value: str(kind(value))


# Each setting's check, and the message for a value that fails it.
_CHECKS: dict[str, tuple[Callable[[Any], Any], str]] = {
    "url": (_text, "invalid_url"),
    "name": (_name, "invalid_text"),
    "fetches_per_day": (_whole(1, 1440), "invalid_fetches_per_day"),
    "max_items": (_whole(1, 100), "invalid_max_items"),
    "existing_items": (_choice(Existing), "invalid_existing_items"),
    "include": (words, "invalid_words"),
    "exclude": (words, "invalid_words"),
    "max_age_hours": (_hours, "invalid_max_age_hours"),
    "quiet_start": (_time, "invalid_quiet_hours"),
    "quiet_end": (_time, "invalid_quiet_hours"),
    "ignore_quiet_hours": (cv.boolean, "invalid_switch"),
    "identify_by": (_choice(IdentifyBy), "invalid_identify_by"),
    "username": (_text, "invalid_text"),
    "password": (_text, "invalid_text"),
    "headers": (_headers, "invalid_header"),
    "user_agent": (_user_agent, "invalid_header"),
    "verify_ssl": (cv.boolean, "invalid_switch"),
    "conditional_requests": (cv.boolean, "invalid_switch"),
}
SETTINGS = tuple(_CHECKS)


def _is_empty(value: object) -> bool:
    return value is None or value in ("", [], {})


def clean_values(given: Mapping[str, Any]) -> dict[str, Any]:
    """The values as they are stored. An empty one means the default, and is left out."""
    data = {}
    for name, (check, reason) in _CHECKS.items():
        try:
            value = None if _is_empty(given.get(name)) else check(given[name])
        except probatio.Invalid, FeedError, OverflowError, TypeError, ValueError:
            raise RefusedError(reason, setting=name) from None
        if not _is_empty(value):
            data[name] = value
    start, end = data.get("quiet_start"), data.get("quiet_end")
    if (start or end) and (not (start and end) or start == end):
        raise RefusedError("invalid_quiet_hours")
    return data


def clean_settings(given: Mapping[str, Any]) -> dict[str, Any]:
    """All of a feed's settings as they are stored, with no credentials left in the address."""
    data = clean_values(given)
    try:
        address = clean_address(data.get("url", ""))
    except FeedError as error:
        raise RefusedError(error.reason, setting="url") from None
    if address.username or address.password:
        data |= {"username": address.username, "password": address.password}
    return clean_values(data | {"url": address.url})


def quiet_hours_of(data: Mapping[str, Any]) -> QuietHours | None:
    """The quiet hours in a feed's settings or the integration's options."""
    if "quiet_start" not in data:
        return None
    return QuietHours(*(time.fromisoformat(data[name]) for name in ("quiet_start", "quiet_end")))


def settings_of(data: Mapping[str, Any], name: str = "") -> Settings:
    """Stored settings as the rules take them."""
    typed: dict[str, Any] = {
        "name": name,
        "include": tuple(data.get("include", ())),
        "exclude": tuple(data.get("exclude", ())),
        "headers": tuple(data.get("headers", {}).items()),
        "identify_by": IdentifyBy(data.get("identify_by", IdentifyBy.AUTO)),
        "quiet": quiet_hours_of(data),
    }
    return Settings(**{key: data[key] for key in Settings.__slots__ if key in data} | typed)
