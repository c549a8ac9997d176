"""Servers that answer wrongly, ask for patience, or have moved."""

import pytest

from .test_missed_and_repeated import entry, rss

NEW_FEED_URL = (
    "<i:new-feed-url xmlns:i='http://www.itunes.com/dtds/podcast-1.0.dtd'>{}</i:new-feed-url>"
)


def publish_unnoticed(site, title):
    """The validator stays, so a conditional request is answered 304."""
    site.items[title] = entry(title)


async def address(home):
    return (await home.call("get_feeds"))["feeds"][0]["url"]


async def test_a_refresh_asks_in_full(home, news):
    await home.add(news)
    publish_unnoticed(news, "Hidden")
    await home.poll()
    assert home.titles == ["Hidden"]


async def test_one_poll_a_day_asks_in_full(home, news, clock):
    await home.add(news, fetches_per_day=12)
    publish_unnoticed(news, "Hidden")
    await clock.skip(hours=12)
    await home.restart()
    await clock.skip(hours=10)
    assert home.titles == []
    await clock.skip(hours=6)
    in_full = [request for request in news.requests if "If-None-Match" not in request.headers]
    assert (home.titles, len(in_full)) == (["Hidden"], 2)


@pytest.mark.parametrize("status", [404, 429])
async def test_a_daily_feed_that_fails_is_asked_daily_again(home, news, clock, status):
    await home.add(news, fetches_per_day=1)
    news.answer(status)
    await clock.skip(hours=48)
    asked = len(news.requests)
    await clock.skip(hours=48)
    assert (asked, len(news.requests)) == (11, 13)


async def test_reddit_is_asked_once_a_minute_under_all_its_names(home, internet, clock):
    sites = [internet.site(f"Sub {number}", "Post") for number in range(3)]
    for site, name in zip(sites, ("www", "old", "www"), strict=True):
        site.url = site.url.replace(site.url.split("/")[2], f"{name}.reddit.com:{internet.port}")
        await home.add(site)
    await clock.wait(70)
    await home.call("refresh")
    await clock.wait(200)
    times = sorted(site.requests[-1].at for site in sites)
    assert [round((later - times[0]).total_seconds()) for later in times] == [0, 60, 120]


async def test_a_podcasts_new_address_is_taken_once_it_works(home, news, internet, clock):
    moved = internet.site("News")
    moved.answer(404)
    episodes = [entry(title, clock.now, title) for title in "BA"]
    news.answer(200, rss(NEW_FEED_URL.format(moved.url), *episodes))
    await home.add(news)
    await home.poll()
    assert moved.requests == []
    for _ in range(3):
        await home.poll()
    assert (await address(home), len(moved.requests)) == (news.url, 1)
    moved.answer(200, rss(NEW_FEED_URL.format(moved.url), entry("C", clock.now, "C"), *episodes))
    await home.poll()
    await home.restart()
    await home.poll()
    assert (await address(home), home.titles, home.repairs) == (moved.url, ["C"], {})


@pytest.mark.parametrize("flaw", ["login", "names the old one", "empty", "is another feed"])
async def test_a_new_address_that_is_not_taken(home, news, internet, flaw):
    moved = internet.site("Moved", "Episode")
    news.answer(200, rss(NEW_FEED_URL.format(moved.url), entry("A")))
    await home.add(news, **{"username": "me", "password": "s3cret"} if flaw == "login" else {})
    if flaw == "is another feed":
        await home.add(moved, paused=True)
    elif flaw != "login":
        moved.answer(
            200, rss() if flaw == "empty" else rss(NEW_FEED_URL.format(news.url), entry("A"))
        )
    await home.clock.skip(hours=8)
    assert await address(home) == news.url
    assert not any("Authorization" in request.headers for request in moved.requests)


async def test_a_hold_outlasts_a_power_cut_a_minute_later(home, news, clock):
    await home.add(news, fetches_per_day=1440)
    await clock.wait(10)
    news.answer(429, Retry_After="7200")
    await clock.wait(120)
    await home.cut_power()
    await clock.wait(600)
    assert news.seconds() == [0, 60]
