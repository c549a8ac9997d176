"""Searching the library, and paging through it."""

import pytest

from ..actions.test_actions import items, refused

LOGIN = "https://me:s3cret@example.org"


@pytest.fixture
async def shelf(home, internet):
    site = internet.site("Tagesblätter")
    site.publish("Café am Bahnhof", text="Heavy rain is coming", age=30)
    site.publish("Cafeteria", text="Rain, heavy at times", age=20)
    site.publish("東京で地震", text='50% "off" (today) AND tomorrow*', age=10)
    await home.add(site)
    await home.add(internet.site("Other", "Blatt"))


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("cafe", ["Cafeteria", "Café am Bahnhof"]),
        ("CAFÉT", ["Cafeteria"]),
        ("hof", ["Café am Bahnhof"]),
        ("地震", ["東京で地震"]),
        ("京で地", ["東京で地震"]),
        ("rain heavy", ["Cafeteria", "Café am Bahnhof"]),
        ('"heavy rain"', ["Café am Bahnhof"]),
        ("tagesblatter times", ["Cafeteria"]),
        ("blatt", ["東京で地震", "Cafeteria", "Café am Bahnhof", "Blatt"]),
        ("50% (today) AND tomorrow*", ["東京で地震"]),
        ("raincom", []),
        ("a\0b", []),
    ],
)
async def test_search(home, shelf, search, found):
    assert await items(home, search=search) == found


async def test_a_phrase_finds_a_feed_by_its_name(home, internet, shelf):
    await home.add(internet.site("Heavy Rain Radio", "Sunshine"))
    assert await items(home, search='"heavy rain"') == ["Café am Bahnhof", "Sunshine"]


async def test_a_search_gives_the_newest_whenever_they_were_stored(home, internet):
    for name, ages in (("Today", (10, 500, 30)), ("Archive", (9000, 20, 8000, 7000))):
        site = internet.site(name)
        for age in ages:
            site.publish(f"Tram {age}", age=age * 60)
        await home.add(site)
    expected = [f"Tram {age}" for age in (10, 20, 30, 500, 7000, 8000, 9000)]
    for limit in range(1, 9):
        assert await items(home, search="tram", limit=limit) == expected[:limit]


async def test_the_search_follows_an_edit(home, news):
    await home.add(news)
    for text in ("Platform seven", "Platform eight"):
        news.publish("Train", text=text)
        await home.poll()
    assert (await items(home, search="seven"), await items(home, search="eight")) == ([], ["Train"])


@pytest.mark.parametrize("oldest_first", [False, True])
async def test_a_rule_is_tried_on_every_item_once(home, news, oldest_first):
    news.clear()
    news.publish(*(f"Item {number}" for number in range(450)))
    await home.add(news)
    rule = {"field": "title", "test": "matches", "value": "[05]0$"}
    found = await items(home, search="item", rules=[rule], limit=7, oldest_first=oldest_first)
    expected = [f"Item {number}" for number in range(50, 450, 50)]
    assert found == (expected if oldest_first else expected[::-1])[:7]


async def test_a_slow_pattern_ends_the_query(home, news):
    news.publish("a" * 60 + "!")
    await home.add(news)
    rule = {"field": "title", "test": "matches", "value": "^(a|aa|a?a)*(?!x)\\1$"}
    assert await refused(home, "get_items", rules=[rule]) == "pattern_too_slow"


async def test_an_id_is_never_given_twice(home, news, internet):
    first = await home.add(news)
    await home.call("remove_feed", device_id=first)
    await home.add(internet.site("Other", "Story"))
    assert home.rows("items WHERE id > 2 AND feed > 1") == home.rows("items") == 1


async def test_only_administrators_see_a_login_in_an_items_addresses(home, news):
    await home.add(news)
    files = f"<enclosure url='{LOGIN}/1.mp3' type='audio/mpeg'/><comments>{LOGIN}/c</comments>"
    news.publish("Episode", text=f"<img src='{LOGIN}/1.jpg'><a href='{LOGIN}/1'>x</a>", more=files)
    await home.poll()
    asked = {"include_content": True, "include_html": True, "limit": 1}
    seen = await home.call("get_items", await home.user(admin=False), **asked)
    assert seen["items"][0]["audio"] == "https://example.org/1.mp3"
    assert "s3cret" not in str([seen, [state.as_dict() for state in home.hass.states.async_all()]])
    assert (await home.call("get_items", **asked))["items"][0]["audio"] == f"{LOGIN}/1.mp3"


@pytest.mark.parametrize(
    ("query", "is_one"),
    [
        ("source=rss", True),
        ("source=rss----7f60", True),
        ("ncid=rss", True),
        ("source=zlib", False),
    ],
)
async def test_a_parameter_that_names_the_feed_hides_no_duplicate(home, internet, query, is_one):
    for name, link in (("A", "https://example.org/a"), ("B", f"https://example.org/a?{query}")):
        site = internet.site(name)
        item = f"<item><title>{name}</title><link>{link}</link></item>"
        site.answer(200, f"<rss version='2.0'><channel>{item}</channel></rss>")
        await home.add(site)
    assert len(await items(home, skip_duplicates=True)) == (1 if is_one else 2)
