"""Which messages are one alert, what updates it, and what ends it."""

import pytest

from custom_components.feedwatch.core.alerts.distance import distance_km
from custom_components.feedwatch.core.alerts.timing import look_at
from custom_components.feedwatch.core.alerts.tracking import active_alerts
from custom_components.feedwatch.core.schedule.state import PollState
from custom_components.feedwatch.core.settings import Existing

from ..alert_forms import atom, bom, cap, elements, gdacs, info, meteoalarm, nws, pair, vtec
from ..source.samples import items
from .alert_reader import AlertReader, only_if

BOTH = ("Essen", "Bonn")
CONTINUES, CANCELS = vtec("CON"), vtec("CAN")
WARNING = cap("a", 0, info(BOTH))
SQUARE = "51,6 52,6 52,8 51,8 51,6"


def update(name, sent, *infos, of=("a",), kind="Update", **more):
    return cap(name, sent, *infos, kind=kind, references=of, **more)


def cancel(*infos, **more):
    return update("x", 9, *infos, kind="Cancel", **more)


# The first answer, the second, what that tells, and the areas of the alerts that are then active.
SECOND_ANSWERS = {
    "a reissue under a new id": ([nws("a")], [nws("b", 9, CONTINUES)], [], [["Essen"]]),
    "a reissue beside the old message": (
        [nws("a")],
        [nws("b", 9, CONTINUES, severity="Moderate"), nws("a")],
        ["update 1"],
        [["Essen"]],
    ),
    "an extension": ([nws("a")], [nws("b", 9, vtec("EXT", 500))], ["update 1"], [["Essen"]]),
    "the same event in another zone": (
        [nws("a")],
        [nws("a"), nws("b", 9, areas=["Bonn"])],
        ["new 2"],
        [["Bonn"], ["Essen"]],
    ),
    "another event in the same zone": (
        [nws("a")],
        [nws("a"), nws("b", 9, vtec(event="HW.W.0012"))],
        ["new 2"],
        [["Essen"], ["Essen"]],
    ),
    "one message for the zones of two": (
        [nws("a"), nws("b", areas=["Bonn"])],
        [nws("c", 9, CONTINUES, BOTH)],
        [],
        [["Bonn"], ["Essen"]],
    ),
    "two messages for the zones of one": (
        [nws("a", areas=BOTH)],
        [nws("b", 9, CONTINUES), nws("c", 9, CONTINUES, ["Bonn"])],
        [],
        [["Bonn", "Essen"]],
    ),
    "one zone is cancelled": (
        [nws("a", areas=BOTH)],
        [nws("b", 9, CANCELS), nws("c", 9, CONTINUES, ["Bonn"])],
        ["update 1"],
        [["Bonn"]],
    ),
    "only the cancelled zone is named": (
        [nws("a", areas=BOTH)],
        [nws("b", 9, CANCELS)],
        ["update 1"],
        [["Bonn"]],
    ),
    "another zone is cancelled": (
        [nws("a")],
        [nws("a"), nws("b", 9, CANCELS, ["Bonn"])],
        [],
        [["Essen"]],
    ),
    "it is let expire": ([nws("a")], [nws("a"), nws("b", 9, vtec("EXP"))], ["expired 1"], []),
    "it goes on, and the same message cancels another event": (
        [nws("a")],
        [nws("b", 9, vtec("CAN", event="WI.Y.0003") + CONTINUES)],
        [],
        [["Essen"]],
    ),
    "a watch becomes a warning": (
        [nws("a", 0, vtec(event="HW.A.0001"), event="High Wind Watch", identifier="a")],
        [nws("b", 9, vtec("UPG", event="HW.A.0001") + vtec(), references="nws,a,2027")],
        ["new 2", "cancelled 1"],
        [["Essen"]],
    ),
    "an update by reference narrows it": (
        [WARNING],
        [WARNING, update("b", 9, info())],
        ["update 1"],
        [["Essen"]],
    ),
    "an update that is over": ([WARNING], [update("b", 9, info(ends=5))], ["withdrawn 1"], []),
    "a cancellation with no info": ([WARNING], [WARNING, cancel()], ["cancelled 1"], []),
    "one of an area": ([WARNING], [WARNING, cancel(info())], ["update 1"], [["Bonn"]]),
    "one in other words": ([WARNING], [WARNING, cancel(info(["All"]))], ["cancelled 1"], []),
    "one that is a drill": ([WARNING], [WARNING, cancel(status="Test")], [], [["Bonn", "Essen"]]),
    "one of another": ([WARNING], [WARNING, cancel(of=["z"])], [], [["Bonn", "Essen"]]),
    "one in place": ([WARNING], [cap("a", 9, info(BOTH), kind="Cancel")], ["cancelled 1"], []),
    "one of the newer of two": (
        [WARNING, update("b", 0, info(BOTH))],
        [WARNING, update("b", 0, info(BOTH)), cancel(of=["b"])],
        ["cancelled 1"],
        [],
    ),
    "one by a code": (
        [cap("a", 0, info([elements(areaDesc=name, geocode=pair("X", name)) for name in BOTH]))],
        [cancel(info([elements(geocode=pair("X", "Essen"))]))],
        ["update 1"],
        [["Bonn"]],
    ),
    "an all-clear for one area": (
        [WARNING],
        [update("b", 9, info(responseType="AllClear"), info(["Bonn"]))],
        ["update 1"],
        [["Bonn"]],
    ),
    "it turns out to be a drill": (
        [WARNING],
        [cap("a", 0, info(BOTH), status="Exercise")],
        ["withdrawn 1"],
        [],
    ),
    "a drill turns real": ([nws("a", status="Test")], [nws("a")], ["new 1"], [["Essen"]]),
    "MeteoAlarm raises the level": (
        [meteoalarm("a")],
        [meteoalarm("b", 9, kind="Update", event="Red wind warning", severity="Extreme")],
        ["update 1"],
        [["Essen"]],
    ),
    "its update is for another event": (
        [meteoalarm("a")],
        [meteoalarm("b", 9, kind="Update", event="Orange rain warning")],
        ["new 2", "withdrawn 1"],
        [["Essen"]],
    ),
    "its update replaces nothing": (
        [meteoalarm("a")],
        [meteoalarm("a"), meteoalarm("b", 9, kind="Update", starts=900, ends=999)],
        ["new 2"],
        [["Essen"], ["Essen"]],
    ),
    "it reissues today's and tomorrow's": (
        [meteoalarm("a"), meteoalarm("b", starts=900, ends=999)],
        [
            meteoalarm("d", 9, kind="Update", starts=900, ends=999),
            meteoalarm("c", 9, kind="Update"),
        ],
        [],
        [["Essen"], ["Essen"]],
    ),
    "it adds an area and a language": (
        [meteoalarm("a")],
        [
            meteoalarm("a", language="de", event="STURM"),
            meteoalarm("a"),
            meteoalarm("a", 0, "Bonn"),
        ],
        ["update 1"],
        [["Bonn", "Essen"]],
    ),
    "it cancels today's, and not tomorrow's": (
        [meteoalarm("a"), meteoalarm("b", 0, "Bonn", starts=900, ends=999)],
        [
            *(meteoalarm("a"), meteoalarm("b", 0, "Bonn", starts=900, ends=999)),
            meteoalarm("x", 9, "Essen | Bonn", "Cancel"),
        ],
        ["cancelled 1"],
        [["Bonn"]],
    ),
    "it cancels one area of two": (
        [meteoalarm("a"), meteoalarm("a", 0, "Bonn")],
        [meteoalarm("x", 9, kind="Cancel"), meteoalarm("a", 0, "Bonn")],
        ["update 1"],
        [["Bonn"]],
    ),
    "GDACS rises in place": (
        [gdacs("Green")],
        [gdacs("Red", 9)],
        ["update 1"],
        [["Fiji", "Tonga"]],
    ),
    "a plain one is cancelled": (
        [bom()],
        [bom("Cancellation of Frost Warning for Mallee", 9)],
        ["cancelled 1"],
        [],
    ),
    "it leaves": ([nws("a")], [], ["withdrawn 1"], []),
}


