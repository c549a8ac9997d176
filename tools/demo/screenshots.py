"""Takes the manual's pictures in the demo. It needs `chromium` on the PATH."""

import json
import shutil
from io import BytesIO

from PIL import Image, ImageOps
from playwright.sync_api import Locator, Page, ViewportSize, sync_playwright

from ..harness import FeedServer, HomeAssistant
from ..paths import ROOT
from .extras import add_extras, serve_alerts
from .home import AUTOMATION, DASHBOARD_PATH
from .newsroom import Newsroom
from .town_hall import TownHall

FOLDER = ROOT / "docs" / "images"
DESKTOP = ViewportSize(width=1040, height=680)
PHONE = ViewportSize(width=390, height=720)
# For icons and pictures to come, and for transitions to end.
SETTLE_MS = 2500
GAP = 24
FRAME = "#c8c8c8"


def take_screenshots(home: HomeAssistant, server: FeedServer) -> None:
    """Write one picture for each chapter."""
    home.set_automations([])
    gazette, *_ = [home.client.add_feed(url) for url in Newsroom(server).urls]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=home.url, locale="en-GB", reduced_motion="reduce")
        page.set_default_timeout(120_000)
        stored = {"hassTokens": json.dumps(home.tokens()), "dockedSidebar": '"auto"'}
        page.add_init_script(f"Object.assign(localStorage, {json.dumps(stored)})")

        questions = _alert_questions(page, serve_alerts(server))
        add_extras(home, server)
        of_one_feed = {"target": {"device_id": gazette}, "options": {"include": ["ferry"]}}
        trigger = {"trigger": "feedwatch.new_item"} | of_one_feed
        home.set_automations([AUTOMATION | {"triggers": [trigger]}])
        _save("outbox", *_outbox(page))
        home.client.call("persistent_notification.dismiss_all")
        _open(page, "/feedwatch", PHONE)
        _save("alerts", _shot(page, page.get_by_text("Gale warning")), questions)
        _save("card", _card(page))
        _save("news", _automation(page))
        _save("watch", *_watching(page, TownHall(server).url))
        _save("page", *_reading(page))
        _save("listen", *_listening(page))


def _automation(page: Page) -> Image.Image:
    _open(page, f"/config/automation/edit/{AUTOMATION['id']}", DESKTOP)
    page.locator("ha-automation-trigger-row").click()
    return _shot(page, page.locator("ha-automation-sidebar ha-selector"))


def _card(page: Page) -> Image.Image:
    _open(page, f"/{DASHBOARD_PATH}", DESKTOP)
    return _shot(page, page.get_by_text("Gale warning"))


def _alert_questions(page: Page, url: str) -> Image.Image:
    _start_adding(page, url)
    page.get_by_role("combobox", name="Where?").first.fill("Harbour")
    _press(page, "Count the alerts")
    return _shot(page, page.get_by_text("2 of 3"))


def _watching(page: Page, url: str) -> list[Image.Image]:
    _start_adding(page, url)
    lists = _shot(page, page.get_by_role("radio"))
    _press(page, "Add")
    page.get_by_role("link", name="Town hall notices").click()
    return [lists, _shot(page, page.get_by_text("Mill Lane"))]


def _reading(page: Page) -> list[Image.Image]:
    _open(page, "/feedwatch", ViewportSize(width=PHONE["width"], height=DESKTOP["height"]))
    headlines = _shot(page, page.get_by_text("Gale warning"))
    page.set_viewport_size(DESKTOP)
    page.get_by_text("Lighthouse opens").click()
    _press(page, "Load the whole article")
    return [_shot(page, page.get_by_text("The lens weighs")), headlines]


def _listening(page: Page) -> list[Image.Image]:
    _open(page, "/feedwatch/label/podcasts", PHONE)
    episodes = _shot(page, page.get_by_text("The last net makers"))
    page.get_by_text("Why the bell buoy").click()
    _press(page, "Play")
    return [episodes, _shot(page, page.get_by_role("region", name="Player"))]


def _outbox(page: Page) -> list[Image.Image]:
    _open(page, "/feedwatch/outbox", PHONE)
    waiting = _shot(page, page.get_by_text("Market day"))
    _press(page, "Edit")
    return [waiting, _shot(page, page.get_by_role("dialog"))]


def _start_adding(page: Page, url: str) -> None:
    _open(page, "/feedwatch/feeds", PHONE)
    _press(page, "Add a feed")
    page.get_by_label("Address").fill(url)
    _press(page, "Add")


def _open(page: Page, path: str, size: ViewportSize) -> None:
    page.set_viewport_size(size)
    page.goto(path)


def _press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).first.click()


def _shot(page: Page, awaited: Locator) -> Image.Image:
    awaited.first.wait_for()
    page.mouse.move(0, 0)
    page.wait_for_timeout(SETTLE_MS)
    return ImageOps.expand(Image.open(BytesIO(page.screenshot())).convert("RGB"), 1, FRAME)


def _save(name: str, *shots: Image.Image) -> None:
    """Side by side, and with a palette, which takes a third of the bytes."""
    width = sum(shot.width + GAP for shot in shots) - GAP
    picture, left = Image.new("RGB", (width, shots[0].height), "white"), 0
    for shot in shots:
        picture.paste(shot, (left, 0))
        left += shot.width + GAP
    path = FOLDER / f"{name}.png"
    picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2).save(path, optimize=True)
    print(f"{path.relative_to(ROOT)}: {path.stat().st_size // 1024} KiB", flush=True)
