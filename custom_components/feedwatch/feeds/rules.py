"""Checks words and rules, for feeds, triggers and queries alike."""

import re
from collections.abc import Iterable, Mapping, Sequence
from math import isfinite
from typing import Any

import probatio
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv

from ..core.items.filters import Filter
from ..core.items.rules import MAX_RULES, NUMBER_TESTS, PATTERN_TESTS, Rule, Test
from ..notices.messages import RefusedError
from ..worker.pool import get_query_worker

MAX_WORDS = 500
MAX_WORD = 200
MAX_PATTERN = 1000

_FIELD = re.compile(r"\w{1,64}")
_KEYS = {"field", "test", "value"}
# Keys of an item that no rule can test. As names in `fields`, they would match nothing.
_NO_FIELDS = {
    *("key", "enclosures", "links", "published", "updated", "latitude", "longitude", "fields"),
    *("active", "feed_name", "feed_url", "device_id", "description"),
}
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
    rules = (Rule(r["field"], Test(r["test"]), tuple(r["value"])) for r in data.get("rules", ()))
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
    def refused(reason: str, **details: object) -> RefusedError:
        return RefusedError(reason, setting="rules", number=number, **details)

    try:
        if rule.keys() != _KEYS:
            raise ValueError(rule)
        field = re.sub(
            r"[:-]", "_", storable(rule["field"]).strip().lower().removeprefix("fields.")
        )
        test = Test(rule["test"])
        values = [text for one in cv.ensure_list(rule["value"]) if (text := _value(one, test))]
    except probatio.Invalid, AttributeError, TypeError, ValueError:
        raise refused("invalid_rule") from None
    if not 0 < len(values) <= MAX_WORDS or any(len(one) > MAX_PATTERN for one in values):
        raise refused("invalid_rule")
    if field in _NO_FIELDS or not _FIELD.fullmatch(field):
        raise refused("invalid_rule_field", field=field[:64])
    if test in NUMBER_TESTS and field in _ADDRESSES:
        raise refused("invalid_rule_test", field=field)
    if test in NUMBER_TESTS and not all(map(_is_number, values)):
        raise refused("invalid_rule_number")
    return {"field": field, "test": str(test), "value": values}


def _value(value: Any, test: Test) -> str:
    """A space at the end of a pattern is part of it."""
    text = storable(value)
    if test in PATTERN_TESTS:
        return text
    return text.strip().replace(",", ".") if test in NUMBER_TESTS else text.strip()


def _is_number(text: str) -> bool:
    try:
        return isfinite(float(text))
    except ValueError:
        return False
