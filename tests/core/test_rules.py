import re
from dataclasses import replace

import pytest

from custom_components.feedwatch.core.items import rules
from custom_components.feedwatch.core.items.models import Item

ITEM = Item(
    title="Sturm in KÖLN",
    summary="Now 1.299,50 €",
    link="https://example.org/shorts/1",
    categories=("Weather", "Local"),
    duration=0,
    fields=(("cap_severity", "Severe"), ("cap_area", ("North", "South"))),
)


def search(pattern, text):
    return bool(re.search(pattern, text, re.IGNORECASE))


CONTEXT = rules.RuleContext(search, home=(50.0, 7.0), active=True)


def rule(field, test, *values):
    return rules.Rule(field, rules.Test(test), values)


@pytest.mark.parametrize(
    ("field", "test", "values", "passes"),
    [
        ("title", "is", ["sturm in köln"], True),
        ("title", "is", ["Sturm"], False),
        ("title", "contains", ["Bonn", "Köln"], True),
        ("title", "not_contains", ["Bonn", "Köln"], False),
        ("link", "not_contains", ["/watch"], True),
        ("title", "matches", [r"^sturm\b"], True),
        ("title", "not_matches", [r"^sturm\b"], False),
        ("categories", "is", ["local"], True),
        ("categories", "is_not", ["local"], False),
        ("cap_severity", "is", ["Severe", "Extreme"], True),
        ("cap_area", "is", ["south"], True),
        ("summary", "above", ["1299"], True),
        ("summary", "below", ["1299.5"], False),
        ("duration", "below", ["60"], True),
        ("title", "below", ["60"], False),
    ],
)
def test_a_rule(field, test, values, passes):
    assert rules.passes_rules(ITEM, [rule(field, test, *values)], CONTEXT) is passes


@pytest.mark.parametrize("field", ["author", "content", "image", "audio", "cap_urgency"])
@pytest.mark.parametrize("test", rules.Test)
def test_a_lacking_field_passes_only_the_opposites(field, test):
    passes = rules.passes_rules(ITEM, [rule(field, test, "1")], CONTEXT)
    assert passes is ("not" in test)


def test_patterns_run_only_if_the_other_rules_pass():
    def out_of_time(_pattern, _text):
        raise TimeoutError

    context, slow = replace(CONTEXT, search=out_of_time), rule("title", "matches", "x")
    assert not rules.passes_rules(ITEM, [slow, rule("cap_severity", "is", "Minor")], context)
    with pytest.raises(TimeoutError):
        rules.passes_rules(ITEM, [slow, rule("cap_severity", "is", "Severe")], context)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("99,90 € or 5", 99.9),
        ("M 4.5", 4.5),
        ("$1,299.50", 1299.5),
        ("1.000.000", 1_000_000),
        ("version 3.10.2", 3.1),
        ("down to -3 degrees", -3),
        ("COVID-19", 19),
        (".5 inches", 0.5),
        ("none", None),
    ],
)
def test_first_number(text, number):
    assert rules.first_number(text) == number
