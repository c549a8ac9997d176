"""Adding the card and setting it up."""

from playwright.sync_api import expect

from .dashboard import CARD, Card
from .publisher import story


def save(page):
    dialog = page.locator("hui-dialog-edit-card")
    dialog.get_by_role("button", name="Save").click()
    expect(dialog.get_by_role("dialog")).to_have_count(0)


def switch(editor, name):
    return editor.locator("ha-selector-boolean").filter(has_text=name).locator("ha-switch")


def test_the_card_is_added_from_the_picker_and_set_up_in_its_editor(publisher, dashboard, page):
    harbour = publisher.add("Harbour", story("Ferry starts", 1, image=publisher.picture()))
    publisher.add("Hills", story("Path reopens", 2))
    dashboard.edit()

    page.get_by_role("button", name="Add card").click()
    picker = page.locator("hui-dialog-create-card")
    picker.get_by_role("tab", name="By card").click()
    picker.get_by_placeholder("Search cards").fill("feedwatch")
    sample = Card(picker.locator("feedwatch-card"))
    expect(sample.titles).to_have_text(["Ferry starts", "Path reopens"])
    # The picker lays a sheet of its own over the preview to take the click.
    picker.locator(".card", has=page.locator("feedwatch-card")).click()

    editor = page.locator("feedwatch-card-editor")
    preview = Card(page.locator("hui-dialog-edit-card feedwatch-card"))
    editor.get_by_role("textbox", name="Title").fill("By the sea")
    count = editor.get_by_role("spinbutton", name="Number of items")
    count.clear()
    count.press_sequentially("100")
    editor.get_by_role("spinbutton", name="Most items per feed").fill("3")
    editor.get_by_role("radio", name="The household's").click()
    switch(editor, "Skip duplicates").click()
    expect(preview.element.locator("img[src]")).to_have_count(1)
    switch(editor, "Pictures").click()
    expect(preview.element.locator("img[src]")).to_have_count(0)
    switch(editor, "Compact").click()
    switch(editor, "Unread only").click()
    editor.get_by_text("Send reminders to").click(force=True)
    editor.get_by_text("Persistent notification").click()
    editor.get_by_text("Select a device").click()
    expect(editor.get_by_text("Hills", exact=True)).to_be_visible()
    expect(editor.get_by_text("Feedwatch", exact=True)).to_have_count(0)
    editor.get_by_text("Harbour", exact=True).click()
    expect(preview.titles).to_have_text(["Ferry starts"])
    save(page)

    assert dashboard.stored_cards() == [
        CARD
        | {
            "title": "By the sea",
            "feeds": [harbour],
            "count": 100,
            "max_per_feed": 3,
            "skip_duplicates": True,
            "pictures": False,
            "compact": True,
            "unread_only": True,
            "marks": "household",
            "notify_action": "notify.persistent_notification",
        }
    ]
    expect(dashboard.card().element.get_by_role("heading")).to_have_text("By the sea")
    expect(dashboard.card().titles).to_have_text(["Ferry starts"])


def test_a_feeds_entity_suggests_the_card_which_can_become_a_schedule(publisher, dashboard, page):
    publisher.add("Harbour", story("Ferry starts", 1))
    hills = publisher.add("Hills", story("Path reopens", 2))
    dashboard.edit()

    page.get_by_role("button", name="Add card").click()
    picker = page.locator("hui-dialog-create-card")
    picker.get_by_placeholder("Search entities").fill("Hills latest")
    picker.get_by_text("Latest", exact=True).first.click()
    picker.get_by_role("button", name="Feedwatch").click()
    expect(dashboard.card().titles).to_have_text(["Path reopens"])

    page.locator("hui-card-edit-mode").click()
    editor = page.locator("feedwatch-card-editor")
    editor.get_by_text("Schedule", exact=True).click()
    expect(editor.get_by_text("Unread only")).to_have_count(0)
    save(page)

    expect(dashboard.card().titles).to_have_text(["Hills"])
    assert dashboard.stored_cards() == [CARD | {"feeds": [hills], "count": 5, "view": "schedule"}]


def test_the_editor_refuses_a_number_out_of_range_by_its_label(publisher, dashboard, page):
    publisher.add("Harbour", story("Ferry starts", 1))
    dashboard.edit({"count": 5})
    page.locator("hui-card-edit-mode").click()
    editor = page.locator("feedwatch-card-editor")
    count = editor.get_by_role("spinbutton", name="Number of items")

    count.clear()
    count.press_sequentially("200")
    editor.get_by_role("textbox", name="Title").fill("By the sea")

    complaint = "“Number of items” must be a whole number from 1 to 100."
    expect(editor.get_by_text(complaint)).to_be_visible()
    expect(count).to_have_value("200")
    save(page)
    assert dashboard.stored_cards() == [CARD | {"count": 5, "title": "By the sea"}]


def test_a_bad_configuration_names_the_option_and_what_it_takes(dashboard, page):
    cases = [
        ({"view": "list"}, "“view” must be items or schedule."),
        ({"title": ["News"]}, "“title” must be text."),
        ({"feeds": ["https://example.org/feed.xml"]}, "“feeds” must be a list of device IDs."),
        ({"labels": "news"}, "“labels” must be a list of label IDs."),
        ({"count": 0}, "“count” must be a whole number from 1 to 100."),
        ({"count": 101}, "“count” must be a whole number from 1 to 100."),
        ({"rotate_seconds": "5 s"}, "“rotate_seconds” must be a whole number from 0 to 3,600."),
        ({"marks": "all"}, "“marks” must be own or household."),
        ({"pictures": "no"}, "“pictures” must be true or false."),
        ({"notify_action": "light.turn_on"}, "“notify_action” must be a notify action or entity"),
    ]
    dashboard.edit(*(options for options, _ in cases))

    errors = page.locator("hui-error-card")
    for index, (_, message) in enumerate(cases):
        expect(errors.nth(index).get_by_text(message)).to_be_visible()
