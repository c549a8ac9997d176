"""The small forms in which rules are typed."""

from typing import Any, override

from homeassistant.core import HomeAssistant
from homeassistant.helpers import selector as s
from homeassistant.helpers.translation import async_get_translations

from ..const import DOMAIN
from ..core.items.fields import FIELDS
from ..core.items.rules import Test

WORDS = s.TextSelector(s.TextSelectorConfig(multiple=True))

_CAP_FIELDS = ("cap_severity", "cap_areadesc", "cap_event", "cap_urgency")


class _RulesSelector(s.ObjectSelector):
    @override
    def __call__(self, data: Any) -> Any:
        return data  # The shared check says what is wrong with a rule.


async def async_rules_selector(hass: HomeAssistant) -> s.ObjectSelector:
    """A list of rules. Their dialog translates no option, so the labels are put in here."""
    texts = await async_get_translations(hass, hass.config.language, "selector", [DOMAIN])
    prefix = f"component.{DOMAIN}.selector.rule_test.options."
    tests = [s.SelectOptionDict(value=str(test), label=texts[prefix + test]) for test in Test]
    dropdown = s.SelectSelectorMode.DROPDOWN
    parts: dict[str, s.Selector[Any]] = {
        "field": s.SelectSelector(
            {"options": [*FIELDS, *_CAP_FIELDS], "custom_value": True, "mode": dropdown}
        ),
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
