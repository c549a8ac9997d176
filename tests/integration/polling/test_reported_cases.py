"""Small inputs shaped after public bug reports, where a folder of them lies beside the repository.

A case is two answers of a feed, and what the second must announce.
"""

import json
import re
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[4] / "shared" / "cases"
if not FOLDER.exists():
    pytest.skip("no reported cases", allow_module_level=True)

NAMES = {
    "one-feed-quotes-in-name.opml": ['The "Best" Show'],
    "three-feeds-html-in-attribute.opml": ["one", "two", "three"],
    "two-feeds-link-outlines.opml": ["Show one", "Show two"],
}


def part(actual, expected):
    """As much of a value as a case speaks of."""
    if not isinstance(expected, dict):
        return actual
    return {name: part(actual.get(name), value) for name, value in expected.items()}


@pytest.mark.parametrize("name", sorted(path.parent.name for path in FOLDER.glob("*/case.json")))
async def test_feed(home, news, name):
    case = json.loads((FOLDER / name / "case.json").read_bytes())
    first, second = sorted((FOLDER / name).glob("poll-*"))
    content_type = case.get("headers", {}).get("Content-Type", "application/xml")
    news.answer(200, first.read_bytes(), content_type)
    await home.add(news, **case.get("settings", {}))
    news.answer(200, second.read_bytes(), content_type)
    await home.poll()
    assert (len(news.requests), (await home.call("get_feeds"))["feeds"][0]["error"]) == (2, None)
    result = {
        "new": sorted(home.titles),
        "updated": [item["title"] for item in home.events["item_updated"]],
        "item": next(iter(home.events["new_item"]), {}),
    }
    result["items"] = {item["title"]: item for item in home.events["new_item"]}
    expected = case["expect"] | {"new": sorted(case["expect"]["new"])}
    contains, lacks = expected.pop("contains", {}), expected.pop("lacks", {})
    assert part(result, expected) == expected
    for key, texts in contains.items():
        assert [text for text in texts if text not in result["item"][key]] == []
    for key, texts in lacks.items():
        assert [text for text in texts if text in result["item"][key]] == []


@pytest.mark.parametrize("name", sorted(path.name for path in FOLDER.glob("opml/*")))
async def test_opml(home, name):
    # The addresses are not ours to ask.
    home.hass.config_entries.async_update_entry(home.entry, pref_disable_polling=True)
    text = (FOLDER / "opml" / name).read_text("utf-8")
    report = await home.call("import_opml", opml=text)
    assert [feed["url"] for feed in report["added"]] == re.findall(r'https://[^"]+\.xml', text)
    assert (home.names, report["skipped"]) == (NAMES[name], [])
