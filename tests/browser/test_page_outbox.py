"""The page's Outbox view."""

from playwright.sync_api import expect

from .notifications import messages
from .sidebar_page import SidebarPage


def deliveries(home):
    return home.client.ask("feedwatch.get_deliveries")["deliveries"]


def test_a_delivery_is_written_changed_sent_and_cancelled(home, page):
    # The browser is in UTC, unlike the home.
    home.client.command("config/core/update", time_zone="Asia/Tokyo")
    reader = SidebarPage(page).go("/outbox")
    expect(reader.element.get_by_text("Nothing is waiting.")).to_be_visible()

    reader.button("New delivery").click()
    reader.dialog.get_by_label("Send to").select_option("notify.mobile_app_phone")
    reader.dialog.get_by_label("Text").fill("3.10")
    reader.dialog.get_by_label("Time").fill("2099-05-04T18:30")
    reader.confirm("Schedule")
    home.client.command("config/core/update", time_zone="UTC")
    expect(reader.deliveries("Waiting")).to_contain_text(["4 May 2099"])
    (delivery,) = deliveries(home)
    assert (delivery["at"], delivery["data"]) == ("2099-05-04T18:30:00+00:00", {"message": "3.10"})

    reader.button("Edit").click()
    expect(reader.dialog.get_by_label("Time")).to_have_value("2099-05-04T18:30")
    reader.dialog.get_by_label("Text").fill("Bins {{ go }} out")
    reader.dialog.get_by_label("Time").fill("2099-05-05T07:00")
    reader.confirm("Save")
    expect(reader.deliveries("Waiting")).to_contain_text(["5 May 2099"])

    reader.button("Send now").click()
    expect(reader.deliveries("Sent")).to_contain_text(["Bins {{ go }} out"])
    assert messages(home) == ["Bins {{ go }} out"]

    reader.button("Duplicate").click()
    reader.confirm("Schedule")
    reader.button("Cancel delivery").click()
    reader.confirm("Cancel delivery")
    expect(reader.deliveries("Waiting")).to_have_count(0)
    assert [one["status"] for one in deliveries(home)] == ["sent"]


def test_a_failed_delivery_shows_why_and_is_mended(home, page):
    action = "persistent_notification.create"
    home.client.call("feedwatch.schedule_delivery", action=action, data={"massage": "Hello"})
    reader = SidebarPage(page).go("/outbox")
    expect(reader.deliveries("Failed").locator(".problem")).to_contain_text(["massage"])

    reader.button("Edit").click()
    reader.dialog.get_by_label("Data").fill('{"message": "Hello"')
    reader.button("Save").click()
    expect(reader.dialog.get_by_role("alert")).to_have_text("The data is not valid JSON.")
    reader.dialog.get_by_label("Data").fill('{"message": "Hello"}')
    reader.confirm("Save")

    expect(reader.deliveries("Sent")).to_have_count(1)
    expect(reader.deliveries("Failed")).to_have_count(0)
    assert messages(home) == ["Hello"]
