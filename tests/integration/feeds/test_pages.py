"""Pasted and imported addresses that are web pages."""

import pytest

from ..actions.test_actions import refused
from ..flows.test_forms import LINK, PAGE, only_feed, open_form, submit

USUAL = ("/feed", "/feed.xml", "/rss.xml", "/index.xml", "/atom.xml")


def at(internet, path, title="News"):
    """A feed at a path of the one host of these tests."""
    site = internet.site(title, "Old")
    site.url = f"http://site.test:{internet.port}{path}"
    internet._sites[path] = site
    return site


def page_at(internet, path, markup="", **headers):
    page = at(internet, path)
    page.answer(200, PAGE.format(markup), **headers)
    return page


def dead(internet, *paths, status=404):
    sites = [at(internet, path) for path in paths]
    for site in sites:
        site.answer(status)
    return sites


def asked(*sites):
    return sum(len(site.requests) for site in sites)


WAYS = {
    "link": ("<link rel=alternate type=application/rss+xml href=/news>", {}),
    "header": (
        "",
        {"Link": '</s>; rel=stylesheet, </news>; rel="alternate"; type="application/rss+xml"'},
    ),
    "refresh": ("<meta http-equiv=refresh content='0; url=/news'>", {}),
    "plain link": ("<a href=/news>RSS</a>", {}),
}


@pytest.mark.parametrize("way", WAYS)
async def test_what_a_page_says_goes_before_the_usual_paths(home, internet, way):
    feed, usual = at(internet, "/news"), at(internet, "/feed")
    await home.add(page_at(internet, "/", WAYS[way][0], **WAYS[way][1]))
    assert (only_feed(home).data["url"], asked(feed), asked(usual)) == (feed.url, 1, 0)


@pytest.mark.parametrize("path", [*USUAL, "/blog/atom.xml"])
async def test_usual_paths(home, internet, path):
    feed = at(internet, path)
    await home.add(page_at(internet, path.rpartition("/")[0] + "/"))
    assert only_feed(home).data["url"] == feed.url


async def test_a_refresh_may_lead_to_another_page(home, internet, news):
    page_at(internet, "/en/", LINK.format(news))
    await home.add(page_at(internet, "/", "<meta http-equiv=refresh content='0;url=en/'>"))
    assert only_feed(home).data["url"] == news.url


async def test_a_dead_feed_gives_way_to_the_next(home, internet, news):
    (first,) = dead(internet, "/old", status=500)
    assert await refused(home, "add_feed", url=page_at(internet, "/", LINK.format(first)).url) == (
        "http_error"
    )
    page = page_at(internet, "/", LINK.format(first) + LINK.format(news))
    await home.add(page)
    assert only_feed(home).data["url"] == news.url
    assert await refused(home, "add_feed", url=page.url) == "duplicate"


async def test_at_most_eight_requests_with_their_redirects(home, internet):
    page = page_at(internet, "/blog/")
    sites = dead(internet, *USUAL, *(f"/blog{path}" for path in USUAL))
    assert await refused(home, "add_feed", url=page.url) == "not_a_feed"
    assert asked(page, *sites) == 8
    for site in sites:
        site.answer(302, Location=page.url)
    assert await refused(home, "add_feed", url=page.url) == "not_a_feed"
    assert asked(page, *sites) == 16


async def test_a_pause_ends_the_search(home, internet):
    page, sites = page_at(internet, "/"), dead(internet, *USUAL, status=429)
    assert await refused(home, "add_feed", url=page.url) == "rate_limited"
    assert await refused(home, "add_feed", url=page.url) == "host_held"
    assert asked(page, *sites) == 2


async def test_a_profile_needs_no_request_for_its_page(home, internet):
    page, feed = page_at(internet, "/@one"), at(internet, "/@one.rss")
    await home.add(page)
    assert (only_feed(home).data["url"], asked(page)) == (feed.url, 0)
    assert await refused(home, "add_feed", url=page_at(internet, "/@two").url) == "not_a_feed"


async def test_a_feed_that_looks_like_a_profile_keeps_its_address(home, internet):
    feed = at(internet, "/@one")
    device_id = await home.add(feed)
    other = at(internet, "/@one.rss")
    await home.call("update_feed", device_id=device_id, user_agent="Other")
    assert (only_feed(home).data["url"], asked(other)) == (feed.url, 0)


async def test_the_form_offers_a_page_of_plain_links(home, internet):
    page = page_at(internet, "/", "<a href=a.rss>Home</a><a href=b.rss>Sport</a>")
    sport = at(internet, "/b.rss", "Sport")
    form = await submit(home, await open_form(home), url=page.url)
    assert form["step_id"] == "choose"
    assert (await submit(home, form, url=sport.url))["title"] == "Sport"
