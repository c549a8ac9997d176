"""A German home on a phone: podcasts, Assist, and no English on the card, the page or the forms."""

import json
import re

import pytest
from playwright.sync_api import expect

from tools.harness import Document, HomeAssistant, wait_until
from tools.paths import INTEGRATION

from .dashboard import DASHBOARD
from .publisher import story
from .sidebar_page import SidebarPage, choose_language

INTEGRATION_PAGE = "/config/integrations/integration/feedwatch"
KITCHEN = "media_player.kuche"
CONFIGURATION = """
conversation:
media_player:
  - platform: speaker
"""
# The Media panel offers only players that can browse. This one does as those in Home Assistant do.
SPEAKER = """
from homeassistant.components import media_source
from homeassistant.components.media_player import MediaPlayerEntity
from homeassistant.components.media_player import MediaPlayerEntityFeature as Feature

class Speaker(MediaPlayerEntity):
    _attr_name, _attr_state = "Küche", "idle"
    _attr_supported_features = Feature.PLAY_MEDIA | Feature.BROWSE_MEDIA

    async def async_browse_media(self, media_content_type=None, media_content_id=None):
        def is_audio(one):
            return one.media_content_type.startswith("audio/")

        return await media_source.async_browse_media(
            self.hass, media_content_id, content_filter=is_audio
        )

    async def async_play_media(self, media_type, media_id, **kwargs):
        if media_source.is_media_source_id(media_id):
            media = await media_source.async_resolve_media(self.hass, media_id, self.entity_id)
            media_id = media.url
        self._attr_state, self._attr_media_content_id = "playing", media_id

async def async_setup_platform(hass, config, add_entities, discovery_info=None):
    add_entities([Speaker()])
"""
# With what only a screen reader or a pointer brings up.
SHOWN_TEXT = """function textOf(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.nodeType !== Node.ELEMENT_NODE || getComputedStyle(node).display === "none") return "";
    const labels = ["aria-label", "placeholder", "title"].map((name) => node.getAttribute(name));
    const parts = node.assignedNodes?.({ flatten: true }) ?? (node.shadowRoot ?? node).childNodes;
    return [...labels, ...[...parts].map(textOf)].join(" ");
}"""


def words_of(text):
    return set(re.findall(r"[^\W\d_]{2,}", text.lower()))


def vocabulary(language):
    """The words in the texts of a language, without their keys and placeholders."""
    files = (f"translations/{language}.json", f"www/translations/{language}.js")
    source = "".join((INTEGRATION / file).read_text() for file in files)
    texts = " ".join(re.findall(r':\s+"(.*)"', source))
    return words_of(re.sub(r"\{\w+\}|\\n", " ", texts))


# The browser words a time in the past.
ONLY_ENGLISH = vocabulary("en") - vocabulary("de") | {"ago"}


def english_in(element):
    return words_of(element.evaluate(SHOWN_TEXT)) & ONLY_ENGLISH


def expect_german(element, last_to_come):
    expect(element.get_by_text(last_to_come).first).to_be_visible()
    assert english_in(element) == set()


@pytest.fixture(scope="module")
def running_home(tmp_path_factory):
    speaker = tmp_path_factory.mktemp("components") / "speaker"
    speaker.mkdir()
    manifest = {"domain": "speaker", "name": "Speaker", "version": "1"}
    (speaker / "manifest.json").write_text(json.dumps(manifest))
    (speaker / "__init__.py").touch()
    (speaker / "media_player.py").write_text(SPEAKER)
    folder = tmp_path_factory.mktemp("home")
    with HomeAssistant(folder, yaml=CONFIGURATION, components=(INTEGRATION, speaker)) as home:
        home.client.command("config/core/update", language="de")
        home.client.add_dashboard(DASHBOARD, {"title": "Wand", "views": []})
        yield home


@pytest.fixture
def page(page):
    page.set_viewport_size({"width": 360, "height": 740})
    choose_language(page, "de")
    return page


@pytest.fixture
def harbour(home, publisher, server):
    """A feed with an episode, and one whose server has begun to ask for a login."""
    media = {"link": publisher.article(), "audio": publisher.audio(), "summary": "Ab Montag."}
    publisher.add("Hafen", story("Fähre startet", 1, **media))
    hills = publisher.add("Berge", story("Weg offen", 3, summary=""))
    server.serve("/1.xml", Document(b"", status=401))
    home.client.call("feedwatch.refresh", device_id=hills)


def click_row(text):
    """In newer releases, a list's row lies over its own text."""
    expect(text).to_be_visible()
    text.click(force=True)


def bottom(element):
    box = element.bounding_box()
    return box["y"] + box["height"]


def playing(home):
    return home.client.rest("GET", f"/api/states/{KITCHEN}")["attributes"].get("media_content_id")


def test_the_oldest_episode_plays_on_a_speaker(home, publisher, server, page):
    episodes = [story(f"Folge {n}", 300 - n, audio=server.url(f"/{n}.mp3")) for n in range(300)]
    publisher.add("Hafenfunk", *episodes, existing_items="none")
    page.goto(f"/media-browser/{KITCHEN}")
    media = page.locator("ha-media-player-browse")
    for tile in ("Feedwatch", "Hafenfunk"):
        media.locator(".title").get_by_text(tile, exact=True).first.click()
    expect(media.get_by_text("Folge 299")).to_be_visible()
    media.hover()

    def scrolled_to_the_oldest():
        page.mouse.wheel(0, 3000)
        return media.get_by_text("Folge 0").count()

    wait_until(scrolled_to_the_oldest, "the end of the list")
    click_row(media.get_by_text("Folge 0"))
    wait_until(lambda: playing(home) == server.url("/0.mp3"), "the speaker")
    items = home.client.ask("feedwatch.get_items", limit=300)["items"]
    assert [item["title"] for item in items if item["played"]] == ["Folge 0"]


