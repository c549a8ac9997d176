"""Rules mean the same on a feed, on a trigger and in get_items."""

import pytest

from custom_components.feedwatch.worker import filtering

from ..actions.test_actions import items, refused
from ..inbox.test_triggers import NEW_ITEM, slow

SEVERE_HERE = [
    {"field": "cap_severity", "test": "is", "value": ["Severe", "Extreme"]},
    {"field": "cap_areadesc", "test": "contains", "value": "köln"},
]


def rule(field="title", test="is", value="x"):
    return [{"field": field, "test": test, "value": value}]


def warn(site, title, severity, area):
    more = f"<cap:severity>{severity}</cap:severity><cap:areaDesc>{area}</cap:areaDesc>"
    site.publish(title, more=more)


@pytest.mark.parametrize("where", ["feed", "trigger", "get_items"])
@pytest.mark.parametrize(
    ("rules", "passing"),
    [
        (SEVERE_HERE, ["Storm"]),
        (rule("title", "matches", r"^v\d+\.\d+$"), ["v2.0"]),
        (rule("content", "contains", "the very end"), ["v2.0"]),
        (rule("summary", "below", "100,5"), ["v2.1-rc1"]),
    ],
)
async def test_the_same_everywhere(home, news, where, rules, passing):
    news.clear()
    await home.add(news, **({"rules": rules} if where == "feed" else {}))
    options = {"rules": rules} if where == "trigger" else {}
    await home.automate(slow(NEW_ITEM | {"options": options}, seconds=0))
    warn(news, "Storm", "Severe", "Stadt KÖLN")
    warn(news, "Wind", "Minor", "Stadt Köln")
    warn(news, "Hail", "Severe", "Bonn")
    news.publish("v2.0", text="word " * 2000 + "The very end")
    news.publish("v2.1-rc1", text="Now 99,90 €")
    await home.restart()
    await home.poll()
    assert (await items(home, rules=rules) if where == "get_items" else home.recorded) == passing


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        (rule(test="matches", value="(open"), "invalid_pattern"),
        (rule(test="matches", value=r"(?:\d\w\s){99999}"), "pattern_too_large"),
        (rule(test="above", value="many"), "invalid_rule_number"),
        (rule("price", "below", "1,000"), "ambiguous_rule_number"),
        (rule("price", "below", "1.000"), "ambiguous_rule_number"),
        (rule("titel"), "misspelt_rule_field"),
        (rule("alert.severity", "at_least", "red"), "invalid_rule_severity"),
        (rule("active", "is", "maybe"), "invalid_rule_active"),
        (rule("link", "above", 5), "invalid_rule_test"),
        (rule("published"), "invalid_rule_field"),
        (rule(test="resembles"), "invalid_rule"),
        (rule(value=[]), "invalid_rule"),
        ([{"field": "title"}], "invalid_rule"),
        (["title is x"], "invalid_rule"),
        (rule() * 51, "too_many_rules"),
    ],
)
async def test_a_senseless_rule_is_refused(home, news, rules, reason, caplog):
    assert await refused(home, "add_feed", url=news.url, rules=rules) == reason
    assert await refused(home, "get_items", rules=rules) == reason
    await home.automate(slow(NEW_ITEM | {"options": {"rules": rules}}))
    assert (home.state("automation.slow"), news.requests) == ("unavailable", [])
    assert reason not in caplog.text, "the message is not translated"


async def test_patterns_that_would_take_much_memory_are_refused(home):
    for value in (
        "(a{9999}){9999}",
        "a{99999999}",
        r"[\w\d]{2000}",
        "(?:" * 30 + "ab" + ")+" * 30,
        "(?x)(?:ab) {9#\n9999}",
        "(?:ab)(?#note){99999}",
        "a{#(?:ab){99999}\n",
        "a?(?R)",
        [f"(?:{number}){{4000}}" for number in range(20)],
    ):
        rules = rule(test="matches", value=value)
        assert await refused(home, "get_items", rules=rules) == "pattern_too_large", value


