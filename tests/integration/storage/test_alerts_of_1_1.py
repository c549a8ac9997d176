"""Release 1.1 was stopped in a storm. It had announced three warnings, and held back a fourth."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ... import alert_forms as forms
from ...alert_forms import atom, gdacs, nws, rss, vtec
from ..inbox.test_triggers import record, slow

SAMPLE = Path(__file__).parent / "database-1-alerts"
SENSOR = "binary_sensor.weather_alert"
WIND = nws("wind", 2)
FLOOD = nws("flood", 3, vtec(ends=30, event="FL.W.0002"), expires=30, event="Flood Warning")
HEAT = nws("heat", 1, vtec(event="HT.Y.0003"), event="Heat Advisory")
FOG = nws("fog", 0, vtec(event="FG.Y.0001"), event="Fog Advisory", severity="Minor")


@pytest.fixture
async def weather(empty_home, internet):
    home, storage = empty_home, empty_home.folder / ".storage"
    weather, disasters = internet.site(), internet.site()
    weather.answer(200, atom(FLOOD, WIND, HEAT, FOG), "application/xml")
    disasters.answer(200, rss(gdacs()), "application/xml")
    await home.stop()
    storage.mkdir(exist_ok=True)

    def sample(name):
        return (SAMPLE / name).read_text().replace(".test:8080", f".test:{internet.port}")

    (storage / "core.config_entries").write_text(sample("core.config_entries"))
    shutil.copy(SAMPLE / "feedwatch.schedule", storage)
    with closing(sqlite3.connect(storage / "feedwatch.db")) as db:
        db.executescript(sample("feedwatch.sql"))
    kinds = ("new_item", "item_updated", "item_ended")
    triggers = [{"trigger": f"feedwatch.{kind}", "id": kind} for kind in kinds]
    said = record("trigger.reason | default(trigger.id) ~ ' ' ~ trigger.item.alert.event")
    home.config["automation"] = [slow(triggers, seconds=0, first=said)]
    return weather


async def start_at(home, minute):
    home.clock.jump((forms.moment(minute) - home.clock.now).total_seconds())
    await home.start()


async def runs_until(home, minute):
    await home.clock.wait((forms.moment(minute) - home.clock.now).total_seconds())
    runs = home.recorded
    home.calls.clear()
    return runs


async def test_each_goes_on_until_its_event_ends(empty_home, weather):
    home = empty_home
    await start_at(home, 10)
    assert await runs_until(home, 16) == ["new_item Fog Advisory"]
    assert (home.attributes(SENSOR)["count"], list(home.repairs)) == (4, ["slow_alerts"])
    assert home.attributes("binary_sensor.disasters_alert")["severity"] == "Severe"
    assert await runs_until(home, 31) == ["expired Flood Warning"]
    # Their messages expire at minute 60, which that release took for their end.
    assert (await runs_until(home, 239), home.attributes(SENSOR)["count"]) == ([], 3)
    assert sorted(await runs_until(home, 241)) == [
        f"expired {event}" for event in ("Fog Advisory", "Heat Advisory", "High Wind Warning")
    ]


async def test_what_changed_during_the_upgrade_is_told_once(empty_home, weather):
    home = empty_home
    weather.answer(200, atom(nws("wind2", 70, vtec("CON"), expires=200), FOG), "application/xml")
    await start_at(home, 80)
    assert sorted(await runs_until(home, 90)) == [
        "expired Flood Warning",
        "new_item Fog Advisory",
        "withdrawn Heat Advisory",
    ]
    await home.restart()
    assert (await runs_until(home, 200), home.attributes(SENSOR)["count"]) == ([], 2)


async def test_a_server_that_is_down_ends_nothing(empty_home, weather):
    home = empty_home
    weather.answer(503)
    await start_at(home, 10)
    assert await runs_until(home, 130) == ["new_item Fog Advisory", "expired Flood Warning"]
    assert home.attributes(SENSOR)["count"] == 3


@pytest.mark.parametrize(
    ("change", "reason"), [("present = 0", "withdrawn"), ("cancelled = 1", "cancelled")]
)
async def test_an_end_that_was_found_and_not_yet_told(empty_home, weather, change, reason):
    home = empty_home
    with closing(sqlite3.connect(home.file("db"))) as db, db:
        db.execute(f"UPDATE items SET {change} WHERE id = 4")
    weather.answer(200, atom(FLOOD, WIND, FOG), "application/xml")
    await start_at(home, 10)
    assert sorted(await runs_until(home, 16)) == sorted(
        ["new_item Fog Advisory", f"{reason} Heat Advisory"]
    )
    assert home.attributes(SENSOR)["count"] == 3
