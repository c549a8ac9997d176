"""The outbox in the calendar panel."""

from playwright.sync_api import expect


def test_the_calendar_shows_a_delivery_by_name_without_its_data(home, page, clock):
    client = home.client
    calendar = "calendar.feedwatch_outbox"
    client.command("config/entity_registry/update", entity_id=calendar, disabled_by=None)
    (entry,) = client.command("config_entries/get", domain="feedwatch")
    client.call("homeassistant.reload_config_entry", entry_id=entry["entry_id"])
    delivery = client.ask(
        "feedwatch.schedule_delivery",
        action="persistent_notification.create",
        data={"message": "The key is under the mat"},
        name="Tell the neighbours",
        delay={"hours": 1},
    )
    # An hour from now may be in the next month.
    clock.set_system_time(delivery["at"])

    page.goto("/calendar")
    page.get_by_text("Tell the neighbours").click()

    details = page.locator("dialog-calendar-event-detail")
    expect(details.get_by_text(delivery["delivery_id"])).to_contain_text("Waiting")
    expect(page.get_by_text("under the mat")).to_have_count(0)
    expect(details.get_by_role("button", name="Delete event")).to_have_count(0)
    expect(details.get_by_role("button", name="Edit event")).to_have_count(0)
