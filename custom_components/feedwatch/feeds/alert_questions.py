"""The questions for a new feed of alerts: where, and from which severity."""

from collections.abc import Mapping
from typing import Any, Self

from homeassistant.core import HomeAssistant

from ..core.alerts.model import Severity
from ..core.alerts.tracking import active_alerts
from ..core.items.fields import DISTANCE, PLACE, SEVERITY, fields_of
from ..core.items.models import Item
from ..core.items.rules import Test
from ..notices.messages import RefusedError
from ..notices.times import now
from ..worker.filtering import FilterRun
from ..worker.pool import get_query_worker
from .collection import Prepared
from .rules import clean_rules, filter_of

ANY_SEVERITY = Severity.MINOR
MAX_DISTANCE_KM = 20_000


class AlertQuestions:
    """Turns the answers into rules, and tries them on the alerts that the feed has now."""

    def __init__(self, hass: HomeAssistant, alerts: list[Item]) -> None:
        self._hass = hass
        self.alerts = alerts

    @classmethod
    async def async_for(cls, hass: HomeAssistant, prepared: Prepared) -> Self | None:
        """The questions for a new feed, which may be empty. None unless it is one of alerts."""
        document = prepared.trial and prepared.trial.document
        if not document or not prepared.data.get("alerts", document.declares_alerts):
            return None
        items = document.items.values()
        return cls(hass, await get_query_worker(hass).async_run(active_alerts, items, now()))

    @property
    def areas(self) -> list[str]:
        """Those that the present alerts name."""
        areas = {area for item in self.alerts if item.alert for area in item.alert.areas}
        return sorted(areas, key=str.casefold)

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
        if answers["severity"] != ANY_SEVERITY:
            rules.append({"field": SEVERITY, "test": Test.AT_LEAST, "value": answers["severity"]})
        return dict(data) | ({"rules": clean_rules(rules)} if rules else {})

    async def async_count(self, data: Mapping[str, Any]) -> int:
        """How many of the present alerts pass the filters in some settings."""
        run, alerts = FilterRun(self._hass, filter_of(data)), dict(enumerate(self.alerts))
        return len(await get_query_worker(self._hass).async_run(run.passing, alerts))


def _has_coordinates(item: Item) -> bool:
    return DISTANCE in fields_of(item)
