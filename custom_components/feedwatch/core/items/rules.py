"""Rules: tests on one field of an item each."""

import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum

from ..alerts.model import Point, Severity
from .fields import DISTANCE, Value, values_of
from .models import Item
from .prices import mentions_money, price_in
from .words import contains, fold, terms_of

MAX_RULES = 50

type Search = Callable[[str, str], bool]
"""Whether a regular expression is found in a text. Raises TimeoutError at its time limit."""

# A hyphen after a letter or digit, as in "COVID-19", is no minus.
_NUMBER = re.compile(
    r"(?P<minus>(?<!\w)[-\N{MINUS SIGN}])?(?P<digits>\d+(?:[.,]\d+)*|(?<!\w)\.\d+)"
)
_GROUPED = re.compile(r"(\d{1,3}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")


class Test(StrEnum):
    """What a rule asks of its field."""

    IS = "is"
    IS_NOT = "is_not"
    CONTAINS = "contains"
    NOT_CONTAINS = "not_contains"
    MENTIONS = "mentions"
    MATCHES = "matches"
    NOT_MATCHES = "not_matches"
    ABOVE = "above"
    BELOW = "below"
    AT_LEAST = "at_least"


_OPPOSITES = {
    Test.IS_NOT: Test.IS,
    Test.NOT_CONTAINS: Test.CONTAINS,
    Test.NOT_MATCHES: Test.MATCHES,
}
PATTERN_TESTS = (Test.MATCHES, Test.NOT_MATCHES)
NUMBER_TESTS = {Test.ABOVE: operator.gt, Test.BELOW: operator.lt, Test.AT_LEAST: operator.ge}


@dataclass(frozen=True, slots=True)
class Rule:
    """A test of a field against any of some values."""

    field: str
    test: Test
    values: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class RuleContext:
    """What rules need besides the item."""

    search: Search
    home: Point
    active: bool


def first_number(text: str) -> float | None:
    """The first number in a text. A lone mark is a decimal mark; `1.299,50` has both kinds."""
    if not (found := _NUMBER.search(text)):
        return None
    parts = re.split("[.,]", found["digits"])
    if len(parts) > 2 and (grouped := _GROUPED.fullmatch(found["digits"])):
        parts = [grouped[1].replace(grouped[2], ""), grouped[3] or "0"]
    return float(".".join(parts[:2])) * (-1 if found["minus"] else 1)


def passes_rules(item: Item, rules: Iterable[Rule], context: RuleContext) -> bool:
    """Whether an item passes all rules. Patterns go last, so they time out only if it matters."""
    patterns_last = sorted(rules, key=lambda rule: rule.test in PATTERN_TESTS)
    return all(_passes(item, rule, context) for rule in patterns_last)


def _passes(item: Item, rule: Rule, context: RuleContext) -> bool:
    if not rule.values:
        return True  # A blueprint's input was left blank.
    found = values_of(item, rule.field, context.home, active=context.active)
    if not found and rule.field == DISTANCE and item.alert:
        return True  # When in doubt, warn.
    test = _OPPOSITES.get(rule.test, rule.test)
    holds = any(_holds(test, value, rule.values, context.search) for value in found)
    return holds == (test is rule.test)


def _holds(test: Test, found: Value, wanted: tuple[str, ...], search: Search) -> bool:
    if test in NUMBER_TESTS:
        return _compares(test, found, wanted)
    text = found if isinstance(found, str) else f"{found:.15g}"
    if test is Test.MATCHES:
        return any(search(pattern, text) for pattern in wanted)
    text = fold(text)
    if test is Test.MENTIONS:
        return terms_of(wanted).occur_in(text)
    if test is Test.CONTAINS:
        return any(contains(text, fold(part)) for part in wanted)
    return text in map(fold, wanted) if isinstance(found, str) else found in map(_number_in, wanted)


def _compares(test: Test, found: Value, limits: Iterable[str]) -> bool:
    compare = NUMBER_TESTS[test]
    if isinstance(found, Severity):
        ranks = (Severity(limit).rank for limit in limits)
        return found is Severity.UNKNOWN or any(compare(found.rank, rank) for rank in ranks)
    number = _number_in(found) if isinstance(found, str) else found
    return number is not None and any(compare(number, float(limit)) for limit in limits)


def _number_in(text: str) -> float | None:
    """The price in a text that speaks of money, or else its first number. A saving is no price."""
    if not mentions_money(text):
        return first_number(text)
    return price.amount if (price := price_in(text)) else None
