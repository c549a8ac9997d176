"""The command behind the page's "Add a feed"."""

from ..household import publish_alert


def serve_page(internet, head="", body=""):
    page = internet.site()
    page.answer(200, f"<html><head>{head}</head><body>{body}</body></html>", "text/html")
    return page


async def names(home):
    return [feed["name"] for feed in (await home.call("get_feeds"))["feeds"]]


async def test_a_pages_feeds_are_offered_and_the_chosen_one_is_added(home, internet, open_socket):
    feeds = {internet.site(name, "One").url: name for name in ("News", "Comments")}
    links = (
        f'<link rel="alternate" type="application/rss+xml" title="{name}" href="{url}">'
        for url, name in feeds.items()
    )
    settings = {"url": serve_page(internet, head="".join(links)).url}
    socket = await open_socket(admin=True)

    assert await socket.ask("add_feed", settings=settings) == {"feeds": feeds}
    assert await names(home) == []

    added = await socket.ask("add_feed", settings=settings, link=list(feeds)[1])
    assert home.entry.subentries[added["subentry_id"]].title == "Comments"


async def test_a_page_with_no_feed_offers_its_lists(home, internet, open_socket):
    titles = ["Road closed at the mill", "New hours at the library", "Bins are collected later"]
    rows = (f'<li><h3><a href="/{n}">{title}</a></h3></li>' for n, title in enumerate(titles))
    page = serve_page(internet, "<title>Town</title>", f"<main><ul>{''.join(rows)}</ul></main>")
    socket = await open_socket(admin=True)

    best, *_ = (await socket.ask("add_feed", settings={"url": page.url}))["lists"]
    assert best["titles"] == titles

    await socket.ask("add_feed", settings={"url": page.url, "list_selector": best["selector"]})
    assert await names(home) == ["Town"]


async def test_a_damaged_address_is_refused_in_words(open_socket):
    socket = await open_socket(admin=True)
    assert await socket.ask("add_feed", settings={"url": "http://[harbour"}) == "invalid_url"


async def test_a_feed_of_alerts_is_added_once_they_are_counted(home, internet, open_socket):
    site = internet.site("Weather")
    publish_alert(site, "Storm", "Severe", areaDesc="Harbour; Hills")
    publish_alert(site, "Fog", "Minor", areaDesc="Harbour")
    socket, settings = await open_socket(admin=True), {"url": site.url}
    answers = {"places": ["Harbour"], "severity": "severe"}

    offer = await socket.ask("add_feed", settings=settings)
    assert offer == {"alerts": {"areas": ["Harbour", "Hills"], "passing": 2, "total": 2}}
    offer = await socket.ask("add_feed", settings=settings, answers=answers)
    assert offer["alerts"]["passing"] == 1
    assert (
        await socket.ask("add_feed", settings=settings, answers={"distance_km": 5}) == "area_needed"
    )
    assert await names(home) == []

    await socket.ask("add_feed", settings=settings, answers=answers, counted=True)
    assert [row["title"] for row in (await socket.look())["rows"]] == ["Storm"]