def test_assist_tells_the_news_after_the_options_have_installed_it(home, harbour, page):
    page.goto(INTEGRATION_PAGE)
    page.get_by_role("button", name="Konfigurieren", exact=True).first.click()
    form = page.locator("dialog-data-entry-flow")
    expect_german(form, "Aufbewahrung in Tagen")
    form.locator("ha-selector-boolean", has_text="Blueprints").locator("ha-switch").click()
    form.get_by_role("button", name="OK").click()
    expect_german(form, "Blueprints installiert")

    blueprint = {"path": "feedwatch/ask_for_news.yaml", "input": {"speaker": KITCHEN}}
    home.set_automations([{"id": "news", "use_blueprint": blueprint}])
    (pipeline,) = home.client.command("assist_pipeline/pipeline/list")["pipelines"]
    pipeline |= {"pipeline_id": pipeline.pop("id"), "language": "de", "conversation_language": "de"}
    home.client.command("assist_pipeline/pipeline/update", **pipeline)
    page.goto(f"/{DASHBOARD}/0?conversation=1")
    assist = page.locator("ha-voice-command-dialog")
    for question, answer in (
        ("Was gibt es Neues?", "Berge: Weg offen."),
        ("Spiele die neueste Folge vom Hafen", "Ich spiele: Fähre startet"),
    ):
        assist.get_by_role("textbox").fill(question)
        assist.get_by_role("textbox").press("Enter")
        expect(assist.get_by_text(answer, exact=True)).to_be_visible()
    assert playing(home).endswith("/episode.wav")


def test_the_card_and_its_editor(harbour, dashboard, page):
    options = {"notify_action": "notify.persistent_notification"}
    items, schedule = dashboard.show_all(options, {"view": "schedule"})
    items.open("Fähre startet")
    items.button("Später erinnern").click()
    expect_german(items.element, "In einer Stunde")
    expect_german(schedule.element, "Der Server verlangt")

    choose_language(page, "en")
    page.reload()
    expect(schedule.text("The server asks")).to_be_visible()
    assert english_in(schedule.element) >= {"next", "poll", "asks"}

    choose_language(page, "de")
    page.set_viewport_size({"width": 1280, "height": 1000})
    dashboard.edit({})
    page.locator("hui-card-edit-mode").click()
    expect_german(page.locator("feedwatch-card-editor"), "Anzahl der Einträge")


def test_the_page(home, harbour, server, page):
    action = {"action": "notify.persistent_notification", "data": {"message": "Hallo"}}
    home.client.call("feedwatch.schedule_delivery", **action, name="Gruß", delay=9000)
    reader = SidebarPage(page).go()
    reader.items.open("Fähre startet")
    expect_german(reader.element, "Ab Montag.")

    reader.tab("Feeds").click()
    expect_german(reader.element, "Der Server verlangt")
    reader.button("Feed hinzufügen").click()
    reader.dialog.get_by_label("Adresse").fill(server.url("/nichts.xml", host=2))
    reader.button("Hinzufügen").click()
    expect_german(reader.dialog, "unter dieser Adresse nichts")
    reader.confirm("Schließen")
    reader.element.get_by_role("checkbox", name="Alle auswählen").check()
    assert bottom(reader.button("Löschen")) <= bottom(reader.element.locator(".selection"))
    reader.button("Löschen").click()
    expect_german(reader.element, "2 Feeds löschen?")
    reader.confirm("Schließen")

    reader.tab("Postausgang").click()
    expect_german(reader.element, "Gruß")
    reader.button("Bearbeiten").click()
    expect_german(reader.dialog, "Sendung bearbeiten")


def test_the_form_for_a_feed_and_a_repair(harbour, server, page):
    page.goto(INTEGRATION_PAGE)
    page.get_by_role("button", name="Feed hinzufügen").click()
    form = page.locator("dialog-data-entry-flow")
    form.get_by_role("textbox", name="Adresse").fill(server.url("/nichts.xml", host=2))
    form.get_by_role("button", name="OK").click()
    expect_german(form, "unter dieser Adresse nichts")
    for section in ("Filter", "Ruhezeit", "Anmeldung und Zugriff", "Erweitert"):
        form.get_by_text(section, exact=True).click()
    expect_german(form, "Einträge erkennen an")

    page.goto("/config/repairs")
    click_row(page.get_by_text("Berge verweigert den Zugriff"))
    expect_german(form, "User-Agent")


def test_a_trigger_and_an_action(home, page):
    trigger, action = {"trigger": "feedwatch.new_item"}, {"action": "feedwatch.mark_read"}
    home.set_automations([{"id": "probe", "triggers": [trigger], "actions": [action]}])
    page.set_viewport_size({"width": 1280, "height": 1000})
    page.goto("/config/automation/edit/probe")
    sidebar = page.locator("ha-automation-sidebar")
    page.locator("ha-automation-trigger-row").click()
    expect_german(sidebar, "Nacheinander")
    page.locator("ha-automation-action-row").click()
    expect_german(sidebar, "Mit Duplikaten")
