"""The page's dialog "Add a feed"."""

from playwright.sync_api import expect

from tools.harness import Document, Feed, wait_until

from .notifications import NOTIFY_OF_NEW_ITEMS, messages
from .publisher import story
from .sidebar_page import SidebarPage

NOTICES = ["Road closed at the mill", "New hours at the library", "Bins are collected later"]


def web_page(body, head=""):
    markup = f"<!doctype html><html><head><title>Town hall</title>{head}</head><body>{body}</body>"
    return Document(markup.encode(), "text/html; charset=utf-8")


def notice_board(notices):
    rows = "".join(
        f'<li class="notice"><h3><a href="/notices/{title.replace(" ", "-")}">{title}</a></h3>'
        f"<p>The town hall announces this for the coming week: {title}.</p></li>"
        for title in notices
    )
    offices = "".join(f'<p class="office">Office {name}</p>' for name in ("North", "South"))
    return web_page(f"<main><h1>Notices</h1><ul>{rows}</ul></main><footer>{offices}</footer>")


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


def test_a_page_with_no_feed_is_watched_by_a_proposal_or_a_selector(home, server, page):
    notices = list(NOTICES)
    home.set_automations([NOTIFY_OF_NEW_ITEMS])
    reader = SidebarPage(page).go("/feeds")

    start_adding(reader, server.serve("/offices", notice_board(notices), host=1))
    reader.dialog.get_by_label("Name", exact=True).fill("Offices")
    reader.dialog.get_by_text("A list on a web page").click()
    reader.dialog.get_by_label("CSS selector").fill("p..office")
    reader.press("Add")
    expect(reader.dialog.get_by_role("alert")).to_contain_text("selector")
    reader.dialog.get_by_label("CSS selector").fill("p.office")
    reader.press("Add")
    expect(reader.dialog.get_by_role("radio", name="Office North Office South")).to_be_checked()
    reader.confirm("Add")

    start_adding(reader, server.serve("/notices", lambda: notice_board(notices)))
    reader.press("Add")
    expect(reader.dialog.get_by_role("radio", name=" ".join(NOTICES))).to_be_checked()
    reader.confirm("Add")
    expect(reader.feed_names).to_have_text(["Offices", "Town hall"])

    notices.insert(0, "Water is off on Friday")
    reader.feed("Town hall").get_by_role("checkbox").check()
    reader.button("Refresh").click()
    wait_until(lambda: "Water is off on Friday" in messages(home), "the notification")
