"""The code, its translations, icons and action descriptions agree."""

import json
import re
from pathlib import Path

import pytest
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import service, trigger
from homeassistant.util.yaml import load_yaml

from custom_components import feedwatch
from custom_components.feedwatch.notices.issues import Issue
from custom_components.feedwatch.services import ACTIONS

FOLDER = Path(feedwatch.__file__).parent
TEXTS = json.loads((FOLDER / "translations" / "en.json").read_text())
ICONS = json.loads((FOLDER / "icons.json").read_text())
TARGET = set(map(str, cv.TARGET_SERVICE_FIELDS))


def field_names(description):
    fields = description.get("fields", {})
    return {inner for name, field in fields.items() for inner in field.get("fields", [name])}


def reasons_in(pattern):
    source = "".join(path.read_text() for path in FOLDER.glob(pattern))
    return set(re.findall(r'(?:Error\(|Problem\(|translation_key=)\s*"(\w+)"', source))


@pytest.mark.parametrize("action", ACTIONS, ids=lambda action: action.handler.__name__)
async def test_actions(home, action):
    name = action.handler.__name__
    described = (await service.async_get_all_descriptions(home.hass))["feedwatch"][name]
    fields = set(map(str, action.fields))
    own = {"exclude"} if name in ("add_feed", "update_feed", "add_topic", "update_topic") else set()
    assert ("target" in described) is (fields >= TARGET)
    assert field_names(described) == field_names(TEXTS["services"][name]) == fields - TARGET | own
    assert name in ICONS["services"]


async def test_triggers(home):
    described = await trigger.async_get_all_descriptions(home.hass)
    for name in ("new_item", "new_batch", "item_updated", "item_ended", "item_saved"):
        fields = {"include", "exclude", "rules", "one_at_a_time"}
        fields |= {"skip_duplicates"} if name.startswith("new") else set()
        fields |= {"after_good_poll"} if name == "item_ended" else set()
        assert field_names(described[f"feedwatch.{name}"]) == fields
        assert field_names(TEXTS["triggers"][name]) == fields
        assert name in ICONS["triggers"]


async def test_every_entity_has_a_name_and_an_icon(home, news):
    await home.add(news, alerts=True)
    entities = home.entities.entities.values()
    named = {(domain, key) for domain, keys in TEXTS["entity"].items() for key in keys}
    assert {(one.domain, one.translation_key) for one in entities} == named
    for one in entities:
        assert one.original_device_class or one.translation_key in ICONS["entity"][one.domain]


def test_every_reason_has_a_message():
    selectors = set(TEXTS["selector"])
    assert len(reasons_in("**/*.py")) > 30
    assert reasons_in("**/*.py") - selectors <= set(TEXTS["exceptions"])
    assert set(TEXTS["issues"]) == set(Issue)


def test_forms_and_actions_say_the_same():
    in_feed_form = TEXTS["config_subentries"]["feed"]["error"]
    assert reasons_in("source/**/*.py") - {"not_opml", "opml_too_large"} <= set(in_feed_form)
    for errors in (
        in_feed_form,
        TEXTS["config_subentries"]["opml"]["error"],
        TEXTS["config_subentries"]["topic"]["error"],
        TEXTS["options"]["error"],
    ):
        assert errors == {reason: TEXTS["exceptions"][reason]["message"] for reason in errors}


def test_every_rule_of_the_quality_scale_is_done_or_has_its_reason():
    rules = load_yaml(FOLDER / "quality_scale.yaml")["rules"]
    for rule in rules.values():
        assert rule == "done" or (rule["status"] in ("done", "exempt") and rule["comment"])
    assert "quality_scale" not in json.loads((FOLDER / "manifest.json").read_text())
