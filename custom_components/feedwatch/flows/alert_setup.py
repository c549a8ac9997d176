"""The form for a new feed of alerts."""

import probatio
from homeassistant.helpers import selector as s
from homeassistant.helpers.typing import VolDictType

from ..core.alerts.model import Severity
from ..feeds.alert_questions import ANY_SEVERITY, MAX_DISTANCE_KM, AlertQuestions
from .form import dropdown

_DISTANCE = s.NumberSelector(
    {
        "min": 1,
        "max": MAX_DISTANCE_KM,
        "mode": s.NumberSelectorMode.BOX,
        "unit_of_measurement": "km",
    }
)


def alert_fields(questions: AlertQuestions) -> VolDictType:
    """Where, and from which severity."""
    places = s.SelectSelector({"options": questions.areas, "multiple": True, "custom_value": True})
    levels = dropdown("severity", [level for level in Severity if level.rank])
    return {
        probatio.Optional("places"): places,
        probatio.Optional("distance_km"): _DISTANCE,
        probatio.Required("severity", default=str(ANY_SEVERITY)): levels,
    }
