"""Each user's own marks, the household's, and the position in an episode."""

import pytest

from ..household import publish_episode


@pytest.fixture
async def episode(home, internet):
    site = internet.site("Podcast")
    publish_episode(site, "Tides", seconds=3600)
    device_id = await home.add(site, existing_items="all")
    return {"device_id": device_id, "key": (await home.call("get_items"))["items"][0]["key"]}


@pytest.fixture
async def kim(episode, open_socket):
    return await open_socket()


@pytest.fixture
async def sam(episode, open_socket):
    return await open_socket()


@pytest.mark.parametrize("mark", ["read", "saved", "played"])
async def test_a_mark_is_the_users_own_and_is_undone(episode, kim, sam, mark):
    async def marked():
        views = await kim.look(), await sam.look(), await sam.look(marks="household")
        return [view["rows"][0][mark] for view in views]

    assert await marked() == [False, False, False]
    await kim.ask("mark", mark=mark, value=True, **episode)
    assert await marked() == [True, False, True]
    await kim.ask("mark", mark=mark, value=False, **episode)
    assert await marked() == [False, False, False]
    await kim.ask("mark", mark=mark, value=True, marks="household", **episode)
    assert await marked() == [True, True, True]


async def test_a_read_only_user_marks_only_for_themselves(kim, sam):
    await kim.make_read_only()
    through = (await sam.look())["newest_id"]

    await kim.ask("mark_all_read", through=through, marks="household")

    assert [(await user.look())["unread"] for user in (kim, sam)] == [0, 1]


async def test_the_table_counts_the_users_unread_and_all_that_is_saved(episode, kim, sam):
    await kim.ask("subscribe", view="feeds")
    assert (await kim.event())["rows"][0]["unread"] == 1

    for mark in ("read", "saved"):
        await sam.ask("mark", mark=mark, value=True, **episode)

    assert (await kim.event())["changed"] == {episode["device_id"]: {"saved": 1}}
    assert (await sam.look(view="feeds"))["rows"][0]["unread"] == 0


async def test_what_has_gone_cannot_be_saved(episode, kim):
    gone = episode | {"key": "gone"}
    assert await kim.ask("mark", mark="saved", value=True, **gone) == "no_such_item"
    assert await kim.ask("mark", mark="read", value=True, **gone) is None


async def test_the_position_is_kept_until_the_episode_is_nearly_over(episode, kim, sam):
    async def heard(user):
        (row,) = (await user.look())["rows"]
        return row["position"], row["played"]

    await kim.ask("set_position", position=1200, duration=None, **episode)
    assert (await heard(kim), await heard(sam)) == ((1200, False), (0, False))

    # The file is shorter than the feed says.
    await kim.ask("set_position", position=2950, duration=3000.5, **episode)
    assert (await heard(kim), await heard(sam)) == ((0, True), (0, False))
