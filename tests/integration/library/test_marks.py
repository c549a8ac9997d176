"""Each user's marks, and the household's."""

from random import Random

import pytest
from homeassistant.exceptions import UnknownUser

from ..actions.test_actions import items

AUDIO = "<enclosure url='https://example.org/a.mp3' type='audio/mpeg'/>"
ALL = ["C", "B", "A"]


@pytest.fixture
async def ann(home):
    return await home.user(admin=False)


@pytest.fixture
async def bob(home):
    return await home.user(admin=False)


@pytest.fixture
async def device(home, news):
    device = await home.add(news)
    news.publish("A", "B", "C", more=AUDIO)
    await home.poll()
    return device


async def mark(home, action, user, *titles, **data):
    found = (await home.call("get_items"))["items"]
    keys = [item["key"] for item in found if item["title"] in titles]
    await home.call(f"mark_{action}", user=user, keys=keys, **data)


async def unread(home, *users):
    return [await items(home, user=user, unread_only=True) for user in users]


async def having(home, name, *users):
    lists = [(await home.call("get_items", user=user))["items"] for user in users]
    return [[item["title"] for item in found if item[name]] for found in lists]


async def delete(home, user):
    await home.clock.finish(home.hass.auth.async_remove_user(user))


async def test_what_one_reads_stays_unread_for_the_other(home, device, ann, bob):
    await mark(home, "read", ann, "A")
    await mark(home, "read", bob, "B")
    for _ in range(2):
        assert await unread(home, ann, bob, None) == [["C", "B"], ["C", "A"], ["C"]]
        assert home.state("sensor.news_unread") == home.state("sensor.feedwatch_unread") == "1"
        await home.restart()
    assert await having(home, "read", ann) == [["A", "Old 2", "Old 1"]]


async def test_the_household_has_read_it_while_anyone_has(home, device, ann, bob):
    await mark(home, "read", ann, "A")
    await mark(home, "read", bob, "A")
    await mark(home, "read", ann, "A", read=False)
    assert await unread(home, ann, None) == [ALL, ["C", "B"]]
    await mark(home, "read", bob, "A", read=False)
    assert home.state("sensor.news_unread") == "3"


async def test_an_automation_marks_for_everyone(home, device, ann, bob):
    await mark(home, "read", ann, "A")
    await mark(home, "read", None, "A", "B")
    assert await unread(home, ann, bob, None) == [["C"]] * 3
    await mark(home, "read", None, "A", "Old 1", read=False)
    assert await unread(home, ann, bob, None) == [["C", "A", "Old 1"]] * 3


async def test_an_old_item_made_unread_is_so_for_one_user(home, device, ann, bob):
    await mark(home, "read", ann, "Old 2", read=False)
    assert await unread(home, ann, bob, None) == [[*ALL, "Old 2"], ALL, ALL]


@pytest.mark.parametrize("for_everyone", [False, True])
async def test_marking_all_stores_no_row_for_an_item(home, news, device, ann, for_everyone):
    user = None if for_everyone else ann
    await home.call("mark_read", user=user)
    news.publish("D")
    await home.poll()
    assert (await unread(home, ann), home.rows("exceptions")) == ([["D"]], 0)
    await home.call("mark_read", user=user, read=False)
    assert await unread(home, ann) == [["D", *ALL, "Old 2", "Old 1"]]
    assert home.rows("exceptions") == 0


async def test_marking_all_passes_over_what_is_hidden(home, device, ann):
    await home.call("update_feed", device_id=device, exclude=["B"])
    await home.call("mark_read", user=ann)
    await home.call("update_feed", device_id=device, exclude=[])
    assert await unread(home, ann, None) == [["B"], ["B"]]


@pytest.mark.parametrize("name", ["saved", "played"])
async def test_saved_and_played_are_each_users_own(home, device, ann, bob, name):
    await mark(home, name, ann, "A")
    await mark(home, name, None, "B")
    assert await having(home, name, ann, bob, None) == [["B", "A"], ["B"], ["B", "A"]]
    await mark(home, name, bob, "A", "B", **{name: False})
    assert await having(home, name, ann, bob, None) == [["B", "A"], [], ["B", "A"]]
    assert await items(home, user=bob, saved_only=True) == []
    assert (await items(home, user=bob, unplayed_only=True))[:3] == ALL
    await mark(home, name, None, "A", **{name: False})
    assert await having(home, name, ann, bob, None) == [["B"], [], ["B"]]


async def test_without_keys_all_episodes_are_played(home, device, ann):
    await home.call("mark_played", user=ann, device_id=device)
    assert await having(home, "played", ann) == [ALL]


async def test_a_later_user_starts_with_the_households_read_marks(home, device, ann):
    await mark(home, "read", ann, "A")
    await mark(home, "saved", ann, "A")
    await mark(home, "saved", None, "C")
    late = await home.user(admin=False)
    assert await having(home, "saved", late) == [["C"]]
    await mark(home, "read", ann, "B")
    assert await unread(home, late) == [["C", "B"]]


