"""One Home Assistant and one Chromium for all tests. Each test gets a new Feedwatch and profile."""

import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tools.harness import FeedServer, HomeAssistant

from .dashboard import DASHBOARD, Dashboard
from .guest import add_guest
from .publisher import HOSTS, Publisher
from .wire import Wire

# Only a failing test waits this long.
PATIENCE_MS = 60_000
# Some of the frontend's own previews load pictures from the internet.
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*"
# A notify action with a phone's name and a speaker, which send Home Assistant's own notifications.
DEVICES = """
notify:
  - platform: group
    name: mobile_app_phone
    services: [{action: persistent_notification}]
media_player:
  - platform: universal
    name: Kitchen
    commands:
      play_media:
        action: persistent_notification.create
        data: {message: "{{ media_content_id }}"}
"""


@pytest.fixture(scope="session")
def running_home(tmp_path_factory):
    with HomeAssistant(tmp_path_factory.mktemp("home"), yaml=DEVICES) as home:
        home.client.add_dashboard(DASHBOARD, {"title": "Wall", "views": []})
        yield home


@pytest.fixture
def bare_home(running_home):
    """Home Assistant without Feedwatch."""
    yield running_home
    client = running_home.client
    running_home.set_automations([])
    for entry in client.command("config_entries/get", domain="feedwatch"):
        client.rest("DELETE", f"/api/config/config_entries/entry/{entry['entry_id']}")
    for label in client.command("config/label_registry/list"):
        client.command("config/label_registry/delete", label_id=label["label_id"])
    client.call("persistent_notification.dismiss_all")


@pytest.fixture
def home(bare_home):
    """Home Assistant with Feedwatch and no feed."""
    bare_home.client.set_up_feedwatch()
    return bare_home


@pytest.fixture
def server():
    with FeedServer(hosts=HOSTS) as server:
        yield server


@pytest.fixture
def publisher(home, server):
    return Publisher(home, server)


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.fail("The browser tests need `chromium` on the PATH.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[LOOPBACK_ONLY])


@pytest.fixture
def anonymous_page(browser, bare_home, tmp_path):
    """A page with an empty cache. An uncaught error in the card fails the test."""
    context = browser.new_context(
        base_url=bare_home.url,
        viewport={"width": 1280, "height": 1000},
        locale="en-GB",
        timezone_id="UTC",
        reduced_motion="reduce",
        service_workers="block",
    )
    context.set_default_timeout(PATIENCE_MS)
    page = context.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error.stack or ""))
    with context:
        yield page
        page.screenshot(path=tmp_path / "end.png")
    assert [stack for stack in errors if f"{bare_home.url}/feedwatch/" in stack] == []


@pytest.fixture
def page(anonymous_page, bare_home):
    """A page on which the administrator is logged in."""
    return logged_in(anonymous_page, bare_home.tokens())


@pytest.fixture(scope="session")
def guest_tokens(running_home):
    return add_guest(running_home)


@pytest.fixture
def guest_page(anonymous_page, guest_tokens):
    """A page on which a user who is no administrator is logged in."""
    return logged_in(anonymous_page, guest_tokens)


def logged_in(page, tokens):
    page.add_init_script(f"localStorage.hassTokens ??= {json.dumps(json.dumps(tokens))}")
    return page


@pytest.fixture
def dashboard(home, page):
    return Dashboard(home, page)


@pytest.fixture
def wire(page):
    return Wire(page)
