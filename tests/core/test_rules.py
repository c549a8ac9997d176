import re
from dataclasses import replace

import pytest

from custom_components.feedwatch.core.alerts.model import Alert, Severity
from custom_components.feedwatch.core.items import rules
from custom_components.feedwatch.core.items.fields import probably_meant
from custom_components.feedwatch.core.items.filters import Filter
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
        ("duration", "at_least", ["0"], True),
        ("title", "contains", ["t*m in"], True),
        ("title", "contains", ["s*köln"], False),
        ("title", "not_contains", ["*öl*"], False),
        ("title", "mentions", ["köln"], True),
        ("title", "mentions", ["öln"], False),
        ("cap_urgency", "mentions", [], True),
        ("fields.cap_severity", "is", ["severe"], True),
        ("active", "is", ["true"], True),
        ("active", "is", ["false"], False),
    ],
)
def test_a_rule(field, test, values, passes):
    assert rules.passes_rules(ITEM, [rule(field, test, *values)], CONTEXT) is passes


@pytest.mark.parametrize(
    "field", ["author", "content", "image", "price", "distance_km", "alert.place"]
)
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


@pytest.mark.parametrize(
    ("title", "passes"),
    [
        ("Laptop $1,299", False),
        ('55" TV $499', False),
        ("WH-720 headphones $79", True),
        ("Kettle, was $129, now $59", True),
        ("Save $50 on sofas", False),
        ("M 4.5 near Fiji", True),
    ],
)
def test_a_limit_on_a_text_takes_its_price(title, passes):
    assert rules.passes_rules(Item(title=title), [rule("title", "below", "100")], CONTEXT) is passes


OFFER = Item(price=79.9, currency="EUR", fields=(("price", "500"),))
QUAKE = Item(latitude=51.0, longitude=7.0)
STORM = Item(
    alert=Alert(severity=Severity.SEVERE, areas=("Gießen", "Stadt Köln"), codes=("DE7",), ends=60)
)
PLAIN_WARNING = Item(title="Frost warning for Tasmania", alert=Alert())


@pytest.mark.parametrize(
    ("item", "field", "test", "value", "passes"),
    [
        (OFFER, "price", "below", "100", True),
        (OFFER, "price", "is", "79.90", True),
        (OFFER, "price", "is_not", "79", True),
        (OFFER, "currency", "is", "eur", True),
        (replace(OFFER, price=None), "price", "above", "100", True),
        (QUAKE, "distance_km", "below", "112", True),
        (QUAKE, "distance_km", "below", "111", False),
        (Item(fields=(("distance_km", "5"),)), "distance_km", "below", "6", True),
        (STORM, "distance_km", "below", "1", True),
        (STORM, "alert.severity", "is", "severe", True),
        (STORM, "alert.severity", "at_least", "severe", True),
        (STORM, "alert.severity", "at_least", "extreme", False),
        (STORM, "alert.areas", "is", "Essen", False),
        (STORM, "alert.place", "mentions", "Essen", False),
        (STORM, "alert.place", "mentions", "Köln", True),
        (STORM, "alert.place", "mentions", "de7", True),
        (STORM, "alert.ends", "contains", "1970-01-01T00:01", True),
        (STORM, "alert.starts", "contains", "1970", False),
        (PLAIN_WARNING, "alert.severity", "at_least", "extreme", True),
        (PLAIN_WARNING, "alert.place", "mentions", "Tasmania", True),
        (PLAIN_WARNING, "alert.areas", "mentions", "Tasmania", False),
    ],
)
def test_prices_places_and_alerts(item, field, test, value, passes):
    assert rules.passes_rules(item, [rule(field, test, value)], CONTEXT) is passes


def test_words_are_found_in_an_alerts_areas():
    assert Filter(include=("köln",)).passes(STORM, CONTEXT)


def test_a_filter_says_which_fields_it_tests():
    wanted = Filter(rules=(rule("distance_km", "below", "5"),))
    assert (wanted.tests("distance_km"), wanted.tests("active")) == (True, False)


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("titel", "title"),
        ("lnik", "link"),
        ("autor", "author"),
        ("sumary", "summary"),
        ("prices", "price"),
        ("category", "categories"),
        ("alert_severity", "alert.severity"),
        ("alert.area", "alert.areas"),
        *((name, None) for name in ("title", "subtitle", "g_price", "line", "prize", "current")),
    ],
)
def test_slips_in_the_name_of_a_field(name, meant):
    assert probably_meant(name) == meant
