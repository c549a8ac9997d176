"""Rules: tests on one field of an item each."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum

from .models import Item
from .words import fold

MAX_RULES = 50

type Search = Callable[[str, str], bool]
"""Whether a regular expression is found in a text. Raises TimeoutError at its time limit."""

_OWN_FIELDS: dict[str, Callable[[Item], Iterable[object]]] = {
    "title": lambda item: [item.title],
    "summary": lambda item: [item.summary],
    "content": lambda item: [item.content],
    "link": lambda item: [item.link],
    "image": lambda item: [item.image],
    "audio": lambda item: [item.audio],
    "author": lambda item: [item.author],
    "categories": lambda item: item.categories,
    "duration": lambda item: [item.duration],
}
FIELDS = tuple(_OWN_FIELDS)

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
    MATCHES = "matches"
    NOT_MATCHES = "not_matches"
    ABOVE = "above"
    BELOW = "below"


_OPPOSITES = {
    Test.IS_NOT: Test.IS,
    Test.NOT_CONTAINS: Test.CONTAINS,
    Test.NOT_MATCHES: Test.MATCHES,
}
PATTERN_TESTS = (Test.MATCHES, Test.NOT_MATCHES)
NUMBER_TESTS = (Test.ABOVE, Test.BELOW)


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
    home: tuple[float, float]
    """Latitude and longitude."""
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
    read = _OWN_FIELDS.get(rule.field)
    found = read(item) if read else item.field(rule.field)
    test = _OPPOSITES.get(rule.test, rule.test)
    texts = (str(value) for value in found if value not in (None, ""))
    holds = any(_holds(test, text, rule.values, context.search) for text in texts)
    return holds == (test is rule.test)


def _holds(test: Test, text: str, values: Iterable[str], search: Search) -> bool:
    if test is Test.MATCHES:
        return any(search(pattern, text) for pattern in values)
    if test in NUMBER_TESTS:
        number = first_number(text)
        return number is not None and any(
            number > limit if test is Test.ABOVE else number < limit for limit in map(float, values)
        )
    text = fold(text)
    return any(value == text if test is Test.IS else value in text for value in map(fold, values))
