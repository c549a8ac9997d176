"""Checks words and rules, for feeds, triggers and queries alike."""

import re
from collections.abc import Iterable, Mapping, Sequence
from math import isfinite
from typing import Any

import probatio
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv

from ..core.alerts.model import Severity
from ..core.items.fields import ACTIVE, FEEDS_OWN, SEVERITY, probably_meant
from ..core.items.filters import Filter
from ..core.items.rules import MAX_RULES, NUMBER_TESTS, PATTERN_TESTS, Rule, Test
from ..notices.messages import RefusedError
from ..worker.pool import get_query_worker

MAX_WORDS = 500
MAX_WORD = 200
MAX_PATTERN = 1000

_FIELD = re.compile(r"(?:alert\.|fields\.)?\w{1,64}")
_KEYS = {"field", "test", "value"}
# Keys of an item that no rule can test. As names in `fields`, they would match nothing.
_NO_FIELDS = {
    *("key", "enclosures", "links", "published", "updated", "latitude", "longitude", "fields"),
    *("alert", "html", "feed_name", "feed_url", "device_id"),
}
# A thousand in one country, and one in the next.
_AMBIGUOUS_NUMBER = re.compile(r"[-+]?[1-9]\d{0,2}\.\d{3}")
_ADDRESSES = ("link", "image", "audio")


def storable(value: Any) -> str:
    """Text that can be stored, which half a surrogate pair cannot."""
    text = cv.string(value)
    text.encode()
    return text


def words(value: Any) -> list[str]:
    """A list of words or phrases. A single one needs no list around it."""
    found = [word for given in cv.ensure_list(value) if (word := storable(given).strip())]
    if len(found) > MAX_WORDS or any(len(word) > MAX_WORD for word in found):
        raise probatio.Invalid(f"at most {MAX_WORDS} phrases of {MAX_WORD} characters")
    return found


def clean_rules(value: Any) -> list[dict[str, Any]]:
    """Rules as they are stored, each with a list of values. Patterns are checked apart."""
    given = cv.ensure_list(value)
    if len(given) > MAX_RULES:
        raise RefusedError("too_many_rules", setting="rules", limit=MAX_RULES)
    return [_clean_rule(rule, number) for number, rule in enumerate(given, 1)]


async def async_check_patterns(hass: HomeAssistant, rules: Sequence[Mapping[str, Any]]) -> None:
    """Refuse a regular expression that is none, or that would take much memory."""
    if any(rule["test"] in PATTERN_TESTS for rule in rules):
        await get_query_worker(hass).async_run(_check_patterns, rules)


def filter_of(data: Mapping[str, Any]) -> Filter:
    """The checked `include`, `exclude` and `rules` in some settings."""
    rules = (
        Rule(rule["field"], Test(rule["test"]), tuple(rule["value"]))
        for rule in data.get("rules", ())
    )
    return Filter(tuple(data.get("include", ())), tuple(data.get("exclude", ())), tuple(rules))


def _check_patterns(rules: Iterable[Mapping[str, Any]]) -> None:
    # The engine is large, so it loads on first use.
    from ..worker.patterns import Patterns, PatternTooLargeError

    patterns = Patterns()
    for number, rule in enumerate(rules, 1):
        try:
            for pattern in rule["value"] if rule["test"] in PATTERN_TESTS else ():
                patterns.compile(pattern)
        except PatternTooLargeError:
            raise RefusedError("pattern_too_large", setting="rules", number=number) from None
        except ValueError as error:
            raise RefusedError(
                "invalid_pattern", setting="rules", number=number, error=error
            ) from None


def _clean_rule(rule: Any, number: int) -> dict[str, Any]:
    try:
        if rule.keys() != _KEYS:
            raise ValueError(rule)
        field, test = _clean_field(storable(rule["field"])), Test(rule["test"])
        values = [text for given in cv.ensure_list(rule["value"]) if (text := _text(given, test))]
        is_blank = not values and test is not Test.MENTIONS
        if is_blank or len(values) > MAX_WORDS or any(len(text) > MAX_PATTERN for text in values):
            raise ValueError(values)
        return {"field": field, "test": str(test), "value": _clean_values(field, test, values)}
    except RefusedError as error:
        raise RefusedError(error.reason, setting="rules", number=number, **error.details) from None
    except probatio.Invalid, AttributeError, TypeError, ValueError:
        raise RefusedError("invalid_rule", setting="rules", number=number) from None


def _clean_field(typed: str) -> str:
    field = re.sub(r"[:-]", "_", typed.strip().lower())
    name = field.removeprefix(FEEDS_OWN)
    if name in _NO_FIELDS or not _FIELD.fullmatch(field):
        raise RefusedError("invalid_rule_field", field=name[:64])
    if (meant := probably_meant(name)) and name == field:
        raise RefusedError("misspelt_rule_field", field=name, meant=meant)
    return field if meant else name


def _text(value: Any, test: Test) -> str:
    text = storable(value)
    if test in PATTERN_TESTS:
        return text  # A space at its end is part of it.
    if isinstance(value, float) and test in NUMBER_TESTS and _AMBIGUOUS_NUMBER.fullmatch(text):
        return f"{text}0"  # Only text is ambiguous.
    return text.strip()


def _clean_values(field: str, test: Test, values: list[str]) -> list[str]:
    if field == ACTIVE:
        if test not in (Test.IS, Test.IS_NOT) or not {*map(str.lower, values)} <= {"true", "false"}:
            raise RefusedError("invalid_rule_active")
    elif field == SEVERITY and test in (Test.IS, Test.IS_NOT, *NUMBER_TESTS):
        values = [value.lower() for value in values]
        if not set(values) <= set(Severity):
            raise RefusedError("invalid_rule_severity")
    elif test in NUMBER_TESTS:
        if field in _ADDRESSES:
            raise RefusedError("invalid_rule_test", field=field)
        return list(map(_clean_limit, values))
    return values


def _clean_limit(typed: str) -> str:
    limit = typed.replace(",", ".")
    if not _is_number(limit):
        raise RefusedError("invalid_rule_number")
    if _AMBIGUOUS_NUMBER.fullmatch(limit):
        whole = limit.replace(".", "")
        decimal = f"{float(limit):g}" if limit.endswith("0") else f"{limit}0"
        raise RefusedError("ambiguous_rule_number", value=typed, whole=whole, decimal=decimal)
    return limit


def _is_number(text: str) -> bool:
    try:
        return isfinite(float(text))
    except ValueError:
        return False
