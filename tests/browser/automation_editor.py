"""Home Assistant's automation editor and its Actions tool, as a user sees them."""

import re

from playwright.sync_api import expect

from tools.harness import wait_until

# The role of a closed list differs between releases, and its middle may be its hint.
ABOVE_THE_HINT = {"x": 100, "y": 28}


def state_of(home, entity_id):
    states = home.client.command("get_states")
    return next((one["state"] for one in states if one["entity_id"] == entity_id), None)


def add_rule(form, field, test, *values):
    """Fill in the rules form of a trigger or of a feed."""
    form.locator("ha-selector-object").get_by_role("button", name="Add").click()
    dialog = form.page.locator("dialog-form")
    fields, tests = (dialog.locator("ha-selector-select").nth(index) for index in range(2))
    fields.click(position=ABOVE_THE_HINT)
    fields.get_by_role("dialog").get_by_text(field, exact=True).click()
    tests.click(position=ABOVE_THE_HINT)
    tests.get_by_role("menuitem", name=test, exact=True).click()
    for index, value in enumerate(values):
        dialog.get_by_role("button", name="Add Value").click()
        dialog.get_by_role("textbox", name="Value").nth(index).fill(value)
    dialog.get_by_role("button", name="Add", exact=True).click()
    expect(form.get_by_text(", ".join(values))).to_be_visible()


def build_notifier(home, page, name, *rules):
    """Build an automation that notifies of each new item that passes the rules."""
    page.goto("/config/automation/edit/new")
    chooser = page.locator("add-automation-element-dialog")
    sidebar = page.locator("ha-automation-sidebar")

    page.get_by_role("button", name="Add trigger").click()
    chooser.get_by_role("textbox").fill("new feed item")
    chooser.get_by_text("New feed item", exact=True).click()
    expect(sidebar.get_by_text("One at a time")).to_be_visible()
    for rule in rules:
        add_rule(sidebar, *rule)

    page.get_by_role("button", name="Add action").click()
    chooser.get_by_role("textbox").fill("create persistent notification")
    chooser.get_by_text("Create persistent notification").click()
    expect(sidebar.get_by_text("Message", exact=True)).to_be_visible()
    sidebar.get_by_role("textbox").first.fill("{{ trigger.item.title }}")

    page.get_by_role("button", name="Save").click()
    saving = page.locator("ha-dialog-automation-save")
    saving.get_by_role("textbox", name="Name").fill(name)
    saving.get_by_role("button", name="Save").click()
    # The editor then moves to the automation's address, which would cut another navigation short.
    expect(page).to_have_url(re.compile(r"/automation/edit/\d+"))
    entity_id = f"automation.{name.lower().replace(' ', '_')}"
    wait_until(lambda: state_of(home, entity_id) == "on", "the automation")


class ActionForm:
    def __init__(self, page, action):
        page.goto(f"/config/tools/action?service={action}")
        self._page = page

    def row(self, name):
        rows = self._page.locator("ha-service-control ha-settings-row")
        return rows.filter(has=self._page.get_by_text(name, exact=True))

    def perform(self):
        self._page.get_by_role("button", name="Perform action").click()
