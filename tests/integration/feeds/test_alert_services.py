"""Each service's messages, with default settings, as automations and the sensor meet them."""

from itertools import pairwise

import pytest

from ... import alert_forms as forms
from ...alert_forms import atom, bom, cap, elements, gdacs, info, meteoalarm, nws, rss, vtec
from ...core.test_alert_rules import SECOND_ANSWERS, SQUARE
from ..inbox.test_triggers import record, slow

SENSOR = "binary_sensor.weather_alert"
KINDS = {"new_item": "new", "item_updated": "update", "item_ended": "ended"}
ESSEN = {"latitude": 51.45, "longitude": 7.01}


class Service:
    """Runs are told in few words, with the alerts numbered as they are first heard of."""

    def __init__(self, home, site):
        self.home, self.site, self.keys = home, site, []

    def lists(self, *entries):
        form = atom if all("<id>" in entry for entry in entries) else rss
        self.site.answer(200, form(*entries), "application/xml")

    async def watch(self, *rules):
        triggers = [
            {"trigger": f"feedwatch.{kind}", "id": word, "options": {"rules": list(rules)}}
            for kind, word in KINDS.items()
        ]
        said = record("trigger.reason | default(trigger.id) ~ ' ' ~ trigger.item.key")
        await self.home.automate(slow(triggers, seconds=0, first=said))

    async def until(self, minute):
        await self.home.clock.wait((forms.moment(minute) - self.home.clock.now).total_seconds())
        runs = [run.split() for run in self.home.recorded]
        self.home.calls.clear()
        self.keys = list(dict.fromkeys([*self.keys, *(key for _, key in runs)]))
        return [f"{word} {self.keys.index(key) + 1}" for word, key in runs]

    async def at(self, minute, *entries):
        """List these from some minutes before, and return the runs."""
        await self.until(minute - 6)
        self.lists(*entries)
        return await self.until(minute)

    async def active(self):
        return (await self.home.call("get_items", active_only=True))["items"]

    async def set(self, **settings):
        await self.home.call("update_feed", entity_id="event.weather_item", **settings)


@pytest.fixture
async def service(home, internet):
    """Its feed was added at five to ten in the evening."""
    home.clock.jump((forms.moment(-5) - home.clock.now).total_seconds())
    await home.hass.config.async_update(**ESSEN)
    service = Service(home, internet.site("Weather"))
    service.lists()
    await home.add(service.site)
    await service.watch()
    return service


@pytest.mark.parametrize("case", SECOND_ANSWERS)
async def test_what_a_second_answer_means(home, service, case):
    first, second, told, areas = SECOND_ANSWERS[case]
    if case == "a plain one is cancelled":
        await service.set(alerts=True)
    await service.at(8, *reversed(first))
    await home.restart()
    assert await service.at(16, *second) == told
    assert sorted(sorted(item["alert"]["areas"]) for item in await service.active()) == areas
    assert (home.state(SENSOR), await service.until(30)) == ("on" if areas else "off", [])


async def test_no_alert_waits_behind_the_limit_of_a_poll(service):
    entries = (meteoalarm(f"m{number}", area=f"Town {number}") for number in range(163))
    assert len(await service.at(6, *entries)) == 163


async def test_only_a_feeds_own_quiet_hours_hold(home, service):
    quiet = {"quiet_start": "23:00", "quiet_end": "23:30"}
    flows = home.hass.config_entries.options
    await flows.async_configure((await flows.async_init(home.entry.entry_id))["flow_id"], quiet)
    assert await service.at(69, meteoalarm("a")) == ["new 1"]
    await service.set(**quiet)
    assert await service.at(89, meteoalarm("a"), meteoalarm("b", 80, "Bonn")) == []
    assert await service.until(96) == ["new 2"]


@pytest.mark.parametrize("event_end", [{"code": vtec(ends=40)}, {"code": "-", "event_ends": 40}])
async def test_it_outlasts_its_message_and_ends_with_its_event(home, service, event_end):
    assert await service.at(6, nws("a", expires=10, **event_end)) == ["new 1"]
    assert (await service.until(39), home.state(SENSOR)) == ([], "on")
    assert (await service.until(41), home.state(SENSOR)) == (["expired 1"], "off")


async def test_an_extension_between_two_hourly_polls_is_seen(service):
    await service.at(6, meteoalarm("a", ends=30))
    await service.set(fetches_per_day=24)
    await service.until(28)
    service.lists(meteoalarm("a", ends=200))
    asked = len(service.site.requests)
    assert (await service.until(50), len(service.site.requests)) == (["update 1"], asked + 1)


async def test_many_ends_cost_one_look_in_five_minutes(service):
    await service.at(6, *(meteoalarm(f"m{end}", area=f"T{end}", ends=end) for end in range(10, 40)))
    await service.set(fetches_per_day=1)
    asked = len(service.site.requests)
    assert len(await service.until(41)) == 30
    times = service.site.seconds()[asked:]
    assert len(times) >= 5
    assert min(later - earlier for earlier, later in pairwise(times)) >= 299


async def test_a_dead_feed_is_not_all_clear(home, service):
    service.site.answer(503)
    await service.until(55)
    assert home.state(SENSOR) == "off"
    await service.until(65)
    assert home.state(SENSOR) == "unavailable"
    await home.restart(down=3 * 86400)
    assert home.state(SENSOR) == "unavailable"
    service.lists()
    await home.clock.wait(3700)
    assert home.state(SENSOR) == "off"


