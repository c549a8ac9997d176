"""Alerts in each service's form, and how far an item is."""

from dataclasses import replace
from pathlib import Path

import pytest

from custom_components.feedwatch.core.alerts.distance import distance_km
from custom_components.feedwatch.core.alerts.messages import holds_until
from custom_components.feedwatch.core.alerts.model import Alert, EndReason, Severity
from custom_components.feedwatch.core.alerts.tracking import active_alerts
from custom_components.feedwatch.source.xml.cap_values import message_in_fields

from ..alert_forms import atom, cap, elements, gdacs, info, meteoalarm, nws, rss, seconds, vtec
from . import samples
from .samples import items, only, read

CAPTURED = Path(__file__).parents[3] / "shared" / "feeds"
HOME = (51.5, 7.0)
SQUARE = "51,6 52,6 52,8 51,8 51,6"


def test_the_nws():
    item = only(atom(nws("a", areas=("Essen", "Bonn"), urgency="Expected", certainty="Likely")))
    assert item.alert == Alert(
        event="High Wind Warning",
        severity=Severity.SEVERE,
        urgency="expected",
        certainty="likely",
        areas=("Essen", "Bonn"),
        codes=("002185", "NWZ001", "NWZ002"),
        starts=seconds(0),
        ends=seconds(240),
    )


@pytest.mark.parametrize(
    ("given", "ends"),
    [
        ({"code": vtec(ends=None)}, 60),
        ({"code": vtec(ends=None), "event_ends": 300}, 300),
        ({"code": "none", "event_ends": 30}, 30),
        ({"code": "none", "event_ends": "soon"}, None),
        ({"code": "none", "expires": "2027-02-30T10:00:00Z"}, None),
        ({"code": "none", "expires": "2027-03-26"}, None),
        ({"code": f"{vtec()}\n/00000.0.ER.000000T0000Z.000000T0000Z.000000T0000Z.OO/"}, 240),
        ({"code": f"{vtec(ends=900, event='HW.A.0002')}\n{vtec('CON')}"}, 240),
        ({"code": f"{vtec('UPG', 900, 'HW.A.0002')}\n{vtec()}", "msgType": "Cancel"}, 240),
    ],
)
def test_when_it_ends(given, ends):
    item = only(atom(nws("a", **given)))
    assert (item.alert.ends, bool(item.message.warnings)) == (ends and seconds(ends), True)


@pytest.mark.parametrize(
    "entry",
    [
        *(nws("a", status=status) for status in ("Test", "Exercise", "Draft", "System")),
        *(nws("a", code=vtec(action)) for action in ("CAN", "EXP", "UPG")),
        nws("a", code=vtec(kind="T")),
        nws("a", msgType="Ack"),
        meteoalarm("a", kind="Cancel"),
        cap("a", 0, info(responseType=["Monitor", "AllClear"])),
        cap("a", kind="Cancel"),
    ],
)
def test_what_warns_of_nothing(entry):
    assert holds_until(only(atom(entry))) == 0


def test_a_damaged_status_or_reference_still_warns():
    item = only(atom(nws("a", status="Actaul", references="junk me,b,2027 ,,")))
    assert (holds_until(item), item.message.references) == (seconds(240), ("b",))


def test_meteoalarm():
    item = only(atom(meteoalarm("a", area="Essen | Frankfurt, Main", kind="Update")))
    assert (item.alert.areas, item.message.is_update) == (("Essen", "Frankfurt, Main"), True)


@pytest.mark.parametrize(
    ("language", "words"),
    [("de-CH", ("STURM", "Böen. Bleibt drin.")), ("fr", ("Storm", "Stay in."))],
)
def test_one_language_and_every_area(language, words):
    towns = tuple(f"Town {number}" for number in range(90))
    german = {"event": "STURM", "description": "Böen.", "instruction": "Bleibt\ndrin."}
    entry = cap(
        "a", 0, info(towns), info(towns[:50], language="de-DE", **german),
        info(towns[50:], language="de", **german),
    )  # fmt: skip
    item = only(atom(entry), language=language)
    assert (item.title, item.summary, item.alert.event) == (*words, words[0])
    assert item.alert.areas == towns


