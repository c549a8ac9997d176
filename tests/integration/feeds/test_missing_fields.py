"""The repair for a rule on a field that no item has."""

from ..inbox.test_triggers import NEW_ITEM, slow
from .test_rules import rule

RED = rule("colour", "is", "red")


async def repair_after(home, work):
    await work
    await home.clock.wait(25)
    repair = home.repairs.get("missing_field")
    return repair and [repair.translation_placeholders[name] for name in ("name", "fields")]


async def test_a_feeds_rule_is_reported_at_the_twentieth_item(home, news):
    await home.add(news, rules=RED + rule("title", "is_not", "x"))
    news.publish(*map(str, range(17)))
    assert await repair_after(home, home.poll()) is None
    news.publish("The twentieth")
    assert await repair_after(home, home.poll()) == ["News", "colour"]
    assert await repair_after(home, home.restart()) == ["News", "colour"]
    news.publish("A kettle", more="<colour>blue</colour>")
    assert await repair_after(home, home.poll()) is None


async def test_mending_the_rule_or_deleting_the_feed_clears_it(home, news):
    news.publish(*map(str, range(20)))
    device_id = await home.add(news)
    for rules, reported in ((RED, True), (rule(), False), (RED, True)):
        change = home.call("update_feed", device_id=device_id, rules=rules)
        assert bool(await repair_after(home, change)) is reported
    assert await repair_after(home, home.call("remove_feed", device_id=device_id)) is None


async def test_a_trigger_is_reported_if_none_of_its_feeds_has_the_field(home, internet, news):
    shop = internet.site("Shop")
    shop.publish("A kettle", more="<colour>blue</colour>", age=600)
    news.publish(*map(str, range(20)))
    await home.add(shop)
    trigger = NEW_ITEM | {"options": {"rules": RED}}
    on_news = trigger | {"target": {"device_id": await home.add(news)}}
    assert await repair_after(home, home.automate(slow(trigger))) is None
    name, fields = await repair_after(home, home.automate(slow(on_news)))
    assert (name.lower(), fields) == ("slow", "colour")
    assert await repair_after(home, home.automate()) is None


async def test_a_new_rule_is_judged_by_the_items_of_now(home, news):
    news.publish(*map(str, range(20)))
    assert await repair_after(home, home.add(news)) is None
    news.publish("A kettle", more="<colour>blue</colour>")
    await repair_after(home, home.poll())
    trigger = NEW_ITEM | {"options": {"rules": RED + rule("size", "is", "L")}}
    assert (await repair_after(home, home.automate(slow(trigger))))[1] == "size"


async def test_a_topics_rule_is_reported(home, news):
    news.publish(*map(str, range(20)))
    await home.add(news)
    adding = home.call("add_topic", name="Red things", rules=RED)
    assert await repair_after(home, adding) == ["Red things", "colour"]