@pytest.mark.parametrize(
    ("first", "second", "told", "areas"), SECOND_ANSWERS.values(), ids=SECOND_ANSWERS
)
def test_a_second_answer(first, second, told, areas):
    reader = AlertReader()
    reader.at(5, *reversed(first))
    assert (reader.at(10, *second), reader.areas) == (told, areas)
    assert (reader.at(15, *second), reader.decision.changes_items) == ([], False)
    assert reader.summary.count == len(areas)


@pytest.mark.parametrize(
    "entries",
    [
        [nws("a", status="Exercise")],
        [nws("a", code=vtec(ends=3))],
        [nws("a", code=CANCELS)],
        [cancel(), update("b", 1, info()), WARNING],
    ],
)
def test_what_is_kept_and_not_announced(entries):
    reader = AlertReader()
    assert (reader.at(10, *entries), reader.active, len(reader.listed)) == ([], [], 1)
    assert reader.at(15) == []


@pytest.mark.parametrize("is_detected", [False, True])
@pytest.mark.parametrize(
    "title",
    [
        "There are no active watches, warnings or advisories",
        "No alerts in effect, Toronto",
        "No watches or warnings in effect, Montréal",
        "Aucune veille ou alerte en vigueur, Laval",
        "Aucune alerte en vigueur, Laval",
        "No current warnings.",
    ],
)
def test_quiet_times(title, is_detected):
    reader = AlertReader(alerts_detected=is_detected)
    assert (reader.at(5, elements(id="a", title=title)), reader.active) == ([], [])
    assert reader.at(10, nws("a")) == ["new 1"]
    assert reader.at(15, elements(id="a", title=title)) == ["withdrawn 1"]


