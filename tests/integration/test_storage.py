"""What is on disk: every released format opens, and a file that cannot be read is never lost."""

import json
import shutil
from pathlib import Path

import pytest
from homeassistant.config_entries import ConfigEntryState
from homeassistant.exceptions import HomeAssistantError

from custom_components.feedwatch import store_formats as formats

from .test_actions import items, refused
from .test_triggers import slow

HOUR = 3600
SAMPLE = Path(__file__).parent / "storage" / "version-1"
DAMAGE = {
    "cut off": lambda text: text[: len(text) // 2],
    "empty": lambda text: "",
    "another shape": lambda text: json.dumps(json.loads(text) | {"data": {"record": 5}}),
    "a wrong type": lambda text: text.replace('"polls": 1', '"polls": "1"'),
}


async def change_while_down(home, pattern, change):
    await home.stop()
    path = home.file(pattern)
    content = change(path.read_text())
    path.unlink()
    if content is not None:
        path.write_text(content)
    home.clock.jump(60)
    await home.start()
    return path, content


def newer(part):
    return lambda text: json.dumps(json.loads(text) | {part: 2})


@pytest.mark.parametrize("damage", [*DAMAGE, "missing"])
async def test_a_destroyed_feed_file_is_rebuilt(home, internet, news, clock, damage):
    await home.add(news, existing_items="all")
    path, content = await change_while_down(home, "feed.*", DAMAGE.get(damage, lambda text: None))
    assert "feed_rebuilt" in home.repairs
    news.publish("Fresh")
    await clock.wait(HOUR)
    assert home.titles == ["Old 1", "Old 2", "Fresh"]
    if content:
        assert home.file("feed.*.corrupt.*").read_text() == content
    assert "Fresh" in path.read_text()


@pytest.mark.parametrize("damage", [*DAMAGE, "missing"])
async def test_a_destroyed_schedule_repeats_and_asks_nothing(home, news, clock, damage):
    await home.add(news, existing_items="all")
    await change_while_down(home, "schedule", DAMAGE.get(damage, lambda text: None))
    await clock.wait(HOUR)
    assert (home.titles, news.seconds()) == (["Old 1", "Old 2"], [0, HOUR])


@pytest.mark.parametrize("part", ["version", "minor_version"])
async def test_a_newer_feed_file_stops_that_feed_alone(home, internet, news, clock, part):
    device_id = await home.add(news)
    path, content = await change_while_down(home, "feed.*", newer(part))
    other = internet.site("Other")
    await home.add(other)
    await clock.wait(HOUR)
    assert (len(news.requests), len(other.requests)) == (1, 2)
    assert home.attributes("binary_sensor.news_problem")["reason"] == "storage_unreadable"
    assert home.state("sensor.feedwatch_failing_feeds") == "1"
    assert await refused(home, "refresh", device_id=device_id) == "storage_unreadable"
    await home.call("update_feed", device_id=device_id, exclude="advert", user_agent="Other")
    await home.restart()
    assert (path.read_text(), list(home.repairs)) == (content, ["storage_unreadable"])


async def test_a_newer_schedule_stops_the_set_up(home, news, clock, caplog):
    await home.add(news)
    path, content = await change_while_down(home, "schedule", newer("version"))
    await clock.wait(2 * HOUR)
    assert home.entry.state is ConfigEntryState.SETUP_ERROR
    await home.restart()
    assert (path.read_text(), len(news.requests)) == (content, 1)
    assert "A storage file cannot be read" in caplog.text
    caplog.clear()  # Home Assistant logs a failed set-up with its traceback.


async def test_a_newer_outbox_takes_no_delivery_and_stops_no_feed(home, news):
    await home.call("schedule_delivery", action="test.record", delay=HOUR)
    path, content = await change_while_down(home, "outbox", newer("version"))
    with pytest.raises(HomeAssistantError, match="could not be saved"):
        await home.call("schedule_delivery", action="test.record")
    await home.add(news, existing_items="newest")
    await home.restart()
    assert (path.read_text(), home.titles, home.calls) == (content, ["Old 2"], [])


async def test_a_full_disk_raises_a_repair_and_is_tried_again(home, news, clock, full_disk, caplog):
    """This pins the private methods of Home Assistant's store that show us the error."""
    await home.add(news)
    with full_disk():
        news.publish("Fresh")
        await home.poll()
        await clock.wait(200)
        await home.poll()
        assert list(home.repairs) == ["storage_not_writable"]
    await clock.wait(61)
    assert not home.repairs
    assert caplog.text.count("Cannot write feedwatch") == 1
    await home.cut_power()
    await home.poll()
    assert home.titles == ["Fresh"]


async def test_what_could_not_be_saved_repeats_with_the_same_key(home, news, full_disk):
    await home.add(news)
    news.publish("Fresh")
    with full_disk():
        await home.poll()
        await home.restart()
    await home.poll()
    first, second = home.events["new_item"]
    assert first["key"] == second["key"]


async def test_the_schedule_is_written_at_most_once_a_minute(home, internet, clock):
    for number in range(5):
        await home.add(internet.site(str(number)), fetches_per_day=1440)
        await clock.wait(11)
    versions = set()
    for _ in range(60):
        await clock.wait(5)
        versions.add(home.written()["feedwatch.schedule"])
    assert 4 <= len(versions) <= 6


async def test_removing_the_integration_deletes_its_files_and_repairs(home, news):
    await home.automate(slow(seconds=999))
    await home.add(news, existing_items="all")
    await home.call("schedule_delivery", action="test.record", delay=HOUR)
    news.answer(410)
    await home.poll()
    assert (len(home.written()), list(home.repairs)) == (4, ["feed_gone"])
    await home.hass.config_entries.async_remove(home.entry.entry_id)
    await home.restart()
    assert (home.written(), home.repairs) == ({}, {})


async def test_a_feed_that_was_deleted_while_unloaded_leaves_no_file(home, news):
    await home.add(news)
    entries = home.hass.config_entries
    await entries.async_unload(home.entry.entry_id)
    entries.async_remove_subentry(home.entry, *home.entry.subentries)
    await entries.async_setup(home.entry.entry_id)
    assert list(home.written()) == ["feedwatch.schedule"]


async def test_version_1_opens_whole(empty_home, clock):
    """The files are as that version wrote them. Never change them: add a folder for a new one."""
    home = empty_home
    await home.stop()
    shutil.copytree(SAMPLE, home.folder / ".storage", dirs_exist_ok=True)
    home.config["automation"] = [slow(seconds=1)]
    clock.jump(600)
    await home.start()
    assert list(home.repairs) == ["delivery_failed"]

    feeds = (await home.call("get_feeds"))["feeds"]
    assert [(one["name"], one["backlog"], one["next_due_at"]) for one in feeds] == [
        ("News", 1, "2027-03-26T12:00:10+00:00"),
        ("Busy", 0, "2027-03-26T13:00:11+00:00"),
    ]
    assert "429" in feeds[1]["error"]
    assert await items(home) == ["D", "C", "B", "A", "Old 2", "Theirs", "Old 1"]
    assert await items(home, unread_only=True) == ["D", "C"]
    newest = (await home.call("get_items"))["items"][0]
    assert (newest["fields"]["cap_area"], newest["latitude"]) == (["North", "South"], 52.5)
    assert home.state("sensor.news_total_items") == "3"
    assert home.state("sensor.feedwatch_new_items_today") == "3"

    deliveries = (await home.call("get_deliveries"))["deliveries"]
    assert [one["status"] for one in deliveries] == ["sent", "failed", "waiting"]
    await clock.wait(1800)
    assert home.recorded == ["D", "Later"]


@pytest.mark.parametrize(
    ("pattern", "read"),
    [
        ("feed.*", formats.read_feed),
        ("schedule", formats.read_schedule),
        ("inbox", formats.read_inboxes),
        ("inbox_progress", formats.read_progress),
        ("outbox", formats.read_outbox),
    ],
)
def test_reading_drops_no_field(pattern, read):
    stored = [json.loads(path.read_text())["data"] for path in SAMPLE.glob(f"feedwatch.{pattern}")]
    assert [formats.encode(read(one)) for one in stored] == stored != []
