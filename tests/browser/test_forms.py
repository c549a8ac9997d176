"""What Home Assistant's own forms make of Feedwatch's fields."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tools.harness import Feed, wait_until

from .automation_editor import ActionForm, add_rule
from .notifications import messages

# An observer also knows what the dialog's own scrolling cuts off.
ANY_IN_VIEW = """alerts => alerts.length > 0 && new Promise((resolve) => {
    const observer = new IntersectionObserver((seen) => {
        resolve(seen.some((one) => one.intersectionRatio > 0.9));
        observer.disconnect();
    });
    alerts.forEach((alert) => observer.observe(alert));
})"""


def expect_refusal_in_view(form, text):
    alerts = form.locator("ha-alert").filter(has_text=text)
    expect(alerts.first).to_be_attached()
    wait_until(lambda: alerts.evaluate_all(ANY_IN_VIEW), f"“{text}” to be in view")


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (360, 740)])
def test_a_refusal_is_in_view_of_a_scrolled_form(home, server, page, width, height):
    page.goto("/config/integrations/integration/feedwatch")
    page.get_by_role("button", name="Add feed").click()
    page.set_viewport_size({"width": width, "height": height})
    form = page.locator("dialog-data-entry-flow")
    submit = form.get_by_role("button", name="Submit")
    zone = form.get_by_role("textbox", name="Time zone")
    form.get_by_role("textbox", name="Address").fill(server.url("/harbour.xml"))

    form.get_by_text("Filters", exact=True).click()
    form.get_by_text("Advanced", exact=True).click()
    zone.fill("Mars/Olympus")
    submit.click()
    expect_refusal_in_view(form, "time zone")
    form.get_by_text("Advanced", exact=True).click()
    expect(zone).to_have_value("Mars/Olympus")

    zone.clear()
    submit.click()
    expect_refusal_in_view(form, "HTTP 404")

    server.serve("/harbour.xml", Feed("Harbour").document)
    form.get_by_text("Filters", exact=True).click()
    add_rule(form, "Title", "does not match the regular expression", "(unclosed")
    submit.click()
    expect_refusal_in_view(form, "regular expression")
    form.get_by_text("Filters", exact=True).click()
    expect(form.locator("ha-selector-object").get_by_text("(unclosed")).to_be_visible()


def test_the_actions_form_takes_a_time_of_day_and_refuses_half_of_one(home, page):
    form = ActionForm(page, "feedwatch.schedule_delivery")
    form.row("Action").get_by_role("textbox").fill("notify.mobile_app_phone")
    form.row("Data").get_by_role("textbox").fill("message: Bins go out")
    form.row("Time").locator("ha-checkbox").click()
    time = form.row("Time").get_by_role("textbox")
    later = datetime.now(UTC).replace(second=0, microsecond=0) + timedelta(hours=3)

    for half in ("18", "18:", f"{datetime.now(UTC):%F}"):
        time.fill(half)
        form.perform()
        expect(page.locator("ha-alert").filter(has_text=f"“{half}”")).to_be_visible()
    time.fill(f"{later:%H:%M}")
    form.perform()

    def times():
        return [one["at"] for one in home.client.ask("feedwatch.get_deliveries")["deliveries"]]

    wait_until(times, "the delivery")
    assert times() == [later.isoformat()]
    assert messages(home) == []