def test_a_title_that_only_begins_alike_warns():
    assert AlertReader().at(5, elements(id="a", title="No warning sirens: leave now")) == ["new 1"]


def test_where_it_was_detected_other_items_are_ordinary_news():
    reader = AlertReader(alerts_detected=True)
    assert reader.at(5, nws("a"), elements(id="b", title="Open day")) == ["new 1", "new 2"]
    assert (reader.summary.count, reader.at(10)) == (1, ["withdrawn 2"])


@pytest.mark.parametrize("minute", [20, 9000])
@pytest.mark.parametrize("entry", [nws("a", code=vtec(ends=9999)), bom()])
def test_one_that_returns_is_a_new_alert(entry, minute):
    reader = AlertReader()
    told = [reader.at(5, entry), reader.at(10), reader.at(minute - 5), reader.at(minute, entry)]
    assert told == [["new 1"], ["withdrawn 1"], [], ["new 2"]]
    assert (len(reader.listed), reader.at(minute + 5)) == (2, ["withdrawn 2"])


def test_a_cancelled_one_stays_ended_until_it_says_something_new():
    reader = AlertReader()
    reader.at(5, WARNING)
    assert reader.at(10, cancel()) == ["cancelled 1"]
    assert (reader.at(15, WARNING), reader.at(500, WARNING)) == ([], [])
    assert reader.at(505, cap("a", 0, info(description="It is back.", ends=900))) == ["new 2"]


def test_a_stale_answer_changes_nothing():
    reader, newer = AlertReader(), nws("b", 9, vtec("EXT", 500))
    reader.at(5, nws("a"))
    reader.at(10, newer)
    assert (reader.at(15, nws("a")), reader.at(20, newer), reader.at(300, newer)) == ([], [], [])


def test_a_message_that_comes_after_its_cancellation():
    reader = AlertReader()
    assert (reader.at(10, cancel()), reader.at(15, WARNING, cancel())) == ([], [])


def test_a_date_in_the_future_does_not_shield_a_message():
    reader = AlertReader()
    reader.at(5, nws("a", 99_999))
    assert reader.at(10, nws("a", 99_999), nws("b", 9, CANCELS)) == ["cancelled 1"]


def test_a_cut_off_answer_withdraws_nothing():
    reader = AlertReader()
    reader.at(5, nws("a"), WARNING.replace("urn:a", "urn:b"))
    assert (reader.at(10, nws("a"), cut_off=True), reader.summary.count) == ([], 2)


def test_an_expiry_in_the_dark_waits_for_a_good_poll():
    reader = AlertReader()
    reader.at(5, nws("a"))
    told = [reader.failing(minute) for minute in (239, 240, 245)]
    assert told == [[], ["expired? 1"], []]
    assert (reader.at(900, nws("a")), reader.at(905)) == (["confirmed 1"], [])


def test_each_area_has_its_own_end():
    reader, entry = AlertReader(), cap("a", 0, info(ends=60), info(["Bonn"]))
    reader.at(5, entry)
    assert (reader.failing(60), reader.areas) == (["update 1"], [["Bonn"]])
    assert [(edit.reason, edit.confirmed) for edit in reader.decision.edits] == [("expired", False)]
    assert reader.at(65, entry) == []
    assert [(edit.confirmed, edit.repeated) for edit in reader.decision.edits] == [(True, True)]


