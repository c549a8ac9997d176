"""The Markdown card that the documentation offers."""

import re

import yaml
from playwright.sync_api import expect

from tools.paths import ROOT

from .publisher import story


def test_the_documented_markdown_card_links_headlines_that_stay_text(publisher, dashboard, page):
    manual = (ROOT / "docs" / "card.md").read_text()
    example = yaml.safe_load(re.search(r"```yaml\n(type: markdown.*?)```", manual, re.DOTALL)[1])
    link = f"{publisher.article()}?a=1&b=(2)"
    markdown = "[x](https://example.org) ![i](/i.png) *y* `c` {{ 1 + 1 }} R&D"
    publisher.add("News", story(markdown, 1, link=link), story("One <b>bold word", 2, link=link))

    dashboard.show(**example)

    rows = page.locator("hui-markdown-card").get_by_role("listitem")
    expect(rows).to_have_text([markdown, "One ‹b›bold word"])
    expect(rows.first.get_by_role("link")).to_have_attribute("href", link)
    expect(rows.locator("a")).to_have_count(2)
    expect(rows.locator("img, em, code, b")).to_have_count(0)