@pytest.mark.parametrize(
    "entry",
    [
        nws("a", status="Exercise"),
        nws("a", status="Draft"),
        nws("a", code=vtec(kind="T")),
        nws("a", code=vtec(ends=-60)),
        meteoalarm("a", kind="Cancel"),
        cap("a", 0, info(responseType="AllClear")),
        elements(id="a", title="No alerts in effect, Toronto"),
    ],
    ids=["drill", "draft", "VTEC test", "over", "Cancel", "AllClear", "none"],
)
async def test_what_is_no_warning_runs_nothing(home, service, entry):
    assert (await service.at(6, entry), home.state(SENSOR)) == ([], "off")
    assert (await service.active(), await service.at(12), home.titles) == ([], [], [])


@pytest.mark.parametrize("where", ["feed", "trigger"])
async def test_a_rise_in_place_passes_a_rule_on_severity(service, where):
    rule = {"field": "alert.severity", "test": "at_least", "value": "severe"}
    await (service.set(rules=[rule]) if where == "feed" else service.watch(rule))
    assert await service.at(6, nws("a", severity="Moderate")) == []
    assert await service.at(12, nws("a", severity="Extreme")) == ["new 1"]
    assert await service.at(18) == ["withdrawn 1"]


async def test_a_frost_warning_returns_at_the_same_address(home, service):
    await service.set(alerts=True)
    assert (await service.at(6, bom()), await service.at(12)) == (["new 1"], ["withdrawn 1"])
    await home.restart(down=(forms.moment(4000) - home.clock.now).total_seconds())
    assert await service.at(4010, bom(sent=4003)) == ["new 2"]


async def test_one_that_was_withdrawn_returns_before_its_end(service):
    told = [await service.at(6, nws("a")), await service.at(12), await service.at(18, nws("a"))]
    assert told == [["new 1"], ["withdrawn 1"], ["new 2"]]


@pytest.mark.parametrize(("language", "event"), [("de", "Sturm"), ("fr", "Storm")])
async def test_one_language_and_the_ninetieth_area(home, service, language, event):
    await home.hass.config.async_update(language=language)
    await service.watch({"field": "alert.areas", "test": "is", "value": "Essen"})

    def warning(name, town):
        areas = [*(f"Town {number}" for number in range(89)), town]
        english = info(areas, language="en-GB", event="Storm", description="Storm.")
        german = info(areas, language="de-DE", event="Sturm", description="Sturm.")
        return cap(name, 0, english, german)

    assert await service.at(6, warning("a", "Gießen"), warning("b", "Essen")) == ["new 1"]
    item = home.events["new_item"][0]
    assert (item["title"], item["summary"], item["alert"]["event"]) == (event, f"{event}.", event)
    assert len(item["alert"]["areas"]) == 90


async def test_a_cyclone_is_near_only_once_the_home_has_moved(home, service):
    await service.set(rules=[{"field": "distance_km", "test": "below", "value": 500}])
    assert (await service.at(6, gdacs()), home.state(SENSOR)) == ([], "off")
    await home.hass.config.async_update(latitude=-18.1, longitude=178.4)
    await service.until(7)
    (item,) = await service.active()
    assert (item["alert"]["severity"], round(item["distance_km"])) == ("severe", 54)
    assert (home.state(SENSOR), home.attributes(SENSOR)["severity"]) == ("on", "Severe")


async def test_where_alerts_were_detected_a_notice_is_none(home, service):
    assert await service.at(6, elements(id="a", title="Open day")) == ["new 1"]
    assert (home.state(SENSOR), await service.at(12)) == ("off", [])


DAMAGED = {
    "a polygon with a word": {"polygon": "0,0 1,north 1,1 0,0"},
    "an open polygon": {"polygon": "0,0 1,0 1,1 0,1"},
    "a polygon off the earth": {"polygon": "0,0 100,0 1,1 0,0"},
    "a polygon of no numbers": {"polygon": "nan,0 1,inf 1,1 nan,0"},
    "one of two polygons": {"polygon": ["0,0 1,0 1,1 0,0", SQUARE[:-3]]},
    "a circle": {"circle": "0,0 -5"},
    "an end in words": {"ends": "soon"},
    "an end with no time": {"ends": "2027-03-26"},
    "an end in no month": {"ends": "2027-13-45T25:00:00Z"},
    "an end in the year 1": {"ends": "0001-01-01T00:00:00Z"},
    "an end at the epoch": {"ends": "1970-01-01T00:00:00Z"},
    "an end before it is sent": {"ends": "2026-03-27T01:00:00Z", "starts": 60},
    "an end past all dates": {"ends": "9999-12-31T23:59:59-12:00"},
    "a start": {"starts": "whenever"},
    "references": {"kind": "Update", "references": ",, , nobody"},
    "a reference to itself": {"kind": "Update", "references": "office,a,2027"},
    "a severity": {"severity": "Awful"},
    "a status": {"status": "Actul"},
}


@pytest.mark.parametrize("damage", DAMAGED.values(), ids=DAMAGED)
async def test_when_in_doubt_it_warns(home, service, damage):
    await service.watch(
        {"field": "distance_km", "test": "below", "value": 10},
        {"field": "alert.severity", "test": "at_least", "value": "severe"},
    )
    assert (await service.at(6, meteoalarm("a", **damage)), home.state(SENSOR)) == (["new 1"], "on")
    assert await service.at(12) == ["withdrawn 1"]
