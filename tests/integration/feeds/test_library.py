"""The items that feeds keep: their text, their marks, their order and how long they stay."""

import pytest

from ..actions.test_actions import items, refused
from ..inbox.test_triggers import slow

DAY = 86400
AUDIO = "<enclosure url='https://example.org/a.mp3' type='audio/mpeg'/>"
ITUNES = "<i:duration xmlns:i='http://www.itunes.com/dtds/podcast-1.0.dtd'>{}</i:duration>"


async def key_of(home, title):
    found = (await home.call("get_items", limit=1000))["items"]
    return next(one["key"] for one in found if one["title"] == title)


async def days_later(home, days):
    """Downtime counts as age once the clock has held for a day."""
    await home.restart(down=(days - 1) * DAY)
    await home.clock.skip(hours=25)


async def keep_days(home, days):
    home.hass.config_entries.async_update_entry(home.entry, options={"keep_days": days})
    await home.clock.wait(5)


async def test_the_whole_text_is_kept_and_searched(home, news):
    text = f"<p>{'word ' * 1000}</p><p>The <a href='/end'>Zugspitze</a></p>"
    await home.add(news)
    news.publish("Long", text=text)
    await home.poll()
    await home.restart()
    (brief,) = (await home.call("get_items", search="zugspitze WORD"))["items"]
    (whole,) = (await home.call("get_items", keys=brief["key"], include_content=True))["items"]
    assert (brief["content"], whole["content"][-18:]) == ("", "word\nThe Zugspitze")
    assert [one["text"] for one in whole["links"]] == ["Zugspitze"]
    assert len(home.events["new_item"][0]["content"]) <= 4000
    assert await items(home, search="zugspitze absent") == await items(home, keys=[]) == []


@pytest.mark.parametrize("duration", ["1:36:29", "96:29", "5789"])
async def test_every_episode_of_a_long_podcast_can_be_reached(home, news, duration):
    news.clear()
    news.publish(*map(str, range(730)), more=AUDIO + ITUNES.format(duration))
    await home.add(news)
    found = (await home.call("get_items", limit=1000, unplayed_only=True))["items"]
    assert (len(found), found[-1]["title"], found[-1]["duration"]) == (730, "0", 5789)


async def test_marks_are_for_every_user_and_outlast_an_edit_and_a_restart(home, news):
    user = await home.user(admin=False)
    await home.add(news)
    key = await key_of(home, "Old 1")
    await home.call("mark_read", user, keys=key, read=False)
    await home.call("mark_saved", user, keys=key)
    news.publish("Edited", guid="Old 1")
    await home.poll()
    await home.restart()
    assert await items(home, user=user, unread_only=True) == ["Old 1"]
    assert await items(home, user=user, saved_only=True) == ["Old 1"]
    await home.call("mark_saved", user, keys=key, saved=False)
    assert await items(home, saved_only=True) == []
    assert await items(home, user=user, unread_only=True, search="edited") == ["Edited"]
    assert await refused(home, "mark_saved", keys="nosuchkey") == "no_such_item"


async def test_no_feeds_have_no_unread_items(home):
    assert await items(home, unread_only=True) == []


async def test_the_backlog_is_unread_and_stays_read(home, news):
    await home.add(news, max_items=20)
    news.publish(*map(str, range(25)))
    await home.poll()
    assert (len(home.titles), home.state("sensor.news_unread")) == (20, "25")
    await home.call("mark_read")
    await home.poll()
    assert (len(home.titles), await items(home, unread_only=True)) == (25, [])


async def test_old_undated_items_go_below_other_feeds_and_new_ones_above(home, news, internet):
    def undated(*titles):
        body = "".join(f"<item><title>{one}</title></item>" for one in titles)
        site.answer(200, f"<rss version='2.0'><channel>{body}</channel></rss>")

    await home.add(news)
    site = internet.site("Undated")
    undated("First", "Second")
    await home.add(site)
    undated("New", "First", "Second")
    await home.poll()
    assert await items(home) == ["New", "Old 2", "Old 1", "First", "Second"]


