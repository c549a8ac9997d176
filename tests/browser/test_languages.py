"""The card and the page in each language that has a file."""

import pytest
from playwright.sync_api import expect

from tools.harness import Document

from .publisher import story
from .sidebar_page import SidebarPage, choose_language
from .test_card_layout import STICKING_OUT

WORDS = "async name => (await import(`/feedwatch/card/translations/${name}.js`)).default"


@pytest.mark.parametrize(
    ("language", "file", "age"),
    [
        ("de", "de", "vor 2 Stunden"),
        ("es-419", "es", "hace 2 horas"),
        ("fr", "fr", "il y a 2 heures"),
        ("nl", "nl", "2 uur geleden"),
        ("pl", "en", "2 godziny temu"),
    ],
)
def test_the_users_language_is_spoken_and_fits_a_phone(
    home, publisher, server, dashboard, page, language, file, age
):
    harbour = publisher.add("Harbour", story("Tides", 2, audio=publisher.audio()))
    server.serve("/0.xml", Document(b"", status=404))
    home.client.call("feedwatch.refresh", device_id=harbour)
    data = {"message": "Bins go out"}
    home.client.call(
        "feedwatch.schedule_delivery", action="notify.mobile_app_phone", data=data, delay=600
    )
    choose_language(page, language)
    page.set_viewport_size({"width": 360, "height": 740})

    card = dashboard.show()
    expect(card.rows.locator("time")).to_have_text(age)
    words = page.evaluate(WORDS, file)
    expect(card.element.get_by_role("heading")).to_have_text(words["title_items"])
    assert page.evaluate("customCards[0].description") == words["card_description"]

    reader = SidebarPage(page).go()
    reader.items.open("Tides")
    expect(reader.button(words["mark_unread"])).to_be_visible()
    assert reader.element.evaluate(STICKING_OUT) == []
    reader.tab(words["tab_feeds"]).click()
    expect(reader.feeds.locator(".badge")).to_have_text([words["state_failing"]])
    reason = reader.feeds.locator(".reason")
    expect(reason).to_contain_text("404")
    if file != "en":
        (feed,) = home.client.ask("feedwatch.get_feeds")["feeds"]
        expect(reason).not_to_have_text(feed["error"])
    reader.feeds.get_by_role("checkbox").check()
    assert reader.element.evaluate(STICKING_OUT) == []
    reader.tab(words["tab_outbox"]).click()
    expect(reader.button(words["send_now"])).to_be_visible()
    assert reader.element.evaluate(STICKING_OUT) == []