@pytest.mark.parametrize("is_loaded", [True, False])
async def test_a_deleted_users_marks_go(home, device, ann, bob, is_loaded):
    for name in ("read", "saved", "played"):
        await mark(home, name, ann, "A", "B")
        await mark(home, name, bob, "B")
    await home.set_disabled(not is_loaded)
    await delete(home, ann)
    await home.set_disabled(False)
    assert home.state("sensor.news_unread") == "2"
    assert await having(home, "saved", None) == await having(home, "played", None) == [["B"]]
    with pytest.raises(UnknownUser):
        await home.call("mark_read", user=ann)


async def test_a_system_user_is_no_member(home, device, ann):
    system = await home.hass.auth.async_create_system_user("Cast", group_ids=["system-admin"])
    await mark(home, "read", system, "A")
    await mark(home, "read", ann, "B")
    assert await unread(home, ann, system) == [["C"], ["C"]]


async def test_a_read_only_user_keeps_their_own(home, device, ann):
    guest = await home.hass.auth.async_create_user("Guest", group_ids=["system-read-only"])
    await mark(home, "read", guest, "A")
    await mark(home, "saved", guest, "A")
    assert await unread(home, guest, ann) == [["C", "B"], ALL]
    assert await having(home, "saved", guest, ann) == [["A"], []]


async def test_an_item_stays_while_a_reader_of_its_feed_has_not_read_it(home, news, ann, bob):
    await home.add(news)
    news.publish("Both", "Ann alone", "Last")
    await home.poll()
    await mark(home, "read", ann, "Both", "Ann alone", "Last")
    await mark(home, "read", bob, "Both", "Last")
    await home.clock.wait(100)
    news.clear()
    news.publish(*(f"Item {number}" for number in range(50)))
    await home.poll()
    for days, expected in ((40, ["Ann alone"]), (145, [])):
        await home.restart(down=days * 86400)
        await home.clock.skip(31)
        await home.clock.wait(5)
        assert (await items(home))[50:] == expected
    assert home.rows("exceptions") == 0


async def test_an_item_does_not_wait_for_one_who_never_reads_its_feed(home, news, ann, bob):
    await home.add(news)
    news.publish("Read", "Unread")
    await home.poll()
    await mark(home, "read", ann, "Read")
    await home.clock.wait(100)
    news.clear()
    news.publish(*(f"Item {number}" for number in range(50)))
    await home.poll()
    await home.restart(down=40 * 86400)
    await home.clock.skip(31)
    await home.clock.wait(5)
    assert (await items(home, user=bob, unread_only=True))[50:] == ["Unread"]


async def test_an_item_stays_as_saved_until_the_last_user_lets_go(home, news, device, ann, bob):
    await mark(home, "saved", ann, "A")
    await mark(home, "saved", bob, "A")
    news.publish("Another story", guid="A")
    await home.poll()
    await mark(home, "saved", ann, "A", saved=False)
    assert await items(home, user=bob, saved_only=True) == ["A"]
    await delete(home, bob)
    assert await items(home, search="another") == ["Another story"]


async def test_any_sequence_of_marks_agrees_with_a_set_for_each_user(home, news, device, ann, bob):
    chance, titles = Random(27), ["Old 1", "Old 2", *ALL]
    read = {user.id: {"Old 1", "Old 2"} for user in await home.hass.auth.async_get_users()}
    for turn in range(80):
        if turn % 10 == 0:
            titles.append(f"Item {turn}")
            news.publish(titles[-1])
            await home.poll()
        user, value = chance.choice((ann, bob, ann, bob, None)), chance.random() < 0.6
        some = set(chance.sample(titles, chance.choice((1, 1, 3, len(titles)))))
        await mark(home, "read", user, *some, read=value)
        for user_id in [user.id] if user else read:
            read[user_id] = read[user_id] | some if value else read[user_id] - some
        expected = [read[ann.id], read[bob.id], set().union(*read.values())]
        found = await unread(home, ann, bob, None)
        assert [set(titles) - set(unread_titles) for unread_titles in found] == expected
        assert home.state("sensor.feedwatch_unread") == str(len(found[2]))


async def test_saving_triggers_once_for_each_user(home, device, ann, bob):
    message = "{{ trigger.item.title }} {{ trigger.user_id }}"
    await home.automate(
        {
            "id": "saved",
            "triggers": {"trigger": "feedwatch.item_saved"},
            "actions": {"action": "test.record", "data": {"message": message}},
        }
    )
    for user in (ann, ann, bob):
        await mark(home, "saved", user, "A")
    await mark(home, "saved", None, "B")
    assert home.recorded == [f"A {ann.id}", f"A {bob.id}", "B None"]