async def test_items_that_have_left_stay_for_keep_days(home, news):
    news.clear()
    await home.add(news, max_items=100)
    news.publish(*(f"Gone {n}" for n in range(60)))
    await home.poll()
    await home.call("mark_saved", keys=await key_of(home, "Gone 0"))
    news.clear()
    news.publish("Ancient", age=999 * DAY)
    await home.poll()
    await days_later(home, 29)
    assert len(await items(home)) == 61
    await days_later(home, 2)
    assert await items(home) == [*(f"Gone {n}" for n in range(59, 9, -1)), "Gone 0", "Ancient"]
    assert home.state("sensor.news_unread") == "52"

    news.publish("Gone 1")
    await home.poll()
    assert len(home.titles) == 61


async def test_what_waits_in_an_inbox_stays(home, news):
    await home.add(news, max_items=100)
    await home.automate(slow(seconds=999))
    news.publish(*map(str, range(60)))
    await home.poll()
    news.clear()
    news.publish("Last")
    await home.poll()
    await days_later(home, 31)
    assert {"2", "59"} <= set(await items(home))


async def test_a_shorter_time_prunes_gradually_and_gives_the_room_back(home, news, clock):
    news.publish(*map(str, range(500)), text=" ".join(map(str, range(1000))))
    await home.add(news)
    news.clear()
    news.publish("Last")
    await home.poll()
    await days_later(home, 9)
    before = home.file("db").stat().st_size
    home.hass.config_entries.async_update_entry(home.entry, options={"keep_days": 1})
    await clock.settle()
    assert home.rows("items") == 303
    await clock.wait(5)
    assert home.rows("items") == 50
    assert home.file("db").stat().st_size < before / 4


async def test_a_new_filter_takes_items_out_and_brings_them_back_unannounced(home, news):
    device_id = await home.add(news)
    await home.call("update_feed", device_id=device_id, exclude="2")
    assert await items(home) == ["Old 1"]
    await home.call("update_feed", device_id=device_id, exclude=[])
    await home.poll()
    assert (await items(home), home.titles) == (["Old 2", "Old 1"], [])


async def test_one_new_footer_updates_only_the_latest(home, news):
    titles = [str(n) for n in range(200)]
    news.clear()
    news.publish(*titles, text="Show notes", age=DAY)
    await home.add(news)
    news.items = {name: xml.replace("notes", "notes. Footer") for name, xml in news.items.items()}
    news.publish()
    await home.poll()
    assert [one["title"] for one in home.events["item_updated"]] == titles[-50:]
    assert len(await items(home, search="footer", limit=1000)) == 200


async def test_an_idle_feed_writes_nothing_to_the_database(home, news, clock):
    await home.add(news)
    await clock.wait(500)
    before = home.written()
    await clock.wait(3 * 3600)
    after = home.written()
    assert [name for name in before if before[name] != after[name]] == ["feedwatch.schedule"]


async def test_get_feeds_tells_the_pace_and_the_settings_but_no_secret(home, news):
    news.clear()
    news.publish(*map(str, range(30)), age=DAY)
    news.publish("Ancient", age=40 * DAY)
    await home.add(news, username="me", password="s3cret", headers={"X-Key": "s3cret"})
    (feed,) = (await home.call("get_feeds"))["feeds"]
    assert (feed["last_item_at"], feed["items_per_week"]) == ("2027-03-25T10:59:59+00:00", 7)
    assert (feed["settings"]["fetches_per_day"], "s3cret" in str(feed)) == (24, False)


async def test_a_paused_feed_is_not_polled_until_it_is_resumed(home, news, clock):
    device_id = await home.add(news, paused=True)
    await home.call("update_feed", device_id=device_id, max_items=5)
    await home.restart()
    await clock.wait(7200)
    assert (len(news.requests), home.state("sensor.news_status")) == (1, "paused")
    await home.call("update_feed", device_id=device_id, paused=False)
    await clock.wait(5)
    assert (len(news.requests), home.state("sensor.news_status")) == (2, "ok")