async def test_everyday_patterns_are_taken(home, news):
    await home.add(news)
    everyday = [
        r"^[0-9a-f]{8}-([0-9a-f]{4}-){3}[0-9a-f]{12}$",
        r"(\d{1,3}\.){3}\d{1,3}",
        r"(\w+\s+){100}",
        r".{2000,}",
        r"^\p{L}+ +2$",
    ]
    assert await items(home, rules=rule(test="matches", value=everyday)) == ["Old 2"]


async def test_a_pattern_that_runs_out_of_time_lets_the_item_through(home, news):
    await home.add(news, rules=rule(test="matches", value=r"^(a|aa|\w?a)+$"))
    news.publish("a" * 150 + "!", "b")
    await home.poll()
    assert home.titles == ["a" * 150 + "!"]


async def test_500_words_on_a_feed_and_a_trigger(home, news):
    words = [f"word{n}" for n in range(498)] + ["hail*", "heavy rain"]
    await home.add(news, include=words)
    await home.automate(slow(NEW_ITEM | {"options": {"exclude": words[1:]}}, seconds=0))
    news.publish("Word0", "Word497", "Word498", "Hailstones", "Heavy  rain", "Rain")
    await home.poll()
    assert (home.titles, home.recorded) == (
        ["Word0", "Word497", "Hailstones", "Heavy rain"],
        ["Word0"],
    )


async def test_what_is_meant_beyond_doubt_is_taken(home, news):
    news.publish("Gold", more="<titel>Oro</titel><weight>1.126</weight>")
    await home.add(news, rules=rule("fields.titel", "is", "oro") + rule("weight", "above", 1.125))
    assert await items(home) == ["Gold"]


async def test_rules_of_an_earlier_release_hinder_no_other_change(home, news):
    device_id = await home.add(news)
    (subentry,) = home.entry.subentries.values()
    data = {"url": news.url, "rules": rule("titel", value=["x"])}
    home.hass.config_entries.async_update_subentry(home.entry, subentry, data=data)
    await home.call("update_feed", device_id=device_id, max_items=5)
    assert subentry.data == data | {"max_items": 5}


async def test_a_slow_pattern_ends_a_query(home, news):
    news.publish(*(f"{'a' * 150}!{number}" for number in range(60)))
    await home.add(news)
    rules = rule(test="matches", value=r"^(a|aa|\w?a)+$")
    assert await refused(home, "get_items", rules=rules) == "pattern_too_slow"


async def test_a_pattern_that_is_a_little_slow_for_each_item_ends_a_query(home, news, monkeypatch):
    monkeypatch.setattr(filtering, "SECONDS_A_QUERY", 0.01)
    news.publish(*(f"{'a' * 20}!{number}" for number in range(60)))
    await home.add(news)
    rules = rule(test="matches", value=r"^(a|aa|\w?a){1,10}$")
    assert await refused(home, "get_items", rules=rules) == "pattern_too_slow"
    assert await items(home, rules=rule(test="matches", value="^Old 1")) == ["Old 1"]


async def test_a_feeds_distance_follows_a_move_of_the_home(home, news, clock):
    news.clear()
    for title, point in (("Near", "0.1 0.1"), ("Far", "50 7")):
        georss = "xmlns:georss='http://www.georss.org/georss'"
        news.publish(title, more=f"<georss:point {georss}>{point}</georss:point>")
    await home.add(news, rules=rule("distance_km", "below", 200))
    assert await items(home) == ["Near"]
    await clock.finish(home.hass.config.async_update(latitude=50.5, longitude=7))
    assert (await items(home), home.titles) == (["Far"], [])


async def test_a_feeds_rule_on_active_follows_its_items(home, news):
    await home.add(news, rules=rule("active", "is", True))
    news.clear()
    news.publish("Fresh")
    await home.poll()
    assert await items(home) == home.titles == ["Fresh"]
