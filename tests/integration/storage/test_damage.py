"""A damaged database: what can be read is carried over, and a repair says what was lost."""

import random
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

import pytest

from custom_components.feedwatch.storage.database import StorageError
from custom_components.feedwatch.storage.file import PAGE_SIZE, connect
from custom_components.feedwatch.storage.salvage import replace_damaged

from ..actions.test_actions import items

HOUR = 3600
TITLES = [f"Story {number:02}" for number in range(40)]
SAVED = TITLES[::10]
VERSION_1 = Path(__file__).parent / "database-1"
NOTHING_LOST = {"items": "0", "saved": "0", "deliveries": "0", "waiting": "0"}


@pytest.fixture
async def stopped_home(home, internet):
    """With a library, saved items and a delivery, which is due in an hour."""
    home.site = internet.site("News")
    for title in TITLES:
        home.site.publish(title, text=random.Random(title).randbytes(900).hex(" ", 6))
    await home.add(home.site, existing_items="all")
    keys = [item["key"] for item in home.events["new_item"] if item["title"] in SAVED]
    await home.call("mark_saved", keys=keys)
    await home.call("schedule_delivery", action="test.record", data={"message": "Due"}, delay=HOUR)
    await home.stop()
    home.events["new_item"].clear()
    return home


def query(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement, values).fetchall()


def root_of(path, name):
    return query(path, "SELECT rootpage FROM sqlite_schema WHERE name = ?", name)[0][0]


def last_leaf_of(path, name):
    data, page = path.read_bytes(), root_of(path, name)
    while data[start := (page - 1) * PAGE_SIZE] in (2, 5):
        page = int.from_bytes(data[start + 8 : start + 12])
    return page


def zero(path, *pages):
    with path.open("r+b") as file:
        for page in pages:
            file.seek((page - 1) * PAGE_SIZE)
            file.write(bytes(PAGE_SIZE))


def losses(home):
    told = home.repairs["storage_salvaged"].translation_placeholders
    return {name: told[name] for name in NOTHING_LOST}


async def start_and_meet_the_damage(home):
    home.clock.jump(60)
    await home.start()
    await home.clock.wait(10)
    with suppress(StorageError):
        await items(home, search="story", limit=99)
    if "storage_salvaged" not in home.repairs:
        home.site.publish("Story 39", text="Edited")
        await home.poll()
        await home.clock.wait(10)


async def assert_it_goes_on(home):
    home.site.publish("Fresh")
    await home.poll()
    await home.restart()
    await home.clock.wait(HOUR)
    assert (home.titles, home.recorded) == (["Fresh"], ["Due"])
    assert query(home.file("db"), "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize(
    "pages",
    [
        pytest.param(lambda path: [1], id="the header and the schema's root"),
        pytest.param(lambda path: [root_of(path, "bodies")], id="a root"),
        pytest.param(lambda path: [last_leaf_of(path, "items")], id="rows that indexes hold"),
        pytest.param(lambda path: [root_of(path, "feeds")], id="the feeds"),
        pytest.param(lambda path: [last_leaf_of(path, "words")], id="words"),
        pytest.param(lambda path: [last_leaf_of(path, "present")], id="seen items"),
    ],
)
async def test_zeroed_pages_lose_no_item_and_repeat_none(stopped_home, pages):
    home, path = stopped_home, stopped_home.file("db")
    zero(path, *pages(path))
    await start_and_meet_the_damage(home)
    assert losses(home) == NOTHING_LOST
    assert sorted(await items(home, limit=99)) == TITLES
    assert sorted(await items(home, saved_only=True)) == SAVED
    assert len(await items(home, search="story", limit=99)) == len(TITLES)
    assert home.file("db.corrupt.*0").stat().st_size > 0
    await assert_it_goes_on(home)


async def test_the_repair_counts_the_items_whose_text_is_lost(stopped_home):
    home, path = stopped_home, stopped_home.file("db")
    zero(path, last_leaf_of(path, "bodies"))
    await start_and_meet_the_damage(home)
    lost = set(TITLES) - set(await items(home, limit=99))
    assert 0 < len(lost) < 5
    assert losses(home) == NOTHING_LOST | {
        "items": str(len(lost)),
        "saved": str(len(lost.intersection(SAVED))),
    }
    await assert_it_goes_on(home)


