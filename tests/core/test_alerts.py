from math import inf

import pytest

from custom_components.feedwatch.core.alerts import cap as alerts
from custom_components.feedwatch.core.items.models import Item


def alert(**fields):
    return Item(guid="guid", fields=tuple((f"cap_{name}", text) for name, text in fields.items()))


@pytest.mark.parametrize(
    ("fields", "until"),
    [
        ({}, inf),
        ({"status": "Actual", "expires": "1970-01-01T02:00:00+01:00"}, 3600),
        ({"expires": ("1970-01-01T00:01:00", "1970-01-01T00:02:00Z")}, 120),
        ({"expires": "soon"}, inf),
        ({"status": "Exercise"}, 0),
        ({"msgtype": "Cancel"}, 0),
    ],
)
def test_holds_until(fields, until):
    assert alerts.holds_until(alert(**fields)) == until


def test_only_a_real_cancellation_cancels():
    items = [
        alert(msgtype="Cancel", references="me,A,2027-01-01 me,B,2027-01-01 junk"),
        alert(msgtype="Cancel", status="Test", references="me,C,2027-01-01"),
        alert(msgtype="Update", references="me,D,2027-01-01"),
    ]
    assert alerts.cancelled_by(items) == {"A", "B"}
    assert [alerts.identifier_of(one) for one in (alert(identifier="A"), alert())] == ["A", "guid"]


def test_highest_severity():
    items = [alert(severity="minor"), alert(severity="SEVERE"), alert()]
    assert (alerts.highest_severity(items), alerts.highest_severity(items[2:])) == ("Severe", None)
