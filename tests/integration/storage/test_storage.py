"""What is on disk: a file that cannot be read is never lost, and a full disk repeats nothing."""

import asyncio
import json
import random
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest
from homeassistant.config_entries import ConfigEntryState
from homeassistant.core import callback

from custom_components.feedwatch import backup
from custom_components.feedwatch.storage import file
from custom_components.feedwatch.storage.database import get_database

from ..actions.test_actions import items, refused
from ..inbox.test_triggers import record, slow

HOUR = 3600
DAMAGE = {
    "cut off": lambda text: text[: len(text) // 2],
    "empty": lambda text: "",
    "another shape": lambda text: json.dumps(json.loads(text) | {"data": {"record": 5}}),
    "a wrong type": lambda text: text.replace('"polls": 1', '"polls": "1"'),
}
DATABASE_DAMAGE = {
    "no database": (lambda data: b"Hello" * 999, "storage_corrupt"),
    "cut off": (lambda data: data[:2000], "storage_corrupt"),
    "overwritten": (lambda data: data[:2048] + b"\xff" * (len(data) - 2048), "storage_corrupt"),
    "empty": (lambda data: b"", "storage_lost"),
    "missing": (lambda data: None, "storage_lost"),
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


@pytest.mark.parametrize("damage", DATABASE_DAMAGE)
async def test_a_destroyed_database_is_rebuilt(home, news, clock, damage):
    await home.add(news, existing_items="all")
    await home.stop()
    change, repair = DATABASE_DAMAGE[damage]
    path = home.file("db")
    content = change(path.read_bytes())
    path.unlink() if content is None else path.write_bytes(content)
    clock.jump(60)
    await home.start()
    await clock.wait(20)
    assert set(home.repairs) == {"feed_rebuilt", repair}
    news.publish("Fresh")
    await clock.wait(HOUR)
    assert home.titles == ["Old 1", "Old 2", "Fresh"]
    assert await items(home) == ["Fresh", "Old 2", "Old 1"]
    if content:
        assert home.file("db.corrupt.*0").read_bytes() == content


@pytest.mark.parametrize("damage", [*DAMAGE, "missing"])
async def test_a_destroyed_schedule_repeats_and_asks_nothing(home, news, clock, damage):
    await home.add(news, existing_items="all")
    await change_while_down(home, "schedule", DAMAGE.get(damage, lambda text: None))
    await clock.wait(HOUR)
    assert (home.titles, news.seconds()) == (["Old 1", "Old 2"], [0, HOUR])


async def test_a_newer_database_is_never_written(home, news, clock, caplog):
    await home.add(news)
    await home.stop()
    with closing(sqlite3.connect(path := home.file("db"))) as db:
        db.execute("PRAGMA user_version = 99")
    content = path.read_bytes()
    await home.start()
    await clock.wait(2 * HOUR)
    assert home.entry.state is ConfigEntryState.SETUP_ERROR
    assert await refused(home, "schedule_delivery", action="test.record") == "not_loaded"
    await home.restart()
    assert (path.read_bytes(), len(news.requests)) == (content, 1)
    assert list(home.repairs) == ["storage_unreadable"]
    caplog.clear()  # Home Assistant logs a failed set-up with its traceback.


async def test_a_field_of_a_later_release_is_no_damage(home, news):
    await home.add(news)
    await change_while_down(
        home, "schedule", lambda text: text.replace('"polls"', '"new": 1, "polls"')
    )
    assert (home.repairs, home.state("sensor.news_next_due_at")) == (
        {},
        "2027-03-26T12:00:00+00:00",
    )


async def test_a_newer_schedule_stops_the_set_up(home, news, clock, caplog):
    await home.add(news)
    path, content = await change_while_down(home, "schedule", newer("version"))
    await clock.wait(2 * HOUR)
    assert home.entry.state is ConfigEntryState.SETUP_ERROR
    await home.restart()
    assert (path.read_text(), len(news.requests)) == (content, 1)
    assert "A storage file cannot be read" in caplog.text
    caplog.clear()  # Home Assistant logs a failed set-up with its traceback.


async def test_a_full_disk_raises_a_repair_and_is_tried_again(home, news, clock, full_disk, caplog):
    await home.automate(slow(seconds=30))
    await home.add(news)
    await clock.wait(5)  # Home Assistant writes its own files.
    with full_disk():
        news.publish("A", "B")
        await home.poll()
        await home.call("mark_read", keys=home.events["new_item"][0]["key"])
        await home.reload()
        await clock.wait(200)
        news.publish("C")
        await home.poll()
        assert list(home.repairs) == ["storage_not_writable"]
        assert (await items(home, unread_only=True), home.recorded) == (["C", "B"], ["A", "B", "C"])
    await clock.wait(61)
    assert not home.repairs
    assert caplog.text.count("Cannot write feedwatch") == 1
    await home.cut_power()
    await home.poll()
    assert home.titles == home.recorded == ["A", "B", "C"]
    assert await items(home, unread_only=True) == ["C", "B"]


async def test_past_the_bound_a_full_disk_fails_polls_and_repeats_no_run(
    home, news, clock, full_disk, monkeypatch
):
    monkeypatch.setattr(file, "MAX_UNSAVED", 1)
    await home.automate(slow(seconds=30))
    await home.add(news)
    await clock.wait(5)
    with full_disk():
        news.publish("A", "B")
        await home.poll()
        news.publish("C")
        await home.poll()
        assert (home.titles, home.state("sensor.news_status")) == (["A", "B"], "storage_failed")
        await clock.wait(60)
    await clock.wait(61)
    await home.cut_power()
    await home.poll()
    assert home.titles == home.recorded == ["A", "B", "C"]


async def test_a_slow_query_holds_up_no_change_and_sees_one_state(home):
    began, may_end = threading.Event(), threading.Event()

    def count_twice(db):
        first = db.execute("SELECT count(*) FROM deliveries").fetchone()
        began.set()
        assert may_end.wait(30)
        return first + db.execute("SELECT count(*) FROM deliveries").fetchone()

    database = get_database(home.hass)
    query = home.hass.async_create_task(database.async_query(count_twice))
    await asyncio.to_thread(began.wait)
    delivery = {"action": "test.record", "delay": HOUR}
    await home.hass.services.async_call("feedwatch", "schedule_delivery", delivery, blocking=True)
    assert not query.done()
    may_end.set()
    assert await query == (0, 0)
    assert await database.async_query(count_twice) == (1, 1)


async def test_room_is_given_back(home, news):
    news.publish(*map(str, range(40)), text=random.Random(0).randbytes(20_000).hex())
    device_id = await home.add(news)
    await home.restart()
    full = home.file("db").stat().st_size
    await home.call("remove_feed", device_id=device_id)
    await get_database(home.hass).async_shrink()
    assert home.file("db").stat().st_size < full / 3


async def test_a_start_on_a_full_disk(home, news, clock, full_disk):
    await home.add(news)
    await home.stop()
    news.publish("Fresh")
    with full_disk():
        await home.start(write_config=False)
        await home.poll()
        assert (home.titles, list(home.repairs)) == (["Fresh"], ["storage_not_writable"])
    await clock.wait(61)
    await home.cut_power()
    await home.poll()
    assert (home.titles, home.repairs) == (["Fresh"], {})


async def test_a_crash_before_the_events_loses_none_and_repeats_no_run(home, news, clock):
    """The copy is taken as the first event fires: after the commit, and before all else."""
    await home.automate(slow(seconds=1))
    await home.add(news)
    home.hass.bus.async_listen_once("feedwatch_new_item", callback(lambda _: home.copy_disk()))
    news.publish("A", "B")
    await home.poll()
    news.clear()
    home.calls.clear()
    await home.cut_power(copied=True)
    await clock.wait(10)
    await home.restart()
    keys = [item["key"] for item in home.events["new_item"]]
    assert (home.titles, keys[:2], home.recorded) == (["A", "B"] * 2, keys[2:], ["A", "B"])
    assert (home.rows("announcements"), home.rows("waiting")) == (0, 0)


async def test_inboxes_share_one_version_which_outlasts_edits_and_the_feed(home, news, clock):
    said = record("trigger.item.feed_name ~ ': ' ~ trigger.item.title")
    await home.automate(*(slow(first=said, seconds=60, id=str(n)) for n in range(3)))
    device_id = await home.add(news)
    news.publish("A", "B")
    await home.poll()
    assert (home.rows("waiting"), home.rows("news")) == (3, 3)
    news.publish("Edited", guid="B")
    await home.poll()
    await home.call("update_feed", device_id=device_id, name="Renamed", exclude="edited")
    await home.call("remove_feed", device_id=device_id)
    await home.restart()
    await clock.wait(5)
    assert home.recorded == ["News: A"] * 3 + ["News: B"] * 3
    assert home.rows("news") == 0


async def test_what_could_not_be_saved_repeats_with_the_same_key(home, news, full_disk):
    await home.add(news)
    await home.restart()
    news.publish("Fresh")
    with full_disk():
        await home.poll()
        await home.stop()
    await home.start()
    await home.poll()
    first, second = home.events["new_item"]
    assert first["key"] == second["key"]


async def test_the_schedule_is_written_once_in_five_minutes(home, internet, clock):
    for number in range(5):
        await home.add(internet.site(str(number)), fetches_per_day=1440)
        await clock.wait(11)
    versions = set()
    for _ in range(60):
        await clock.wait(15)
        versions.add(home.written()["feedwatch.schedule"])
    assert len(versions) == 4


async def test_removing_the_integration_deletes_its_files_and_repairs(home, news):
    await home.automate(slow(seconds=999))
    await home.add(news, existing_items="all")
    await home.call("schedule_delivery", action="test.record", delay=HOUR)
    news.answer(410)
    await home.poll()
    assert (len(home.written()), list(home.repairs)) == (3, ["feed_gone"])
    await home.hass.config_entries.async_remove(home.entry.entry_id)
    await home.restart()
    assert (home.written(), home.repairs) == ({}, {})


async def test_a_feed_that_was_deleted_while_unloaded_leaves_no_row(home, news):
    await home.add(news)
    entries = home.hass.config_entries
    await entries.async_unload(home.entry.entry_id)
    entries.async_remove_subentry(home.entry, *home.entry.subentries)
    await entries.async_setup(home.entry.entry_id)
    assert (home.rows("feeds"), home.rows("items"), home.rows("present")) == (0, 0, 0)


async def test_a_backup_may_copy_the_files_at_different_times(home, news, tmp_path):
    await home.add(news)
    await backup.async_pre_backup(home.hass)
    before = home.file("db").read_bytes()
    news.publish(*map(str, range(250)), text="Word " * 3000)
    await home.poll()
    assert home.file("db").read_bytes() == before
    (tmp_path / "copy.db").write_bytes(before)
    (tmp_path / "copy.db-wal").write_bytes(home.file("db-wal").read_bytes())
    with closing(sqlite3.connect(tmp_path / "copy.db")) as db:
        assert db.execute("SELECT count(*) FROM items").fetchone() == (252,)
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    await backup.async_post_backup(home.hass)
    await home.call("mark_read")
    assert len(home.file("db").read_bytes()) > len(before)


def open_in_another_program(path):
    program = "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); "
    program += "db.execute('SELECT * FROM feeds').fetchall(); db.close()"
    subprocess.run([sys.executable, "-c", program, path], check=True)


async def test_another_program_may_open_the_database_after_a_backup(home, news):
    await home.add(news)
    await items(home)
    await backup.async_pre_backup(home.hass)
    for path in home.folder.glob(".storage/feedwatch.db*"):
        path.read_bytes()
    await backup.async_post_backup(home.hass)
    open_in_another_program(home.file("db"))
    await home.call("schedule_delivery", action="test.record", data={"message": "Kept"}, delay=60)
    await home.cut_power()
    await home.clock.wait(60)
    assert home.recorded == ["Kept"]


async def test_a_poll_that_cannot_be_stored_is_a_failed_poll_and_loses_nothing(home, news):
    await home.add(news)
    news.publish("Fresh")
    with closing(sqlite3.connect(home.file("db"), isolation_level=None)) as db:
        db.execute(
            "CREATE TRIGGER fault BEFORE INSERT ON news BEGIN SELECT raise(ABORT, 'No'); END"
        )
        await home.poll()
        assert (home.titles, home.state("sensor.news_status")) == ([], "storage_failed")
        db.execute("DROP TRIGGER fault")
    await home.poll()
    assert (home.titles, home.state("sensor.news_status")) == (["Fresh"], "ok")
