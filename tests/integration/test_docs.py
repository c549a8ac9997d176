"""The examples in the README and docs/ run as they are written."""

import re
from pathlib import Path

import pytest
from homeassistant.components import persistent_notification
from homeassistant.helpers import label_registry as lr
from homeassistant.helpers.template import Template
from homeassistant.setup import async_setup_component
from homeassistant.util.yaml import parse_yaml

from .household import Phone, publish_alert, set_up, withdraw

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text() for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
EXAMPLES = [
    block for text in PAGES.values() for block in re.findall(r"```yaml\n(.*?)```", text, re.S)
]
AUTOMATIONS = [one for one in EXAMPLES if "trigger: feedwatch." in one]
RECIPES = {
    parse_yaml(one)["alias"]: one
    for one in AUTOMATIONS
    if one.startswith("alias:") and one in PAGES[ROOT / "docs/automations.md"]
}
RELEASES = "https://example.org/releases/tag"


def publish_links(site, links):
    for title, link in links.items():
        site.publish(title)
        site.items[title] = re.sub("<link>[^<]*", f"<link>{link}", site.items[title])


def alerts(site, _other):
    withdraw(site, "Fog")
    publish_alert(site, "Storm")
    publish_alert(site, "Breeze", "Minor")
    publish_alert(site, "Far", areaDesc="Bonn")
    publish_alert(site, "Drill", status="Exercise")


def releases(site, _other):
    tags = ("3.10", "v2.1.0", "v2.2.0-rc.1", "2027.4.0b1", "nightly")
    publish_links(site, {tag: f"{RELEASES}/{tag}" for tag in tags})


def videos(site, _other):
    host = "https://www.youtube.com"
    publish_links(site, {"Long": f"{host}/watch?v=a", "Short": f"{host}/shorts/b"})


def offers(site, _other):
    site.publish("Kettle for 99,90 €", "Oven for 1.299,00 €", "Fan for $100", "A gift")


def one_story(site, other):
    publish_links(site, {"Storm": "https://example.org/storm"})
    publish_links(other, {"Gale": "http://www.example.org/storm/?utm_source=feed"})


# By recipe: what two feeds publish, and what the phone then shows.
OUTCOMES = {
    "Severe alerts for one town": (alerts, {"Warning: Storm"}),
    "When an alert ends": (alerts, {"Over: Fog"}),
    "Stable releases only": (releases, {"Released: 3.10", "Released: v2.1.0"}),
    "No YouTube Shorts": (videos, {"New video: Long"}),
    "Offers under 100": (offers, {"Offer: Kettle for 99,90 €"}),
    "One story once": (one_story, {"News: Storm"}),
}


@pytest.fixture
async def phone(home, internet, connect):
    await set_up(home, "mobile_app")
    return await Phone.register(home, internet, await connect(), "My phone")


@pytest.mark.parametrize("name", RECIPES)
async def test_recipes(home, internet, news, phone, name):
    publish, shown = OUTCOMES[name]
    publish_alert(news, "Fog")
    await home.add(news, alerts=True)
    await home.add(other := internet.site("Other"))
    await home.automate(parse_yaml(RECIPES[name]))
    publish(news, other)
    await home.poll()
    assert sorted(phone.messages) == sorted(shown)


async def test_trying_an_automation(home, news, phone):
    publish_alert(news, "Storm")
    await home.add(news)
    await home.automate(parse_yaml(RECIPES["Severe alerts for one town"]))
    first = parse_yaml(
        re.search(r"```yaml\n(.*?)```", PAGES[ROOT / "docs/automations.md"], re.S)[1]
    )
    await home.call(first["action"], **first["data"])
    assert phone.messages == ["Warning: Storm"]


@pytest.mark.parametrize("text", [one for one in AUTOMATIONS if one not in RECIPES.values()])
async def test_automations(home, news, clock, text):
    assert await async_setup_component(home.hass, "persistent_notification", {})
    label = lr.async_get(home.hass).async_create("Local").label_id
    home.devices.async_update_device(await home.add(news), labels={label})
    await home.automate(parse_yaml(text))
    news.publish("Storms ahead")
    await clock.wait(7 * 3600 + 5)
    (shown,) = home.hass.data[persistent_notification.DOMAIN].values()
    assert "Storms ahead" in (shown["title"], shown["message"])


async def test_the_markdown_card(home, news):
    news.publish("[Click](https://example.org/bad) & *win*")
    await home.add(news)
    (card,) = (parse_yaml(one) for one in EXAMPLES if "type: markdown" in one)
    html = Template(card["content"], home.hass).async_render()
    # Markdown leaves a block of HTML alone, up to the first blank line.
    assert re.fullmatch(r"<ul>(<li>.*</li>){3}</ul>", html)
    assert ">[Click](https://example.org/bad) &amp; *win*</a>" in html
    assert '<a href="https://example.org/Old1">Old 1</a>' in html


async def test_every_action_is_documented(home):
    actions = home.hass.services.async_services_for_domain("feedwatch")
    assert [name for name in actions if f"`feedwatch.{name}`" not in "".join(PAGES.values())] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / name).resolve() if name else page
        assert target.exists()
        headings = re.findall(r"^#+ (.*)", PAGES.get(target, ""), re.M)
        assert anchor in [
            "",
            *(re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings),
        ]
