"""The page's dialog "Add a feed"."""

from playwright.sync_api import expect

from tools.demo.town_hall import TownHall
from tools.harness import Document, Feed, wait_until

from .notifications import NOTIFY_OF_NEW_ITEMS, messages
from .publisher import story
from .sidebar_page import SidebarPage


def web_page(body, head=""):
    markup = f"<!doctype html><html><head><title>Town hall</title>{head}</head><body>{body}</body>"
    return Document(markup.encode(), "text/html; charset=utf-8")


def start_adding(reader, url):
    reader.button("Add a feed").click()
    reader.dialog.get_by_label("Address").fill(url)


def test_one_of_a_pages_feeds_is_chosen_and_leads_to_its_settings(home, server, page):
    links = ""
    for name in ("News", "Comments"):
        url = server.serve(f"/{name}.xml", Feed(name, [story(name)]).document)
        links += f'<link rel="alternate" type="application/rss+xml" title="{name}" href="{url}">'
    reader = SidebarPage(page).go("/feeds")

    start_adding(reader, "http://[harbour")
    reader.press("Add")
    expect(reader.dialog.get_by_role("alert")).to_contain_text("address")
    reader.dialog.get_by_label("Address").fill(server.serve("/", web_page("Welcome", links)))
    reader.dialog.get_by_text("Login", exact=True).click()
    reader.dialog.get_by_label("User name").fill("harbourmaster")
    reader.dialog.get_by_label("Password").fill("tide")
    reader.press("Add")
    reader.dialog.get_by_role("radio", name="Comments").check()
    reader.dialog.get_by_label("Then open its filters").check()
    reader.confirm("Add")

    form = page.locator("dialog-data-entry-flow")
    expect(form.get_by_role("textbox", name="Address")).to_have_value(url)
    expect(form.locator("input[name=username]")).to_have_value("harbourmaster")


def test_the_demos_page_with_no_feed_is_watched_with_no_selector_typed(home, server, page):
    town_hall = TownHall(server)
    home.set_automations([NOTIFY_OF_NEW_ITEMS])
    reader = SidebarPage(page).go("/feeds")

    start_adding(reader, town_hall.url)
    reader.press("Add")
    expect(reader.dialog.get_by_role("radio", name="Mill Lane is closed")).to_be_checked()
    reader.confirm("Add")

    title = town_hall.publish()
    reader.feed("Town hall notices").get_by_role("checkbox").check()
    reader.button("Refresh").click()
    wait_until(lambda: title in messages(home), "the notification")


def test_a_typed_selector_shows_what_it_finds(home, server, page):
    offices = "".join(f'<p class="office">Office {name}</p>' for name in ("North", "South"))
    reader = SidebarPage(page).go()

    start_adding(reader, server.serve("/offices", web_page(f"<footer>{offices}</footer>")))
    reader.dialog.get_by_text("A list on a web page").click()
    reader.dialog.get_by_label("CSS selector").fill("p..office")
    reader.press("Add")
    expect(reader.dialog.get_by_role("alert")).to_contain_text("selector")
    reader.dialog.get_by_label("CSS selector").fill("p.office")
    reader.press("Add")
    expect(reader.dialog.get_by_role("radio", name="Office North Office South")).to_be_checked()
    reader.confirm("Add")

    expect(reader.items.titles).to_have_text(["Office North", "Office South"])
