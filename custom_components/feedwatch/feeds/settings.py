"""Checks a feed's settings. The form and the actions share the names, checks and messages."""

from collections.abc import Callable, Mapping
from datetime import time
from math import isfinite
from typing import Any

import probatio
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.util import dt as dt_util

from ..const import OPTION_KEEP_DAYS, OPTION_SIDEBAR
from ..core.schedule.quiet import QuietHours
from ..core.settings import Existing, IdentifyBy, Settings
from ..notices.messages import RefusedError
from ..source.address import clean_address, is_same_server
from ..source.errors import FeedError
from ..source.http.fetch import check_headers
from .rules import async_check_patterns, clean_rules, filter_of, storable, words

FETCHES_PER_DAY = 24
ALERT_FETCHES_PER_DAY = 288
MAX_NAME = 200
MAX_KEEP_DAYS = 3650
CREDENTIALS = ("username", "password", "headers")
ADDED_AT = "added_at"
"""Stored beside the settings of a feed that was added with no request."""


def clean_name(value: Any) -> str:
    """A feed's name, on one line and cut to size."""
    return " ".join(storable(value).split())[:MAX_NAME]


def _whole_number(low: int, high: int) -> Callable[[Any], int]:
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


def _time(value: Any) -> str:
    return cv.time(value).isoformat()


def _headers(value: Any) -> dict[str, str]:
    """A mapping, or text with a `Name: value` on each line."""
    if isinstance(value, str):
        value = dict(line.split(":", 1) for line in value.split("\n") if line.strip())
    if not isinstance(value, Mapping):
        raise FeedError("invalid_header")
    return dict(check_headers({storable(name): storable(text) for name, text in value.items()}))


def _user_agent(value: Any) -> str:
    return _headers({"User-Agent": value})["User-Agent"]


def _short_text(value: Any) -> str:
    return storable(value).strip()[:MAX_NAME]


def _choice(kind: type[IdentifyBy | Existing]) -> Callable[[Any], str]:
    return lambda value: str(kind(value))


# Each setting's check, and the message for a value that fails it.
_CHECKS: dict[str, tuple[Callable[[Any], Any], str]] = {
    "url": (storable, "invalid_url"),
    "name": (clean_name, "invalid_text"),
    "fetches_per_day": (_whole_number(1, 1440), "invalid_fetches_per_day"),
    "max_items": (_whole_number(1, 100), "invalid_max_items"),
    "existing_items": (_choice(Existing), "invalid_existing_items"),
    "include": (words, "invalid_words"),
    "exclude": (words, "invalid_words"),
    "rules": (clean_rules, "invalid_rule"),
    "max_age_hours": (_hours, "invalid_max_age_hours"),
    "quiet_start": (_time, "invalid_quiet_hours"),
    "quiet_end": (_time, "invalid_quiet_hours"),
    "ignore_quiet_hours": (cv.boolean, "invalid_switch"),
    "paused": (cv.boolean, "invalid_switch"),
    "alerts": (cv.boolean, "invalid_switch"),
    "full_text": (cv.boolean, "invalid_switch"),
    "list_selector": (lambda value: storable(value).strip(), "invalid_text"),
    "time_zone": (_short_text, "invalid_time_zone"),
    "encoding": (_short_text, "invalid_encoding"),
    "identify_by": (_choice(IdentifyBy), "invalid_identify_by"),
    "username": (storable, "invalid_text"),
    "password": (storable, "invalid_text"),
    "headers": (_headers, "invalid_header"),
    "user_agent": (_user_agent, "invalid_header"),
    "verify_ssl": (cv.boolean, "invalid_switch"),
    "conditional_requests": (cv.boolean, "invalid_switch"),
}
SETTINGS = tuple(_CHECKS)


def is_empty(value: object) -> bool:
    """Whether a value stands for the default."""
    return value is None or value in ("", [], {})


def clean_values(given: Mapping[str, Any]) -> dict[str, Any]:
    """The values as they are stored. An empty one means the default, and is left out."""
    data = {}
    for name, (check, reason) in _CHECKS.items():
        try:
            value = None if is_empty(given.get(name)) else check(given[name])
        except probatio.Invalid, FeedError, OverflowError, TypeError, ValueError:
            raise RefusedError(reason, setting=name) from None
        if not is_empty(value):
            data[name] = value
    start, end = data.get("quiet_start"), data.get("quiet_end")
    if (start or end) and (not (start and end) or start == end):
        raise RefusedError("invalid_quiet_hours")
    return data


def clean_options(given: Mapping[str, Any]) -> dict[str, Any]:
    """The integration's options as they are stored."""
    options = clean_values(given) | {k: v for k, v in given.items() if k == OPTION_SIDEBAR}
    if OPTION_KEEP_DAYS in given:
        try:
            options[OPTION_KEEP_DAYS] = _whole_number(1, MAX_KEEP_DAYS)(given[OPTION_KEEP_DAYS])
        except OverflowError, ValueError:
            raise RefusedError("invalid_keep_days", limit=MAX_KEEP_DAYS) from None
    return options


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


async def async_check_settings(hass: HomeAssistant, data: Mapping[str, Any]) -> None:
    """The checks of cleaned settings that would block the event loop."""
    await async_check_patterns(hass, data.get("rules", ()))
    if (name := data.get("time_zone")) and not await _async_is_zone(name):
        raise RefusedError("invalid_time_zone", setting="time_zone")
    if (label := data.get("encoding")) and not await hass.async_add_executor_job(
        _is_encoding, label
    ):
        raise RefusedError("invalid_encoding", setting="encoding")


async def _async_is_zone(name: str) -> bool:
    try:
        return await dt_util.async_get_time_zone(name) is not None
    except OSError, ValueError:
        return False


def _is_encoding(label: str) -> bool:
    from ..source.encoding import is_known

    return is_known(label)


def leaves_server(stored: Mapping[str, Any], url: object) -> bool:
    """Whether a newly given address is on another server, where credentials must not follow."""
    try:
        return not is_same_server(stored["url"], clean_address(storable(url)).url)
    except probatio.Invalid, FeedError, ValueError:
        return False  # It will be refused.


def without_credentials(data: Mapping[str, Any]) -> dict[str, Any]:
    """Settings without what only one server may see."""
    return {name: value for name, value in data.items() if name not in CREDENTIALS}


def quiet_hours_of(data: Mapping[str, Any]) -> QuietHours | None:
    """The quiet hours in a feed's settings or the integration's options."""
    if "quiet_start" not in data:
        return None
    return QuietHours(*(time.fromisoformat(data[name]) for name in ("quiet_start", "quiet_end")))


def settings_of(data: Mapping[str, Any], name: str = "", *, detected: bool = False) -> Settings:
    """Stored settings as the rules take them. `detected` says that the feed holds alerts."""
    alerts = data.get("alerts", detected)
    usual_rate = ALERT_FETCHES_PER_DAY if alerts else FETCHES_PER_DAY
    typed: dict[str, Any] = {
        "name": name,
        "alerts": alerts,
        "alerts_detected": detected and "alerts" not in data,
        "fetches_per_day": data.get("fetches_per_day", usual_rate),
        "filter": filter_of(data),
        "headers": tuple(data.get("headers", {}).items()),
        "identify_by": IdentifyBy(data.get("identify_by", IdentifyBy.AUTO)),
        "quiet": quiet_hours_of(data),
    }
    return Settings(**{key: data[key] for key in Settings.__slots__ if key in data} | typed)
