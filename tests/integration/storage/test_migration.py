"""What a release has stored opens whole. Never change a sample: add one for a new format."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from homeassistant.config_entries import ConfigEntryState
from homeassistant.helpers import issue_registry as ir

from ..actions.test_actions import items
from ..inbox.test_triggers import slow

FILES = Path(__file__).parent / "version-1"
DATABASE = Path(__file__).parent / "database-1"
NEWS = "feedwatch.feed.01MAQFMPAWN9A4WSCSSQXBMFH2"


@pytest.fixture
async def home(empty_home, clock):
    """A stopped home with the files of release 1.0."""
    await empty_home.stop()
    shutil.copytree(FILES, empty_home.folder / ".storage", dirs_exist_ok=True)
    empty_home.config["automation"] = [slow(seconds=1)]
    clock.jump(600)
    return empty_home


def change(home, name, edit):
    stored = json.loads((path := home.folder / ".storage" / name).read_text())
    edit(stored["data"])
    path.write_text(json.dumps(stored))


def old_files(home):
    paths = (home.folder / ".storage" / one.name for one in FILES.glob("feedwatch.*"))
    return {one.name: one.read_bytes() for one in paths if one.exists()}


async def assert_whole(home):
    assert list(home.repairs) == ["delivery_failed"]
    feeds = (await home.call("get_feeds"))["feeds"]
    assert [(one["name"], one["backlog"], one["next_due_at"]) for one in feeds] == [
        ("News", 1, "2027-03-26T12:00:10+00:00"),
        ("Busy", 0, "2027-03-26T13:00:11+00:00"),
    ]
    assert "429" in feeds[1]["error"]
    assert await items(home) == ["D", "C", "B", "A", "Old 2", "Theirs", "Old 1"]
    assert await items(home, unread_only=True) == ["D", "C", "A"]
    newest = (await home.call("get_items"))["items"][0]
    assert (newest["fields"]["cap_area"], newest["latitude"]) == (["North", "South"], 52.5)
    assert home.state("sensor.news_total_items") == "3"
    assert home.state("sensor.feedwatch_new_items_today") == "3"

    deliveries = (await home.call("get_deliveries"))["deliveries"]
    assert [one["status"] for one in deliveries] == ["sent", "failed", "waiting"]
    await home.clock.wait(1800)
    assert (home.recorded, home.titles) == (["D", "Later"], [])
    assert list(old_files(home)) == ["feedwatch.schedule"]


async def test_version_1_opens_whole(home):
    await home.start()
    await assert_whole(home)


async def test_the_first_database_opens_whole(home):
    for name in old_files(home):
        (home.folder / ".storage" / name).unlink()
    shutil.copy(DATABASE / "feedwatch.schedule", home.folder / ".storage")
    with closing(sqlite3.connect(home.folder / ".storage" / "feedwatch.db")) as db:
        db.executescript((DATABASE / "feedwatch.sql").read_text())
    await home.start()
    assert await items(home, saved_only=True) == ["B"]
    await assert_whole(home)


async def test_a_full_disk_leaves_the_old_files_and_it_is_done_again(home, clock, full_disk):
    before = old_files(home)
    home.write_config()
    with full_disk():
        await home.start(write_config=False)
        assert home.entry.state is ConfigEntryState.SETUP_RETRY
        assert (old_files(home), list(home.repairs)) == (before, ["storage_not_writable"])
    await clock.wait(30)
    await assert_whole(home)


async def test_a_kill_before_the_commit_has_it_done_again(home):
    with closing(sqlite3.connect(home.folder / ".storage" / "feedwatch.db")) as db:
        db.execute("PRAGMA journal_mode = WAL")
    await home.start()
    await assert_whole(home)


async def test_a_kill_before_the_old_files_are_deleted_repeats_nothing(home, clock):
    await home.start()
    await clock.wait(5)
    await home.stop()
    for name in (NEWS, "feedwatch.inbox", "feedwatch.outbox"):
        shutil.copy(FILES / name, home.folder / ".storage")
    await home.start()
    await assert_whole(home)


async def test_a_pause_stays(home):
    change(home, NEWS, lambda data: data.update(paused=True))
    await home.start()
    feeds = (await home.call("get_feeds"))["feeds"]
    assert {one["name"]: one["settings"]["paused"] for one in feeds} == {
        "News": True,
        "Busy": False,
    }


async def test_a_corrupt_file_is_set_aside_and_the_others_are_moved(home):
    (home.folder / ".storage" / NEWS).write_text("{")
    await home.start()
    assert set(home.repairs) == {"delivery_failed", "storage_corrupt", "feed_rebuilt"}
    assert (await items(home), home.file("feed.*.corrupt.*").read_text()) == (["Theirs"], "{")


async def test_a_file_of_an_unknown_version_stops_the_set_up(home, caplog):
    path = home.folder / ".storage" / "feedwatch.outbox"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"version": 2}))
    before = old_files(home)
    await home.start()
    assert (home.entry.state, old_files(home)) == (ConfigEntryState.SETUP_ERROR, before)
    caplog.clear()  # Home Assistant logs a failed set-up with its traceback.


async def test_an_exclusion_that_release_1_0_could_not_read_back(home):
    target = [["exclude", [{"device_id": ["y"]}]], ["label_id", ["x"]]]
    change(home, "feedwatch.outbox", lambda data: data["deliveries"][2].update(target=target))
    await home.start()
    waiting = (await home.call("get_deliveries"))["deliveries"][2]
    assert waiting["target"] == {"label_id": ["x"], "exclude": {"device_id": ["y"]}}


async def test_a_waiting_batch_runs_as_it_was_announced(home):
    def as_batch(data):
        entry = data["inboxes"]["slow"][-1]
        item = entry["variables"].pop("item")
        about = {name: item[name] for name in ("feed_name", "feed_url", "device_id")}
        brief = {name: item[name] for name in ("key", "title", "link")}
        entry["variables"]["batch"] = about | {"count": 7, "items": [brief]}
        entry["kind"] = "new_batch"

    change(home, "feedwatch.inbox", as_batch)
    text = "{{ trigger.batch.count }}: {{ trigger.batch['items'][0].title }}"
    said = {"action": "test.record", "data": {"message": text}}
    home.config["automation"] = [slow({"trigger": "feedwatch.new_batch"}, first=said)]
    await home.start()
    assert home.recorded == ["7: D"]


async def test_a_repair_that_counted_in_its_words_goes_on_counting(home):
    await home.start()
    ir.async_create_issue(
        home.hass,
        "feedwatch",
        "inbox_overflow_id:slow",
        data={"kind": "inbox_overflow", "subject": "id:slow"},
        is_fixable=True,
        is_persistent=True,
        severity=ir.IssueSeverity.ERROR,
        translation_key="inbox_overflow",
        translation_placeholders={"name": "Slow", "title": "Slow", "count": "7"},
    )
    await home.restart()
    repair = home.repairs["inbox_overflow"]
    assert (repair.data["count"], repair.translation_placeholders["title"]) == (7, "Slow")