def test_a_block_that_is_over_adds_neither_words_nor_areas():
    over = info(["Bonn"], severity="Extreme", responseType="AllClear", description="It is over.")
    item = only(atom(cap("a", 0, over, info())))
    assert (item.summary, item.alert.areas) == ("Stay in.", ("Essen",))
    assert item.message.segments[0].end_reason is EndReason.CANCELLED


@pytest.mark.parametrize(
    ("level", "severity"), [("Green", "minor"), ("Orange", "severe"), ("Red", "extreme")]
)
def test_gdacs(level, severity):
    document = read(rss(gdacs(level)))
    (item,) = document.items.values()
    assert (document.declares_alerts, item.alert.severity) == (True, severity)
    assert (item.alert.areas, item.alert.ends) == (("Fiji", "Tonga"), None)
    assert distance_km(item, HOME) == pytest.approx(16_190, rel=0.002)


@pytest.mark.parametrize(
    ("shapes", "kilometres"),
    [
        ({"polygon": SQUARE}, 0),
        ({"polygon": "52.5,0 53,7 52.5,14 52.5,0"}, 111.2),
        ({"polygon": ["0,0 1,0 1,1 0,0", SQUARE]}, 0),
        ({"circle": "52.5,7 11.2"}, 100),
        ({"circle": "52.5,7 200"}, 0),
        ({}, None),
        ({"polygon": ["0,0 1,0 1,1 0,0", "51,6 52,6 52,8 51,"]}, None),
        ({"polygon": "51,6 52,6 52,8 51,8"}, None),
        ({"polygon": "151,6 52,6 52,8 151,6"}, None),
        ({"circle": "52.5,7 nan"}, None),
    ],
)
def test_the_distance_of_an_alert(shapes, kilometres):
    item = only(atom(cap("a", 0, info([elements(areaDesc="Essen", **shapes)]))))
    assert (distance_km(item, HOME), item.alert.areas) == (kilometres, ("Essen",))


@pytest.mark.parametrize(
    ("place", "home", "kilometres"),
    [
        ({"point": "52.5 7"}, HOME, 111.2),
        ({"point": "52.5 7", "radius": "11200"}, HOME, 100),
        ({"circle": "52.5 7 11200"}, HOME, 100),
        ({"line": "52.5 0 52.5 14 50 14 50 0"}, HOME, 111.2),
        ({"box": "51 6 52 8"}, HOME, 0),
        ({"box": "-60 -170 60 170"}, HOME, 0),
        ({"box": "-1 179 1 -179"}, (0, -179.5), 0),
        ({"polygon": "-1 179 1 179 1 -179 -1 -179"}, (0, 178), 111.2),
        ({"polygon": "-1 179 1 179 1 -179 -1 -179"}, (0, 0), 19_856),
        ({"point": "north"}, HOME, None),
    ],
)
def test_the_distance_of_any_item(place, home, kilometres):
    item = only(samples.rss(f"<title>Quake</title>{elements('georss:', **place)}"))
    assert distance_km(item, home) == pytest.approx(kilometres, rel=0.003)


def test_an_item_that_was_stored_with_a_point_alone():
    item = only(samples.rss("<title>Quake</title><georss:point>52.5 7</georss:point>"))
    assert distance_km(replace(item, shapes=()), HOME) == 111.2


@pytest.mark.parametrize(
    "document",
    [
        atom(nws("a", areas=("Essen", "Bonn"), event_ends=300)),
        atom(cap("b", 0, info(), kind="Update", references=["a"])),
        rss(gdacs()),
        samples.rss("<title>News</title>"),
    ],
)
def test_fields_tell_the_same_message(document):
    item = only(document, language="fr")
    assert message_in_fields(item) == item.message


@pytest.mark.skipif(not CAPTURED.exists(), reason="no captured feeds")
def test_the_captured_national_feed():
    entries = items((CAPTURED / "alert_nws_cap.atom").read_bytes())
    now = max(item.date for item in entries)
    alerts = active_alerts(entries, now)

    def zones(found):
        return {(item.alert.severity, code) for item in found for code in item.alert.codes}

    assert all(item.alert.areas and item.alert.codes and item.alert.ends for item in entries)
    assert zones(alerts) == zones(item for item in entries if holds_until(item) > now)
    assert "Severe Weather Statement" not in {item.alert.event for item in alerts}
