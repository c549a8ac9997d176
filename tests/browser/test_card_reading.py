"""Read state, the keyboard and reminders."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from .dashboard import Dashboard
from .notifications import open_drawer
from .publisher import story

NOTIFY = "notify.mobile_app_phone"


def unread(home):
    items = home.client.ask("feedwatch.get_items", unread_only=True)["items"]
    return [item["title"] for item in items]


def deliveries(home):
    return home.client.ask("feedwatch.get_deliveries")["deliveries"]


def test_opening_marks_one_item_and_mark_all_read_only_the_cards_feeds(home, publisher, dashboard):
    titles = ["Ferry starts", "Fog lifts", "Pier closes"]
    harbour = publisher.add("Harbour", *(story(title, age) for age, title in enumerate(titles)))
    publisher.add("Hills", story("Path reopens", 9))
    card = dashboard.show(feeds=[harbour], count=2)
    expect(card.text("3 unread")).to_be_visible()
    expect(card.text("About Fog lifts.")).to_be_hidden()

    card.open("Fog lifts")
    expect(card.text("About Fog lifts.")).to_be_visible()
    expect(card.unread_titles).to_have_text(["Ferry starts"])
    expect(card.text("2 unread")).to_be_visible()
    assert unread(home) == ["Ferry starts", "Pier closes", "Path reopens"]

    card.button("Mark all read").click()
    expect(card.unread_titles).to_have_count(0)
    expect(card.button("Mark all read")).to_be_hidden()
    assert unread(home) == ["Path reopens"]


def test_with_unread_only_an_item_stays_in_place_until_it_is_closed(publisher, dashboard):
    publisher.add("Harbour", story("First", 1), story("Second", 2), story("Third", 3))
    card = dashboard.show(unread_only=True, count=2)

    card.open("Second")
    expect(card.titles).to_have_text(["First", "Second", "Third"])
    expect(card.unread_titles).to_have_text(["First", "Third"])
    publisher.add("Hills", story("Newest"))
    expect(card.titles).to_have_text(["Newest", "First", "Second"])
    card.button("Mark all read").click()
    expect(card.titles).to_have_text(["Second"])
    expect(card.text("About Second.")).to_be_visible()

    card.headline("Second").click()
    expect(card.rows).to_have_count(0)
    expect(card.text("You have read everything.")).to_be_visible()


def test_the_keyboard_reaches_everything_and_keeps_its_place(publisher, dashboard, page):
    publisher.add("Harbour", story("First", 1, link=publisher.article()), story("Second", 2))
    card = dashboard.show(unread_only=True, notify_action=NOTIFY)
    card.button("Mark all read").focus()

    def press(key, then_on):
        page.keyboard.press(key)
        expect(then_on).to_be_focused()

    press("Tab", card.headline("First"))
    press("Enter", card.headline("First"))
    expect(card.text("1 unread")).to_be_visible()
    press("Tab", card.element.get_by_role("link", name="Open article"))
    press("Tab", card.button("Load the whole article"))
    press("Tab", card.button("Save"))
    expect(card.button("Remind me later")).to_be_visible()
    press("Tab", card.button("Remind me later"))
    press("Space", card.button("In an hour"))
    press("Enter", card.button("Remind me later"))
    expect(card.text("Reminder set")).to_be_visible()
    press("Shift+Tab", card.button("Save"))
    press("Shift+Tab", card.button("Load the whole article"))
    press("Shift+Tab", card.element.get_by_role("link"))
    press("Shift+Tab", card.headline("First"))
    press("Space", card.headline("Second"))
    press("Shift+Tab", card.button("Mark all read"))
    press("Enter", card.element.get_by_role("heading"))


def test_a_reminder_is_a_delivery_to_the_chosen_action(home, publisher, dashboard, page):
    title, link = "Ferry costs {{ 1 + 1 }} pounds", publisher.article()
    publisher.add("Harbour", story(title, 1, link=link))
    card = dashboard.show(notify_action=NOTIFY)
    card.open(title)

    before = datetime.now(UTC).replace(microsecond=0)
    card.button("Remind me later").click()
    card.button("In an hour").click()
    expect(card.text("Reminder set")).to_be_visible()

    (delivery,) = deliveries(home)
    at = datetime.fromisoformat(delivery["at"])
    assert before <= at - timedelta(hours=1) <= datetime.now(UTC)
    expect(card.text("Reminder set")).to_contain_text(f"{at:%A}")
    assert (delivery["name"], delivery["action"]) == ("Reminder", NOTIFY)
    home.client.call("feedwatch.update_delivery", delivery_id=delivery["delivery_id"], delay=0)
    expect(open_drawer(page)).to_contain_text([title])


def test_a_reminder_is_set_once_shows_after_a_reload_and_is_undone(
    home, publisher, dashboard, page
):
    publisher.add("Harbour", story("Ferry starts", 1))
    card = dashboard.show(notify_action=NOTIFY)
    card.open("Ferry starts")
    for choice in ("In an hour", "In an hour", "In the evening"):
        card.button("Remind me later").click()
        card.button(choice).click()
    expect(card.text("Reminder set")).to_contain_text(re.compile("19:00|7:00"))
    assert [delivery["at"][11:16] for delivery in deliveries(home)] == ["19:00"]

    page.reload()
    card.open("Ferry starts")
    card.button("Undo").click()

    expect(card.text("Reminder set")).to_have_count(0)
    assert deliveries(home) == []


def test_a_cards_recipient_may_be_an_entity_or_gone(home, publisher, dashboard, page):
    publisher.add("Harbour", story("Ferry starts", 1), story("Fog lifts", 2))
    home.client.rest("POST", "/api/states/notify.kitchen", {"state": "unknown"})
    entity, gone = dashboard.show_all(
        {"notify_action": "notify.kitchen"}, {"notify_action": "notify.old_phone"}
    )

    for card, title in ((entity, "Ferry starts"), (gone, "Fog lifts")):
        card.open(title)
        card.button("Remind me later").click()
        card.button("In the evening").click()
    expect(entity.text("Reminder set")).to_be_visible()
    toast = page.locator("notification-manager")
    expect(toast.get_by_text("reminder").first).to_be_visible()
    expect(gone.text("Reminder set")).to_have_count(0)
    (delivery,) = deliveries(home)
    assert delivery["action"] == "notify.send_message"
    assert delivery["target"] == {"entity_id": ["notify.kitchen"]}
    assert delivery["at"].endswith("T19:00:00+00:00")


def test_a_user_with_no_phone_reads_but_cannot_send_to_the_cards(home, publisher, guest_page):
    publisher.add("Harbour", story("Ferry starts", 1), story("Fog lifts", 2))

    card = Dashboard(home, guest_page).show(notify_action=NOTIFY)
    card.open("Ferry starts")

    expect(card.unread_titles).to_have_text(["Fog lifts"])
    expect(card.button("Remind me later")).to_have_count(0)


def test_marks_are_the_users_own_unless_the_card_is_the_households(home, publisher, guest_page):
    publisher.add("Harbour", story("First", 1), story("Second", 2), story("Third", 3))
    own, wall = Dashboard(home, guest_page).show_all({}, {"marks": "household"})
    expect(own.text("3 unread")).to_be_visible()
    third = home.client.ask("feedwatch.get_items")["items"][-1]

    home.client.call("feedwatch.mark_read", keys=[third["key"]])
    own.open("First")

    expect(wall.unread_titles).to_have_text(["Second"])
    expect(own.unread_titles).to_have_text(["Second", "Third"])
    assert unread(home) == ["First", "Second"]

    wall.button("Mark all read").click()
    expect(own.unread_titles).to_have_count(0)
    assert unread(home) == []
