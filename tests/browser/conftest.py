"""One Home Assistant and one Chromium for all tests. Each test gets a new Feedwatch and login."""

import json
import shutil
from contextlib import ExitStack, closing
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tools.harness import Client, FeedServer, HomeAssistant

from .dashboard import DASHBOARD, Dashboard
from .guest import add_guest
from .publisher import HOSTS, Publisher
from .wire import Wire

# What these fixtures do to a tab cannot be undone.
NEED_OWN_TAB = {"wire", "clock", "empty_cache"}
# A page of Home Assistant's that runs nothing, from which its `localStorage` is reached.
BLANK = "/robots.txt"
# Only a failing test waits this long.
PATIENCE_MS = 60_000
# Some of the frontend's own previews load pictures from the internet.
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*"
# No page lives long enough to repay optimised code, and nobody types into the address bar.
# This list of features replaces Playwright's, so it repeats those that can disturb a test.
LESS_CPU = (
    "--disable-gpu",
    "--js-flags=--max-optimized-bytecode-size=0,--no-maglev",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,HttpsUpgrades,PaintHolding,Translate",
)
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
        yield playwright.chromium.launch(executable_path=chromium, args=[LOOPBACK_ONLY, *LESS_CPU])


def new_tab(browser, url):
    context = browser.new_context(
        base_url=url,
        locale="en-GB",
        timezone_id="UTC",
        reduced_motion="reduce",
        service_workers="block",
    )
    context.set_default_timeout(PATIENCE_MS)
    tab = context.new_page()
    tab.goto(BLANK)
    return tab


@pytest.fixture(scope="session")
def shared_tab(browser):
    """By address. The frontend loads three times as fast in a tab that has loaded it before."""
    return cache(lambda url: new_tab(browser, url))


def reset(tab):
    for other in tab.context.pages[1:]:
        other.close()
    tab.goto(BLANK)
    tab.evaluate("localStorage.clear(); sessionStorage.clear()")


@pytest.fixture
def anonymous_page(request, browser, shared_tab, bare_home, tmp_path):
    """An uncaught error in our modules fails the test. A failed test leaves a picture."""
    errors, failed_before = [], request.session.testsfailed

    def on_error(error):
        errors.append(error.stack or "")

    with ExitStack() as cleanup:
        if NEED_OWN_TAB.isdisjoint(request.fixturenames):
            page = shared_tab(bare_home.url)
            cleanup.callback(reset, page)
        else:
            page = new_tab(browser, bare_home.url)
            cleanup.callback(page.context.close)
        page.set_viewport_size({"width": 1280, "height": 1000})
        page.emulate_media(color_scheme="light")
        page.on("pageerror", on_error)
        cleanup.callback(page.remove_listener, "pageerror", on_error)
        yield page
        if request.session.testsfailed > failed_before:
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
def guest(home, guest_tokens):
    """A connection of the user of `guest_page`."""
    with closing(Client(home.url, guest_tokens["access_token"])) as client:
        yield client


@pytest.fixture
def guest_page(anonymous_page, guest_tokens):
    """A page on which a user who is no administrator is logged in."""
    return logged_in(anonymous_page, guest_tokens)


def logged_in(page, tokens):
    page.evaluate("tokens => { localStorage.hassTokens = tokens; }", json.dumps(tokens))
    return page


@pytest.fixture
def dashboard(home, page):
    return Dashboard(home, page)


@pytest.fixture
def wire(page):
    return Wire(page)


@pytest.fixture
def clock(page):
    """The browser's clock, which runs until the test moves it."""
    page.clock.install()
    return page.clock


@pytest.fixture
def empty_cache():
    """For a test that holds back or counts the frontend's own requests."""
