"""The page's Outbox view."""

from playwright.sync_api import expect

from tools.harness import wait_until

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
    reader.dialog.get_by_label("Text", exact=True).fill("3.10")
    reader.dialog.get_by_label("Time").fill("2099-05-04T18:30")
    reader.confirm("Schedule")
    home.client.command("config/core/update", time_zone="UTC")
    expect(reader.deliveries("Waiting")).to_contain_text(["4 May 2099"])
    (delivery,) = deliveries(home)
    assert (delivery["at"], delivery["data"]) == ("2099-05-04T18:30:00+00:00", {"message": "3.10"})

    reader.button("Edit").click()
    expect(reader.dialog.get_by_label("Time")).to_have_value("2099-05-04T18:30")
    reader.dialog.get_by_label("Text", exact=True).fill("Bins {{ go }} out")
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
    assert [delivery["status"] for delivery in deliveries(home)] == ["sent"]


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
    reader.dialog.get_by_label("Send to").select_option(label="Mobile app phone")
    reader.confirm("Save")

    expect(reader.deliveries("Sent")).to_contain_text(["Mobile app phone"])
    expect(reader.deliveries("Sent")).to_contain_text(["Handed over."])
    expect(reader.deliveries("Failed")).to_have_count(0)
    assert messages(home) == ["Hello"]


def test_a_double_tap_sends_one_delivery(home, page, clock):
    for minutes, message in enumerate(("First", "Second"), 10):
        call = {"action": "notify.mobile_app_phone", "data": {"message": message}}
        home.client.call("feedwatch.schedule_delivery", **call, delay=60 * minutes)
    reader = SidebarPage(page).go("/outbox")
    expect(reader.deliveries("Waiting")).to_have_count(2)
    box = reader.button("Send now").first.bounding_box()
    finger = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    # On a busy machine the second tap could come too late to be one of a double tap.
    clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)

    page.mouse.click(*finger)
    expect(reader.deliveries("Waiting")).to_have_count(1)
    assert reader.button("Send now").bounding_box() == box
    clock.run_for(500)
    page.mouse.click(*finger)

    clock.resume()
    expect(reader.button("Send now")).to_be_enabled()
    assert [delivery["status"] for delivery in deliveries(home)] == ["sent", "waiting"]
    assert messages(home) == ["First"]


def test_a_delivery_is_scheduled_once_though_its_answer_is_lost(home, page, wire):
    reader = SidebarPage(page).go("/outbox")
    reader.button("New delivery").click()
    reader.dialog.get_by_label("Text", exact=True).fill("Bins go out")
    wire.on_text_to_browser = lambda _text: "[]"
    reader.press("Schedule")
    expect(reader.button("One moment…")).to_be_visible()
    wait_until(lambda: page.title() and deliveries(home), "the delivery")

    wire.cut()
    expect(reader.element.get_by_text("Not connected to Home Assistant.")).to_be_visible()
    expect(reader.dialog.get_by_role("alert")).to_be_empty()
    wire.on_text_to_browser = lambda text: text
    wire.mend()

    expect(reader.dialog).to_have_count(0)
    expect(reader.deliveries("Waiting")).to_contain_text(["Bins go out"])
    assert len(deliveries(home)) == 1