@pytest.mark.parametrize(("index", "told"), [(False, "1"), (True, "?")])
async def test_the_repair_tells_of_lost_deliveries(stopped_home, index, told):
    home, path = stopped_home, stopped_home.file("db")
    trees = ["deliveries", *["sqlite_autoindex_deliveries_1"] * index]
    zero(path, *[root_of(path, name) for name in trees])
    await start_and_meet_the_damage(home)
    assert losses(home) == NOTHING_LOST | {"deliveries": told}
    assert sorted(await items(home, saved_only=True)) == SAVED


async def test_changes_that_a_crash_left_in_the_log_are_carried_over(stopped_home):
    home, path = stopped_home, stopped_home.file("db")
    page = root_of(path, "bodies")
    await home.start()
    await home.call("schedule_delivery", action="test.record", data={"message": "Late"}, delay=99)
    home.copy_disk()
    zero(home.folder / "copy" / path.name, page)
    await home.cut_power(copied=True)
    await home.clock.wait(100)
    assert (losses(home), home.recorded) == (NOTHING_LOST, ["Late"])


async def test_a_full_disk_leaves_the_damaged_file_until_there_is_room(stopped_home, full_disk):
    home, path = stopped_home, stopped_home.file("db")
    zero(path, 1)
    before = path.read_bytes()
    with full_disk():
        await home.start(write_config=False)
        assert (path.read_bytes(), list(home.repairs)) == (before, ["storage_not_writable"])
    await home.clock.wait(30)
    assert (losses(home), list(home.repairs)) == (NOTHING_LOST, ["storage_salvaged"])


async def test_a_damaged_database_of_release_1_1_is_carried_over(empty_home):
    home, storage = empty_home, empty_home.folder / ".storage"
    await home.stop()
    shutil.copy(VERSION_1.parent / "version-1" / "core.config_entries", storage)
    shutil.copy(VERSION_1 / "feedwatch.schedule", storage)
    with closing(sqlite3.connect(path := storage / "feedwatch.db")) as db:
        db.executescript(f"PRAGMA page_size = {PAGE_SIZE}; PRAGMA auto_vacuum = INCREMENTAL")
        db.executescript((VERSION_1 / "feedwatch.sql").read_text())
    zero(path, root_of(path, "bodies"), root_of(path, "trigrams"))
    await home.start()
    assert losses(home) == NOTHING_LOST
    assert await items(home, saved_only=True) == ["B"]


def flip_a_bit(path, table, column):
    """In the middle of the newest row's value."""
    newest = f"WHERE rowid = (SELECT max(rowid) FROM {table})"
    ((value, kind),) = query(
        path, f"SELECT CAST({column} AS BLOB), typeof({column}) FROM {table} {newest}"
    )
    value = bytearray(value)
    value[len(value) // 2 if kind == "blob" else 0] ^= 0x80
    query(path, f"UPDATE {table} SET {column} = CAST(? AS {kind}) {newest}", bytes(value))


@pytest.mark.parametrize(
    ("table", "column", "told"),
    [
        ("bodies", "item", {"items": "1"}),
        ("deliveries", "delivery", {"deliveries": "1"}),
        ("feeds", "record", {"other": r"feeds \(1\)"}),
    ],
)
async def test_a_flipped_bit_stops_nothing(stopped_home, table, column, told):
    home = stopped_home
    flip_a_bit(home.file("db"), table, column)
    home.clock.jump(60)
    await home.start()
    assert len(await items(home, limit=99)) == len(TITLES) - int(told.get("items", 0))
    assert home.repairs["storage_damaged_rows"].translation_placeholders.items() >= told.items()
    home.site.publish("Fresh")
    await home.poll()
    assert home.titles == ["Fresh"]


async def test_any_damage_leaves_a_sound_database_and_no_damage_loses_no_row(stopped_home):
    path, chance, now = stopped_home.file("db"), random.Random(0), datetime.now(UTC)
    sound = path.read_bytes()

    def content():
        with closing(connect(path)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert db.execute("PRAGMA foreign_key_check").fetchall() == []
            return sorted(line for line in db.iterdump() if "search_" not in line)

    before = content()
    replace_damaged(path, now)
    assert content() == before
    for _ in range(15):
        data = bytearray(sound)
        for _ in range(3):
            at = chance.randrange(len(data) // PAGE_SIZE) * PAGE_SIZE
            data[at : at + PAGE_SIZE] = chance.choice((bytes, chance.randbytes))(PAGE_SIZE)
        for _ in range(50):
            data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
        path.write_bytes(data)
        replace_damaged(path, now)
        assert content()
    path.write_bytes(sound)
    await stopped_home.start()
