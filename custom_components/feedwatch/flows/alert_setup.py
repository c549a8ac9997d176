"""The questions for a new feed of alerts: where, and from which severity."""

from collections.abc import Mapping
from typing import Any, Self

import probatio
from homeassistant.core import HomeAssistant
from homeassistant.helpers import selector as s
from homeassistant.helpers.typing import VolDictType

from ..core.alerts.model import Severity
from ..core.alerts.tracking import active_alerts
from ..core.items.fields import DISTANCE, PLACE, SEVERITY, fields_of
from ..core.items.models import Document, Item
from ..core.items.rules import Test
from ..feeds.rules import clean_rules, filter_of
from ..notices.messages import RefusedError
from ..notices.times import now
from ..worker.filtering import FilterRun
from ..worker.pool import get_query_worker
from .form import dropdown

_ANY_SEVERITY = Severity.MINOR
_DISTANCE = s.NumberSelector(
    {"min": 1, "max": 20_000, "mode": s.NumberSelectorMode.BOX, "unit_of_measurement": "km"}
)


class AlertQuestions:
    """Turns the answers into rules, and tries them on the alerts that the feed has now."""

    def __init__(self, hass: HomeAssistant, alerts: list[Item]) -> None:
        self._hass = hass
        self.alerts = alerts

    @classmethod
    async def async_for(cls, hass: HomeAssistant, document: Document) -> Self:
        """The questions for a feed's first answer, which may be empty."""
        items = document.items.values()
        return cls(hass, await get_query_worker(hass).async_run(active_alerts, items, now()))

    @property
    def fields(self) -> VolDictType:
        """The form."""
        areas = {area for item in self.alerts if item.alert for area in item.alert.areas}
        places = s.SelectSelector(
            {"options": sorted(areas, key=str.casefold), "multiple": True, "custom_value": True}
        )
        levels = dropdown("severity", [level for level in Severity if level.rank])
        return {
            probatio.Optional("places"): places,
            probatio.Optional("distance_km"): _DISTANCE,
            probatio.Required("severity", default=str(_ANY_SEVERITY)): levels,
        }

    def with_rules(self, data: Mapping[str, Any], answers: Mapping[str, Any]) -> dict[str, Any]:
        """A feed's settings with the rules that the answers stand for."""
        rules = list(data.get("rules", ()))
        if places := answers.get("places"):
            rules.append({"field": PLACE, "test": Test.MENTIONS, "value": places})
        if distance := answers.get("distance_km"):
            # An alert with no coordinates passes any distance, and an empty feed may bring one.
            if not places and not (self.alerts and all(map(_has_coordinates, self.alerts))):
                raise RefusedError("area_needed")
            rules.append({"field": DISTANCE, "test": Test.BELOW, "value": round(distance)})
        if answers["severity"] != _ANY_SEVERITY:
            rules.append({"field": SEVERITY, "test": Test.AT_LEAST, "value": answers["severity"]})
        return dict(data) | ({"rules": clean_rules(rules)} if rules else {})

    async def async_count(self, data: Mapping[str, Any]) -> int:
        """How many of the present alerts pass the filters in some settings."""
        run, alerts = FilterRun(self._hass, filter_of(data)), dict(enumerate(self.alerts))
        return len(await get_query_worker(self._hass).async_run(run.passing, alerts))


def _has_coordinates(item: Item) -> bool:
    return DISTANCE in fields_of(item)
