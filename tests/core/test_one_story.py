"""Feeds that change an item's GUID, and the look-alikes that are really new."""

from dataclasses import replace

import pytest

from custom_components.feedwatch.core.identity.counters import differs_in_a_counter_alone
from custom_components.feedwatch.core.items.models import Enclosure
from custom_components.feedwatch.core.settings import Existing, IdentifyBy

from .builders import DAY, HOUR, NOW, Reader, item, stories, story, titles

HOME = "https://example.org/"
LATER = {"published": NOW}


def placed(n, place=0, **changes):
    return story(n, guid=f"{HOME}{n}#{place}", **changes)


def as_release_1_remembers(reader):
    for table in ("present", "gone"):
        reader.db.execute(f"UPDATE {table} SET plain_guid = NULL, plain_link = NULL, number = NULL")
    reader.record = replace(reader.record, reading="")


@pytest.mark.parametrize("is_migrated", [False, True])
@pytest.mark.parametrize("has_left", [False, True])
@pytest.mark.parametrize(
    "edit",
    [{}, LATER, {"title": "Other"}, {"title": "Other", **LATER}, {"text": "More", **LATER}],
)
def test_a_story_that_moves_on_its_page_is_not_new(edit, has_left, is_migrated):
    rest = [placed(2), placed(3, 1)]
    reader = Reader([placed(1), *rest])
    if has_left:
        reader.poll(rest)
    if is_migrated:
        as_release_1_remembers(reader)
    assert reader.poll([placed(4), placed(1, 12, **edit), *rest]) == ["Story 4"]
    assert reader.poll([placed(4), placed(1), *rest]) == []
    assert len(reader.listed) == 4


def test_a_moved_story_with_a_new_headline_is_an_update():
    reader = Reader([placed(1), placed(2)])
    reader.poll([placed(1, 1, title="Other"), placed(2)])
    assert titles(reader.updated) == ["Other"]


@pytest.mark.parametrize("short_cut", [True, False])
@pytest.mark.parametrize("edit", [{}, LATER, {"title": "Other"}, {"text": "Other"}])
def test_a_story_that_is_listed_twice_is_one(edit, short_cut):
    reader = Reader([placed(1)], short_cut=short_cut)
    twice = [placed(2), placed(1), placed(2, 3, **edit)]
    assert reader.poll(twice) == ["Story 2"]
    assert all(found.story for found in reader.listed)
    assert reader.poll([placed(1, 5, **edit), *twice]) == []
    assert reader.poll([placed(1), placed(2, 3, **edit)]) == []
    assert reader.poll(twice) == []
    assert len(reader.listed) == 2


def test_both_listings_of_a_story_may_be_rewritten_at_once():
    reader = Reader([placed(2), placed(1), placed(2, 3)])
    edit = {"title": "Other", "text": "Other", **LATER}
    assert reader.poll([placed(2, **edit), placed(1), placed(2, 3, **edit)]) == []
    assert titles(reader.updated) == ["Other"]


def test_a_choice_of_the_guid_keeps_its_number():
    reader = Reader([placed(1), placed(2)], identify_by=IdentifyBy.GUID)
    assert reader.poll([placed(1, 1), placed(2)]) == ["Story 1"]


def daily(guid, link=HOME, title="Bulletin"):
    return lambda n: item(title, "All is well", guid=guid(n), link=link, published=NOW + n * DAY)


RECURRING = {
    "a changelog's versions": lambda n: item(
        "Release", "Fixes", guid=f"{HOME}#v1.{n}", link=f"{HOME}#v1.{n}", published=NOW + n
    ),
    "a changelog with one link": daily(lambda n: f"{HOME}#v1.{n}"),
    "builds counted from 0": daily(lambda n: f"{HOME}#{n}"),
    "a bulletin with its date": daily(lambda n: f"{HOME}#202607{n:02}"),
    "a bulletin whose id is called sid": daily(lambda n: f"{HOME}?sid={n}"),
    "posts with their anchors": lambda n: item(
        "Re: Help", "Thanks", guid=f"{HOME}t#{n}", link=f"{HOME}t#{n}", published=NOW + n
    ),
}


@pytest.mark.parametrize("others", [[], stories(1, 2)], ids=["alone", "among others"])
@pytest.mark.parametrize("stays", [False, True])
@pytest.mark.parametrize("case", RECURRING)
def test_what_differs_only_in_its_fragment_and_date_is_new(case, stays, others):
    make = RECURRING[case]
    reader = Reader([make(0), *others])
    for last in (1, 2):
        listed = map(make, range(last, -1 if stays else last - 1, -1))
        assert len(reader.poll([*listed, *others])) == 1


def test_two_bulletins_that_are_numbered_by_the_day_are_new():
    places = [daily(lambda n, p=p: f"{HOME}{p}#{n}", f"{HOME}{p}", p) for p in ("North", "South")]
    reader = Reader([make(14) for make in places])
    assert len(reader.poll([make(15) for make in places])) == 2


def test_another_story_under_a_numbered_link_is_new():
    reader = Reader([placed(1), placed(2)])
    other = placed(1, 1, title="Other", text="Other", **LATER)
    assert reader.poll([other, placed(2)]) == ["Other"]


def test_some_items_get_another_guid_and_link():
    def rotated(n, turn):
        return story(n, guid=f"{n}-{turn}", link=f"{HOME}{n}-{turn}")

    reader = Reader([rotated(1, 0), story(2), story(3)])
    assert reader.poll([rotated(1, 1), story(2), story(3), rotated(4, 1)]) == ["Story 4"]
    assert reader.poll([story(2), story(3), rotated(4, 2)]) == []
    assert reader.poll([rotated(1, 3), story(2), story(3)]) == []
    assert reader.updated == []


