"""What Home Assistant's recorder makes of Feedwatch."""

from datetime import timedelta

import pytest
from homeassistant.components.recorder import statistics
from homeassistant.components.recorder.models import StatisticMeanType
from homeassistant.helpers import issue_registry as ir
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import MockConfigEntry
from pytest_homeassistant_custom_component.components.recorder.common import (
    async_wait_recording_done,
    do_adhoc_statistics,
    get_start_time,
)

SENSOR = "sensor.feedwatch_new_items_today"


@pytest.fixture
def hass_config_dir(tmp_path):
    return str(tmp_path)


async def test_statistics_that_were_begun_in_items_go_on(
    recorder_mock, enable_custom_integrations, hass
):
    about = {"statistic_id": SENSOR, "source": "recorder", "name": None, "has_sum": True}
    unit = {"unit_of_measurement": "items", "unit_class": None, "mean_type": StatisticMeanType.NONE}
    statistics.async_import_statistics(hass, about | unit, [])
    (entry := MockConfigEntry(domain="feedwatch")).add_to_hass(hass)
    assert await hass.config_entries.async_setup(entry.entry_id)
    await async_wait_recording_done(hass)

    start = get_start_time(dt_util.utcnow()) + timedelta(minutes=5)
    do_adhoc_statistics(hass, start=start)
    await async_wait_recording_done(hass)
    rows = statistics.statistics_during_period(
        hass, start, None, {SENSOR}, "5minute", None, {"state"}
    )
    assert [one["state"] for one in rows[SENSOR]] == [0]
    problems = await recorder_mock.async_add_executor_job(statistics.validate_statistics, hass)
    assert (problems, list(ir.async_get(hass).issues)) == ({}, [])
