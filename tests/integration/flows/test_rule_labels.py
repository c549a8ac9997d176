"""The dialog of a rule translates no option, so each of its three forms has labels of its own."""

import json

import yaml

from tools.paths import INTEGRATION

from .test_forms import open_form
from .test_typing import field


async def test_the_labels_of_the_tests_are_the_english_ones(home):
    english = json.loads((INTEGRATION / "translations" / "en.json").read_text())
    triggers, actions = (
        yaml.safe_load((INTEGRATION / name).read_text())
        for name in ("triggers.yaml", "services.yaml")
    )
    for rules in (
        field(await open_form(home), "rules"),
        triggers["new_item"]["fields"]["rules"],
        actions["get_items"]["fields"]["rules"],
    ):
        options = rules["selector"]["object"]["fields"]["test"]["selector"]["select"]["options"]
        labels = {option["value"]: option["label"] for option in options}
        assert labels == english["selector"]["rule_test"]["options"]