@pytest.mark.parametrize("guid", [{}, {"guid": ""}])
@pytest.mark.parametrize("text", ["Another county", ""])
def test_one_title_and_date_do_not_make_two_alerts_one(text, guid):
    def alert(n, text):
        return story(n, title="Flood warning", text=text, published=NOW, **guid)

    rest = stories(1, 2, **guid)
    reader = Reader([alert(8, "One county"), *rest])
    assert reader.poll([alert(9, text), *rest]) == ["Flood warning"]


SESSIONS = {
    "phpBB": "viewtopic.php?p={n}&sid={session}#p{n}",
    "SMF": "index.php?PHPSESSID={session};topic={n}.0",
    "vBulletin": "showthread.php?s={session}&t={n}",
    "Java": "posts/{n};jsessionid={session}?page=1",
}


def post(address, n, poll, **changes):
    link = HOME + address.format(n=n, session=f"{poll:a>32}")
    traits = {"guid": link, "link": link, "title": "Re: Help", "text": f"{n}. Views: {poll}"}
    return story(n, **traits | changes)


@pytest.mark.parametrize("length", [1, 3])
@pytest.mark.parametrize("habit", [{}, {"guid": ""}, {"published": None}, {"published": NOW}])
@pytest.mark.parametrize("forum", SESSIONS)
def test_session_ids_and_view_counters_make_nothing_new(forum, habit, length):
    def answer(last, poll):
        return [post(SESSIONS[forum], n, poll, **habit) for n in range(last, last - length, -1)]

    reader = Reader(answer(3, 0))
    for poll, (last, new) in enumerate([(3, 0), (4, 1), (4, 0), (5, 1)], 1):
        assert (len(reader.poll(answer(last, poll))), reader.updated) == (new, [])


def test_a_session_id_may_come_and_go():
    def answer(address, poll):
        return [post(address, n, poll, published=NOW + poll) for n in (2, 1)]

    reader = Reader(answer("topic?t={n}", 0))
    assert reader.poll(answer("topic?t={n}&sid={session}", 1)) == []
    assert reader.poll(answer("topic?t={n}", 2)) == []


def test_a_forum_that_release_1_remembered_repeats_nothing():
    reader = Reader([post(SESSIONS["phpBB"], n, 0) for n in (2, 1)])
    as_release_1_remembers(reader)
    assert len(reader.poll([post(SESSIONS["phpBB"], n, 1) for n in (3, 2, 1)])) == 1


@pytest.mark.parametrize(
    ("old", "new", "is_counter"),
    [
        ("Hello. Views: 999", "Hello. Views: 1,002", True),
        ("Hello (12 views)", "Hello (1.2k views)", True),
        ("Hallo — Zugriffe: 7", "Hallo — Zugriffe: 8", True),
        ("Replies 2 — Views 9", "Replies 2 — Views 10", True),
        ("Replies 2 Views 9", "Replies 2 Views 10", True),
        ("Replies: 2 Views: 9", "Replies: 2 Views: 10", True),
        ("9 views 2 replies", "10 views 2 replies", True),
        ("Replies: 2 Views: 9", "Replies: 3 Views: 10", False),
        ("Hello. Views: 1", "Bye. Views: 2", False),
        ("Replies: 1, Views: 1", "Replies: 2, Views: 2", False),
        ("The storm hits 3 towns", "The storm hits 5 towns", False),
        ("Cut before its edit", "Cut before its edit", False),
    ],
)
def test_view_counters(old, new, is_counter):
    assert differs_in_a_counter_alone(item("A", old), item("A", new)) is is_counter


def episode(n, host, shift=0, **changes):
    traits = {
        "guid": f"{host}-{n}",
        "enclosures": (Enclosure(f"https://{host}.example/{n}.mp3"),),
        "published": NOW + (n - 9) * 7 * DAY + shift,
    }
    return item(f"Episode {n}", f"Notes {n}. Hosted by {host}.", **traits | changes)


@pytest.mark.parametrize("shift", [0, -5 * HOUR])
@pytest.mark.parametrize("habit", [{}, {"guid": ""}])
@pytest.mark.parametrize("kept", [[], [episode(0, "own")]], ids=["all", "but for a trailer"])
def test_a_podcast_that_changes_host_replays_nothing(kept, habit, shift):
    reader = Reader([*(episode(n, "old", **habit) for n in (3, 2, 1)), *kept])
    moved = [episode(n, "new", shift, **habit) for n in (4, 3, 2, 1)]
    assert reader.poll([*moved, *kept]) == ["Episode 4"]
    assert len(reader.listed) == 4 + len(kept)


def test_hourly_bulletins_are_no_move():
    def answer(hour):
        at = NOW + hour * HOUR
        return [story(f(hour), title=name, published=at) for name, f in places.items()]

    places = {"North": lambda hour: hour, "South": lambda hour: 100 + hour}
    reader = Reader(answer(1))
    assert len(reader.poll(answer(2))) == 2


def test_a_number_does_not_change_a_key():
    """Items that share their GUID and link get a key from all their traits."""
    reader = Reader(None)
    reader.poll(stories(1, 2, guid=f"{HOME}#1", link=HOME), Existing.ALL)
    assert [one.key for one in reader.decision.announced] == [
        "0299aeb857b5e60d",
        "f05000e2fe4d61e8",
    ]
