"""The small forms in which rules are typed: for a feed, in a trigger and in an action.

Home Assistant translates no option in them, and takes a trigger's or an action's form from a
file that cannot know the feeds. So labels and fields are put in here, for all three.
"""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, override

from homeassistant.components.frontend.storage import async_user_store
from homeassistant.core import HomeAssistant
from homeassistant.helpers import selector as s
from homeassistant.helpers.http import current_request
from homeassistant.helpers.service import async_set_service_schema
from homeassistant.helpers.translation import async_get_translations
from homeassistant.helpers.trigger import TRIGGER_DESCRIPTION_CACHE
from homeassistant.util.yaml import load_yaml_dict

from ..const import DOMAIN
from ..core.items.fields import FEEDS_OWN, FIELDS, probably_meant
from ..core.items.rules import Test

MAX_FEEDS_OWN_FIELDS = 100
WORDS = s.TextSelector({"multiple": True})

_FOLDER = Path(__file__).parent.parent


class _RulesSelector(s.ObjectSelector):
    @override
    def __call__(self, data: Any) -> Any:
        return data  # The shared check says what is wrong with a rule.


async def async_rules_selector(
    hass: HomeAssistant, fields: Collection[str] = (), language: str | None = None
) -> s.ObjectSelector:
    """A list of rules that offers `fields`, or all of ours while none are known."""
    language = language or await _async_users_language(hass)
    texts = await async_get_translations(hass, language, "selector", [DOMAIN])

    def option(kind: str, value: str) -> s.SelectOptionDict:
        key = f"component.{DOMAIN}.selector.{kind}.options.{value.replace('.', '_')}"
        return {"value": value, "label": texts[key]}

    offered = [option("rule_field", field) for field in FIELDS if field in (fields or FIELDS)]
    offered += (
        {"value": FEEDS_OWN + name if probably_meant(name) else name, "label": name}
        for name in sorted({*fields} - {*FIELDS})[:MAX_FEEDS_OWN_FIELDS]
    )
    tests = [option("rule_test", str(test)) for test in Test]
    dropdown = s.SelectSelectorMode.DROPDOWN
    parts: dict[str, s.Selector[Any]] = {
        "field": s.SelectSelector({"options": offered, "custom_value": True, "mode": dropdown}),
        "test": s.SelectSelector({"options": tests, "mode": dropdown}),
        "value": WORDS,
    }
    return _RulesSelector(
        s.ObjectSelectorConfig(
            fields={name: {"required": True, "selector": part} for name, part in parts.items()},
            multiple=True,
            translation_key="rules",
        )
    )


async def async_describe_rules(hass: HomeAssistant, fields: Collection[str] = ()) -> None:
    """Give the editors of triggers and actions the form for rules. All users get the same one."""
    rules = (await async_rules_selector(hass, fields, hass.config.language)).serialize()
    actions, triggers = [
        await hass.async_add_executor_job(_descriptions_with, rules, _FOLDER / name)
        for name in ("services.yaml", "triggers.yaml")
    ]
    for name, description in actions.items():
        async_set_service_schema(hass, DOMAIN, name, description)
    # Triggers have no such function. A new mapping makes Home Assistant send them anew.
    ours = {f"{DOMAIN}.{name}": description for name, description in triggers.items()}
    hass.data[TRIGGER_DESCRIPTION_CACHE] = hass.data[TRIGGER_DESCRIPTION_CACHE] | ours


def _descriptions_with(rules: Mapping[str, Any], path: Path) -> dict[str, Any]:
    """Those of a file's descriptions that take rules, with this selector for them. Blocks."""
    found = {}
    for name, description in load_yaml_dict(path).items():
        fields = (description or {}).get("fields", {})
        for group in (fields, *(field.get("fields", {}) for field in fields.values())):
            if "rules" in group:
                group["rules"] |= rules
                found[name] = description
    return found


async def _async_users_language(hass: HomeAssistant) -> str:
    """The language in the profile of the user who asks, or else that of the installation."""
    if (request := current_request.get()) and (user := request.get("hass_user")):
        profile = (await async_user_store(hass, user.id)).data.get("language") or {}
        return str(profile.get("language") or hass.config.language)
    return hass.config.language
