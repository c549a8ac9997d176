"""Damage and backups, with a database that holds users' marks, articles, topics and passwords."""

import pytest

from custom_components.feedwatch import backup
from custom_components.feedwatch.storage.database import StorageError, get_database

from ..actions.test_actions import items
from ..pages.test_articles import Paper
from ..reader_api.conftest import install  # noqa: F401
from .test_damage import flip_a_bit, query, root_of, zero

TITLES = [f"{subject} {number}" for number in range(3) for subject in ("Tram", "Ferry")]
NOTHING_LOST = dict.fromkeys(("items", "saved", "marks", "passwords", "other"), "0")


class Household:
    """Kim has read all but the first item, and Sam only that. Each has saved one."""

    def __init__(self, home, paper, kim, sam):
        self.home, self.paper, self.kim, self.sam = home, paper, kim, sam

    async def furnish(self):
        home = self.home
        self.pages = [self.paper.publish(title) for title in TITLES]
        await home.add(self.paper, existing_items="all")
        self.topic = await home.call("add_topic", name="Trams", include="tram")
        self.keys = keys = {item["title"]: item["key"] for item in home.events["new_item"]}
        await home.call("mark_read", self.kim)
        await home.call("mark_read", self.kim, keys=keys["Tram 0"], read=False)
        await home.call("mark_read", self.sam, keys=keys["Tram 0"])
        await home.call("mark_saved", self.kim, keys=keys["Tram 1"])
        await home.call("mark_saved", self.sam, keys=keys["Ferry 1"])
        await home.call("get_article", key=keys["Tram 1"])
        await home.clock.wait(10)
        home.events["new_item"].clear()

    async def seen(self):
        async def titles(**asked):
            return sorted(await items(self.home, **asked))

        return {
            "all": await titles(),
            "unread": [await titles(user=user, unread_only=True) for user in (self.kim, self.sam)],
            "saved": [await titles(user=user, saved_only=True) for user in (self.kim, self.sam)],
            "topic": await titles(**self.topic),
            "article": await titles(search="marina"),
            "passwords": self.home.rows("app_passwords"),
        }

    async def assert_it_goes_on(self):
        self.paper.publish("Tram, fresh")
        await self.home.poll()
        assert self.home.titles == ["Tram, fresh"]
        assert "Tram, fresh" in await items(
            self.home, user=self.kim, unread_only=True, **self.topic
        )


async def open_damaged(home):
    """Start, and read every page, as some poll or query would sooner or later."""
    await home.start()
    if "storage_salvaged" not in home.repairs:
        with pytest.raises(StorageError):
            await get_database(home.hass).async_read(read_all)
    await home.clock.wait(10)


def read_all(db):
    for (table,) in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall():
        db.execute(f"SELECT * FROM {table} NOT INDEXED").fetchall()


WHOLE = {
    "all": sorted(TITLES),
    "unread": [["Tram 0"], sorted(TITLES[1:])],
    "saved": [["Tram 1"], ["Ferry 1"]],
    "topic": TITLES[::2],
    "article": ["Tram 1"],
    "passwords": 1,
}


@pytest.fixture
async def household(home, internet, install):  # noqa: F811
    app = await install()
    household = Household(home, Paper(internet), app.user, await home.user(admin=False))
    await household.furnish()
    assert await household.seen() == WHOLE
    await home.clock.finish(app.http.close())
    return household


@pytest.mark.parametrize(
    ("table", "changes", "told"),
    [
        ("readers", {}, {}),
        ("sqlite_sequence", {}, {}),
        ("selections", {}, {}),
        ("matches", {}, {}),
        ("changed_items", {}, {}),
        ("search_data", {}, {}),
        ("marks", {"saved": [["Ferry 1", "Tram 1"]] * 2}, {"marks": "?"}),
        ("watermarks", {"unread": [sorted(TITLES)] * 2}, {"marks": "?"}),
        ("articles", {"article": []}, {"other": r"articles \(?\)"}),
        ("app_passwords", {"passwords": 0}, {"passwords": "1"}),
    ],
)
async def test_a_zeroed_table_costs_only_what_the_repair_says(household, table, changes, told):
    home = household.home
    await home.stop()
    zero(path := home.file("db"), root_of(path, table))
    await open_damaged(home)
    repair = home.repairs["storage_salvaged"].translation_placeholders
    assert {name: repair[name] for name in NOTHING_LOST} == NOTHING_LOST | told
    assert await household.seen() == WHOLE | changes
    await household.assert_it_goes_on()


async def test_an_item_after_the_lost_ones_does_not_take_their_marks(household):
    home = household.home
    await home.stop()
    query(path := home.file("db"), "DELETE FROM items WHERE id > 3")
    zero(path, root_of(path, "sqlite_sequence"))
    await open_damaged(home)
    await household.assert_it_goes_on()


async def test_a_flipped_bit_in_an_article_stops_nothing(household):
    home = household.home
    await home.stop()
    flip_a_bit(home.file("db"), "articles", "text")
    await home.start()
    assert await household.seen() == WHOLE
    assert set(await items(home, include_content=True)) == set(TITLES) - {"Tram 1"}
    assert home.repairs["storage_damaged_rows"].translation_placeholders["items"] == "1"
    await household.assert_it_goes_on()


async def test_a_restored_backup_holds_it_all(household):
    home = household.home
    await backup.async_pre_backup(home.hass)
    home.copy_disk()
    await backup.async_post_backup(home.hass)
    await home.call("mark_saved", household.kim, keys=household.keys["Tram 1"], saved=False)
    await home.cut_power(copied=True)
    assert await household.seen() == WHOLE
    await household.assert_it_goes_on()