def test_behind_a_filter_it_begins_and_ends_as_it_crosses():
    reader = AlertReader(rules=only_if("alert.severity", "extreme"))
    levels = ("Moderate", "Extreme", "Moderate", "Minor", "Extreme")
    told = [reader.at(5 + turn, nws("a", severity=level)) for turn, level in enumerate(levels)]
    assert told == [[], ["new 1"], ["withdrawn 1"], [], ["new 2"]]


def test_no_limit_holds_an_alert_or_its_updates_back():
    reader = AlertReader(max_items=1)
    assert len(reader.at(5, *(meteoalarm(name) for name in "abc"))) == 3
    told = [reader.at(10 + turn, meteoalarm("a", ends=300 + turn))[0] for turn in range(8)]
    assert len(set(told)) == 1
    assert told[0].startswith("update")


def test_the_entries_of_one_alert_make_one_item():
    reader = AlertReader(rules=only_if("cap_areadesc", "Bonn"))
    far = meteoalarm("a", polygon="0,0 1,0 1,1 0,0")
    assert reader.at(5, far, meteoalarm("a", 0, "Bonn", polygon=SQUARE)) == ["new 1"]
    (item,) = reader.active
    assert item.title == "Orange wind warning issued for Germany - Essen | Bonn"
    assert distance_km(item, (51.5, 7)) == 0
    reader.at(10, far, *(meteoalarm("a", 0, name) for name in ("Bonn", "B" * 150, "C" * 150)))
    (item,) = reader.active
    assert item.title == "Orange wind warning issued for Germany"
    assert distance_km(item, (51.5, 7)) is None


@pytest.mark.parametrize(
    ("existing", "count"), [(Existing.NONE, 0), (Existing.NEWEST, 1), (Existing.ALL, 2)]
)
def test_a_new_feed_announces_as_chosen(existing, count):
    reader = AlertReader(None)
    entries = (nws("drill", 3, status="Test"), meteoalarm("b", 2), meteoalarm("a", 1))
    assert len(reader.at(5, *entries, first_poll=existing)) == count
    assert reader.summary.count == 2


def test_turning_alerts_on_and_off_repeats_nothing():
    reader, reissue = AlertReader(alerts=False), nws("b", 9, CONTINUES)
    assert reader.at(5, nws("a"), WARNING, cancel()) == ["new 1", "new 2", "new 3"]
    reader.configure(alerts=True)
    assert (reader.failing(6), reader.summary.count) == ([], 1)
    assert (reader.at(10, reissue, WARNING), reader.summary.count) == ([], 1)
    for alerts in (False, True):
        reader.configure(alerts=alerts)
        assert (reader.failing(11), reader.summary.count) == ([], alerts)
    assert (reader.at(15, reissue), reader.summary.count) == ([], 1)
    assert len(reader.at(20)) == 1


def test_turning_alerts_on_repeats_none_that_the_library_has_let_go():
    reader = AlertReader(alerts=False)
    reader.at(5, nws("a"))
    reader.db.execute("DELETE FROM items")
    reader.configure(alerts=True)
    assert (reader.at(10, nws("a")), reader.summary.count) == ([], 1)


def test_a_row_that_is_damaged_is_forgotten():
    reader = AlertReader()
    reader.at(5, nws("a"))
    reader.db.execute("UPDATE alerts SET alert = x'00'")
    assert (reader.at(10, nws("b", 9, CONTINUES)), reader.summary.count) == (["new 2"], 1)


def test_the_alerts_of_one_document():
    entries = items(atom(nws("b", 9, CONTINUES), nws("a"), nws("c", status="Test"), cancel()))
    (alert,) = active_alerts(entries, entries[0].date)
    assert alert.guid.endswith("/b")


@pytest.mark.parametrize(
    ("state", "looked_at", "at"),
    [
        (PollState(last_poll_at=800), 0, 970),
        (PollState(last_poll_at=970), 0, 1070),
        (PollState(last_poll_at=800), 780, 1080),
        (PollState(last_poll_at=970), 970, None),
        (PollState(last_poll_at=800, failures=1), 0, None),
    ],
)
def test_the_look_before_an_end(state, looked_at, at):
    assert look_at([1100, 1000], state, looked_at) == at
