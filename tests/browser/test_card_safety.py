"""What a feed can and cannot make the browser do."""

import json

from playwright.sync_api import expect

from tools.harness import Document

from .publisher import story

# With a closing tag, the parser would take it for HTML and the card would never see it.
MARKUP = '<img src="/x" onerror="window.ran = true"><b>bold <script>window.ran = true'


def test_markup_in_a_feed_stays_text(home, server, dashboard, page):
    item = {"id": "1", "title": f"Title {MARKUP}", "content_text": f"Summary {MARKUP}"}
    feed = {"version": "https://jsonfeed.org/version/1.1", "title": "Feed", "items": [item]}
    url = server.serve("/feed.json", Document(json.dumps(feed).encode(), "application/feed+json"))
    home.client.add_feed(url, name="<i>Name</i>")
    card, schedule = dashboard.show_all({"title": "<u>Heading</u>"}, {"view": "schedule"})

    row = card.open("Title")

    expect(card.titles).to_have_text([f"Title {MARKUP}"])
    expect(row.locator(".summary")).to_have_text(f"Summary {MARKUP}")
    expect(row.locator(".feed")).to_have_text("<i>Name</i>")
    expect(card.element.get_by_role("heading")).to_have_text("<u>Heading</u>")
    expect(schedule.titles).to_have_text(["<i>Name</i>"])
    expect(page.locator("feedwatch-card").locator("img[src], script, b, i, u")).to_have_count(0)
    assert page.evaluate("window.ran") is None


def test_the_card_takes_only_web_addresses_whatever_it_is_sent(publisher, dashboard, wire):
    addresses = {
        "link": publisher.article(),
        "image": publisher.picture(),
        "audio": publisher.audio(),
    }
    publisher.add("Harbour", story("Ferry starts", 1, **addresses))
    wire.on_text_to_browser = lambda text: (
        text.replace(addresses["link"], "javascript:void(0)//https://")
        .replace(addresses["image"], "data:image/svg+xml,<svg/>")
        .replace(addresses["audio"], "/episode.wav")
    )
    card = dashboard.show()

    row = card.open("Ferry starts")

    expect(row.get_by_text("About Ferry starts.")).to_be_visible()
    expect(row.locator("[href], [src]")).to_have_count(0)
    expect(row.get_by_role("button", name="Play")).to_have_count(0)


def test_pictures_audio_and_links_send_no_referrer(publisher, dashboard, page):
    link, image, audio = publisher.article(), publisher.picture(), publisher.audio()
    publisher.add("Harbour", story("Tides", 1, link=link, image=image, audio=audio))
    requests = {}
    page.context.on("request", lambda request: requests.setdefault(request.url, request))
    card = dashboard.show()

    expect(card.rows.locator("img")).to_have_js_property("naturalWidth", 160)
    card.play("Tides")
    with page.context.expect_page() as opened:
        card.element.get_by_role("link", name="Open article").click()

    expect(opened.value.get_by_role("heading")).to_have_text("The article")
    assert opened.value.evaluate("[document.referrer, window.opener]") == ["", None]
    assert [requests[url].header_value("referer") for url in (image, audio)] == [None, None]


def test_with_pictures_off_nothing_loads_from_other_sites(home, publisher, server, dashboard, page):
    link, image, audio = publisher.article(), publisher.picture(), publisher.audio()
    publisher.add("Harbour", story("Tides", 1, link=link, image=image, audio=audio))
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    card = dashboard.show(pictures=False)

    card.open("Tides")
    expect(card.unread_titles).to_have_count(0)

    assert [url for url in asked if not url.startswith(home.url)] == []
    assert [request.path for request in server.requests] == ["/0.xml"]
