"""The examples in the README and docs/ run as they are written."""

import re
from pathlib import Path

import pytest
from homeassistant.components import persistent_notification
from homeassistant.helpers import label_registry as lr
from homeassistant.helpers.template import Template
from homeassistant.setup import async_setup_component
from homeassistant.util.yaml import parse_yaml

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text() for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}
EXAMPLES = [
    block for text in PAGES.values() for block in re.findall(r"```yaml\n(.*?)```", text, re.S)
]
AUTOMATIONS = [one for one in EXAMPLES if "trigger: feedwatch." in one]
# tests/integration/inbox/test_recipes.py runs these.
RECIPES = [
    text
    for text in AUTOMATIONS
    if text.startswith("alias:") and text in PAGES[ROOT / "docs/automations.md"]
]


@pytest.mark.parametrize("text", [one for one in AUTOMATIONS if one not in RECIPES])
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
