"""The settings that say how a feed is read."""

import pytest

from ..actions.test_actions import refused

RSS = "<rss version='2.0'><channel><item><guid>1</guid>{}</item></channel></rss>"


async def only_item(home):
    (item,) = (await home.call("get_items"))["items"]
    return item


async def test_a_time_zone_mends_kept_dates_and_announces_nothing(home, news):
    item = "<title>A</title><pubDate>2027-03-20 12:00</pubDate>"
    news.answer(200, RSS.format(item), "text/xml")
    device_id = await home.add(news)
    assert (await only_item(home))["published"] == "2027-03-20T12:00:00+00:00"
    await home.call("update_feed", device_id=device_id, time_zone="Asia/Tokyo")
    await home.poll()
    assert (await only_item(home))["published"] == "2027-03-20T03:00:00+00:00"
    assert (home.titles, home.events["item_updated"]) == ([], [])


async def test_an_encoding_mends_kept_titles_and_announces_nothing(home, news):
    news.answer(200, RSS.format("<title>Новости</title>").encode("cp1251"), "text/xml")
    device_id = await home.add(news)
    assert (await only_item(home))["title"] != "Новости"
    await home.call("update_feed", device_id=device_id, encoding="windows-1251")
    await home.poll()
    assert (await only_item(home))["title"] == "Новости"
    assert (home.titles, home.events["item_updated"]) == ([], [])


@pytest.mark.parametrize("setting", ["time_zone", "encoding"])
@pytest.mark.parametrize("value", ["Nowhere/Town", "../x", "Europe", "rot13", "a\0b", 5])
async def test_an_unknown_name_is_refused_before_any_request(home, news, setting, value):
    reason = await refused(home, "add_feed", url=news.url, **{setting: value})
    assert (reason, news.requests) == (f"invalid_{setting}", [])
