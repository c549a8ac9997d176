"""Ordinary mistakes and mishaps destroy nothing."""

from datetime import timedelta

import pytest

from ..actions.test_actions import items
from ..feeds.test_library import DAY, days_later, key_of

YEAR = 365 * DAY


def numbered(name, count):
    return [f"{name} {number}" for number in range(count)]


async def marks(home):
    found = (await home.call("get_items", limit=1000))["items"]
    return {item["title"]: (item["read"], item["saved"]) for item in found}


async def unread(home):
    return await items(home, unread_only=True, limit=1000)


@pytest.fixture
async def passing_through(home, news):
    """A feed whose 80 unread items have left it."""
    await home.add(news)
    news.publish(*numbered("Story", 80))
    await home.poll()
    news.clear()
    news.publish("Last")
    await home.poll()


async def test_a_filter_with_a_typo_is_undone_whole(home, news):
    device_id = await home.add(news)
    news.publish(*numbered("Story", 40))
    await home.poll()
    await home.call("mark_read", keys=await key_of(home, "Story 3"))
    await home.call("mark_saved", keys=await key_of(home, "Story 4"))
    news.clear()
    news.publish("Story 40")
    await home.poll()
    before, announced = await marks(home), list(home.titles)

    await home.call("update_feed", device_id=device_id, include="stroy")
    assert (await items(home), home.state("sensor.news_unread")) == (["Story 4"], "1")
    assert await items(home, search="story") == ["Story 4"]
    news.publish("Story 41")
    await home.poll()
    await home.call("mark_read", keys=await key_of(home, "Story 4"))
    await home.call("mark_read")
    await home.restart()
    await home.clock.skip(hours=7)

    await home.call("update_feed", device_id=device_id, include=[])
    assert await marks(home) == before | {"Story 41": (True, False), "Story 4": (True, True)}
    await home.poll()
    assert (home.titles, home.state("sensor.news_unread")) == (announced, "39")


async def test_a_filter_that_is_changed_twice_at_once_ends_as_the_last(home, news):
    await home.add(news)
    (subentry,) = home.entry.subentries.values()
    for data in (subentry.data | {"include": ["stroy"]}, dict(subentry.data)):
        home.hass.config_entries.async_update_subentry(home.entry, subentry, data=data)
    await home.clock.settle()
    assert await items(home) == ["Old 2", "Old 1"]


async def test_a_new_address_keeps_the_library_and_announces_the_outages_items(
    home, news, internet
):
    device_id = await home.add(news)
    news.publish("Unread")
    await home.poll()
    news.answer(404)
    await home.clock.skip(hours=24)
    moved = internet.site("News")
    moved.publish("From before", age=2 * DAY)
    moved.publish("From the outage", age=DAY // 2)
    await home.call("update_feed", device_id=device_id, url=moved.url)
    assert home.titles == ["Unread", "From the outage"]
    assert await unread(home) == ["From the outage", "Unread"]
    assert len(await items(home)) == 5


async def test_a_wrong_address_is_changed_back(home, news, internet):
    device_id = await home.add(news)
    news.publish("Unread")
    await home.poll()
    before = await marks(home)
    await home.call("update_feed", device_id=device_id, url=internet.site("Other", "Alien").url)
    news.publish("Meanwhile", age=DAY)
    await home.clock.wait(10)
    await home.call("update_feed", device_id=device_id, url=news.url)
    assert before.items() <= (await marks(home)).items()
    assert home.titles == ["Unread", "Meanwhile"]


@pytest.mark.parametrize("at_boot", [False, True])
async def test_a_clock_that_is_years_ahead_deletes_nothing(home, news, passing_through, at_boot):
    await home.restart(down=5 * YEAR) if at_boot else home.clock.jump(5 * YEAR)
    news.publish("Found in the future")
    await home.clock.wait(420)
    home.clock.jump(-5 * YEAR)
    await home.clock.wait(60)
    news.publish("Found afterwards")
    await home.poll()
    found = await unread(home)
    assert (len(found), found[:2]) == (83, ["Found afterwards", "Found in the future"])
    assert await items(home, since=home.clock.now + timedelta(hours=1)) == []


@pytest.mark.parametrize("down", [10, 3 * DAY])
async def test_what_is_found_while_the_clock_is_behind_is_not_old(
    home, news, passing_through, down
):
    await home.clock.wait(600)
    news.publish("Found a year ago", age=-down)
    await home.restart(down=down - YEAR)
    await home.clock.wait(120)
    assert home.titles[-1] == "Found a year ago"
    home.clock.jump(YEAR)
    await home.clock.wait(31)
    assert await items(home, since=home.clock.now - timedelta(minutes=5)) == ["Found a year ago"]
    news.clear()
    news.publish(*numbered("Later", 60))
    await days_later(home, 10)
    assert "Found a year ago" in await unread(home)


async def test_marks_outlast_a_weeks_absence(home, news):
    await home.add(news)
    news.publish(*numbered("Episode", 100))
    await home.poll()
    await days_later(home, 40)
    before, episodes = await marks(home), dict(news.items)
    news.clear()
    news.publish("We are moving")
    await home.poll()
    await days_later(home, 7)
    news.items = episodes
    news.publish()
    await home.poll()
    assert await marks(home) == before | {"We are moving": (False, False)}
    assert len(home.titles) == 101


async def test_unread_items_wait_half_a_year_for_someone_who_reads_the_feed(home, passing_through):
    await home.call("mark_read", keys=await key_of(home, "Story 0"))
    await days_later(home, 42)
    assert (len(await unread(home)), "Story 0" in await marks(home)) == (80, False)
    await days_later(home, 140)
    assert len(await unread(home)) == 50


async def test_downtime_is_age_only_once_the_clock_has_held_for_a_day(home, passing_through):
    await home.restart(down=42 * DAY)
    await home.clock.skip(hours=12)
    await home.restart()
    await home.clock.skip(hours=11)
    assert len(await unread(home)) == 81
    await home.clock.skip(hours=2)
    assert len(await unread(home)) == 50


async def test_a_saved_item_stays_as_it_was_saved(home, news):
    device_id = await home.add(news)
    news.publish("Recipe of the week", text="Plum cake", guid="recipe")
    await home.poll()
    await home.call("mark_saved", keys=await key_of(home, "Recipe of the week"))
    for dish in ("Onion soup", "Lentil stew"):
        news.publish("This week", text=dish, guid="recipe")
        await home.poll()
    await home.call("update_feed", device_id=device_id, time_zone="Europe/Berlin")
    await home.poll()
    await home.restart()
    (saved,) = (await home.call("get_items", saved_only=True, include_content=True))["items"]
    assert (saved["title"], saved["content"]) == ("Recipe of the week", "Plum cake")
    assert await items(home, search="plum") == ["Recipe of the week"]
    assert [item["summary"] for item in home.events["item_updated"]] == [
        "Onion soup",
        "Lentil stew",
    ]
