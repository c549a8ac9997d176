"""Importing feeds and building an automation, with no YAML."""

from playwright.sync_api import expect

from tools.harness import Feed, wait_until

from .notifications import open_drawer
from .publisher import story


def test_an_uploaded_opml_file_adds_feeds_and_reports_the_rest(home, server, page, tmp_path):
    harbour = server.serve("/harbour.xml", Feed("Harbour").document, host=0)
    hills = server.serve("/hills.xml", Feed("Hills").document, host=1)
    file = tmp_path / "subscriptions.opml"
    file.write_text(f"""<opml version="2.0"><body>
        <outline text="Local">
            <outline text="Harbour" xmlUrl="{harbour}"/>
            <outline text="Hill &amp; Trail" xmlUrl="{hills}"/>
        </outline>
        <outline text="Archive" xmlUrl="ftp://example.org/feed.xml"/>
    </body></opml>""")

    page.goto("/config/integrations/integration/feedwatch")
    page.get_by_role("button", name="Import OPML").click()
    form = page.locator("dialog-data-entry-flow")
    with page.expect_response("**/api/file_upload"):
        form.locator("input[type=file]").set_input_files(file)
    expect(form.get_by_role("button", name="Delete")).to_be_visible()
    form.get_by_role("button", name="Submit").click()

    expect(form.get_by_text("Feeds added: 2. Skipped: 1.")).to_be_visible()
    expect(form.get_by_role("listitem")).to_contain_text(["Archive"])
    form.get_by_role("button", name="Close").last.click()
    expect(page.get_by_role("button", name="Reconfigure feed")).to_have_count(2)
    labelled = home.client.ask("feedwatch.get_feeds", label_id="local")["feeds"]
    assert {feed["name"] for feed in labelled} == {"Harbour", "Hill & Trail"}


def test_an_automation_from_the_editor_notifies_of_each_item(home, publisher, page):
    page.goto("/config/automation/edit/new")
    chooser = page.locator("add-automation-element-dialog")
    sidebar = page.locator("ha-automation-sidebar")

    page.get_by_role("button", name="Add trigger").click()
    chooser.get_by_role("textbox").fill("new feed item")
    chooser.get_by_text("New feed item", exact=True).click()
    expect(sidebar.get_by_text("One at a time")).to_be_visible()

    page.get_by_role("button", name="Add action").click()
    chooser.get_by_role("textbox").fill("create persistent notification")
    chooser.get_by_text("Create persistent notification").click()
    expect(sidebar.get_by_text("Message", exact=True)).to_be_visible()
    sidebar.get_by_role("textbox").first.fill("{{ trigger.item.title }}")

    page.get_by_role("button", name="Save").click()
    saving = page.locator("ha-dialog-automation-save")
    saving.get_by_role("textbox", name="Name").fill("Headlines")
    saving.get_by_role("button", name="Save").click()
    wait_until(
        lambda: any(
            (state["entity_id"], state["state"]) == ("automation.headlines", "on")
            for state in home.client.command("get_states")
        ),
        "the automation",
    )

    publisher.add("Harbour", story("Ferry starts", 1), story("Fog lifts", 2))
    shown = open_drawer(page)
    expect(shown).to_have_count(2)
    assert set(shown.all_inner_texts()) == {"Ferry starts", "Fog lifts"}
