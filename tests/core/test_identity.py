"""What real feeds do to their items, and what is new in spite of it."""

import pytest

from custom_components.feedwatch.core.identity.fingerprint import fingerprint_of
from custom_components.feedwatch.core.identity.seen import MAX_GONE
from custom_components.feedwatch.core.items.models import Enclosure
from custom_components.feedwatch.core.settings import Existing, IdentifyBy

from .builders import DAY, NOW, Reader, item, stories, story, titles

HOME = "https://example.org/"


def numbered(make, *numbers):
    return [make(n) for n in numbers]


def shifting(make):
    """Three documents, each with one more story at the top and one fewer at the bottom."""
    return [numbered(make, n + 2, n + 1, n) for n in (1, 2, 3)]


def changing(make):
    """The same, where each document also spells all its stories in its own way."""
    return [[make(m, n) for m in (n + 2, n + 1, n)] for n in (1, 2, 3)]


SHIFTING = {
    "sound": shifting(story),
    "one GUID for all": shifting(lambda n: story(n, guid="same")),
    "one GUID and link for all": shifting(lambda n: story(n, guid="same", link=HOME)),
    "no GUIDs, one link": shifting(lambda n: story(n, guid="", link=HOME)),
    "titles alone": shifting(lambda n: item(f"Story {n}")),
    "one date for all": shifting(lambda n: story(n, published=NOW)),
    "GUIDs flip between http and https": changing(
        lambda m, n: story(m, guid=f"http{'s' * (n % 2)}://example.org/?p={m}")
    ),
    "every GUID changes": changing(lambda m, n: story(m, guid=f"{n}-{m}")),
    "every GUID changes, undated": changing(lambda m, n: story(m, guid=f"{n}-{m}", published=None)),
    "every GUID and text changes": changing(lambda m, n: story(m, guid=f"{n}-{m}", text=f"{n}{m}")),
    "every GUID and link changes": changing(
        lambda m, n: story(m, guid=f"{n}-{m}", link=f"https://{n}.example.org/{m}")
    ),
    "GUIDs are positions": changing(lambda m, n: story(m, guid=str(m - n))),
    "no GUIDs, changing utm": changing(
        lambda m, n: story(m, guid="", link=f"{HOME}{m}?a=1&utm_source={n}&utm_term={n}")
    ),
    "no GUIDs, changing tokens in links": changing(
        lambda m, n: story(m, guid="", link=f"{HOME}{m}?token={n}")
    ),
    "every date is the time of the request": changing(lambda m, n: story(m, published=NOW + n)),
    "no GUIDs, and dates are the time of the request": changing(
        lambda m, n: story(m, guid="", published=NOW + n)
    ),
    "no GUIDs, counters in the text": changing(lambda m, n: story(m, guid="", text=f"{m}: {n}")),
}


@pytest.mark.parametrize("short_cut", [True, False])
@pytest.mark.parametrize("case", SHIFTING)
def test_only_the_new_story_is_announced(case, short_cut):
    first, second, third = SHIFTING[case]
    reader = Reader(first, short_cut=short_cut)
    assert reader.poll(second) == ["Story 4"]
    assert reader.poll(third) == ["Story 5"]
    assert reader.poll(third) == []


@pytest.mark.parametrize("length", [1, 3])
def test_a_daily_repeat_is_new_each_day(length):
    def days(last):
        return [
            item("Menu", "Soup", guid=f"day-{n}", link=HOME, published=NOW + n * DAY)
            for n in range(last, last - length, -1)
        ]

    reader = Reader(days(3))
    assert [reader.poll(days(last)) for last in (4, 4, 5)] == [["Menu"], [], ["Menu"]]


@pytest.mark.parametrize("changes", [{}, {"guid": ""}, {"guid": "same"}])
def test_two_alternating_versions_announce_each_item_once(changes):
    one, other = stories(1, 3, **changes), stories(3, 5, **changes)
    reader = Reader(one)
    assert [reader.poll(items) for items in (other, one, other, one)] == [
        ["Story 4", "Story 5"],
        [],
        [],
        [],
    ]


@pytest.mark.parametrize("guid", [{}, {"guid": ""}])
@pytest.mark.parametrize(
    "edit", [{"title": "Corrected"}, {"text": "More"}, {"text": "More", "updated": NOW}]
)
@pytest.mark.parametrize("others", [0, 2])
def test_an_edit_is_an_update(edit, guid, others):
    rest = stories(1, others, **guid)
    reader = Reader([story(9, **guid), *rest])
    key = reader.listed[0].item.key
    assert reader.poll([story(9, **guid, **edit), *rest]) == []
    assert [one.key for one in reader.updated] == [key]
    assert reader.poll([story(9, **guid, **edit), *rest]) == []
    assert reader.decision.updated == ()


def test_an_alert_that_is_rewritten_whole_is_an_update():
    reader = Reader([story(1)])
    assert reader.poll([story(1, title="Worse", text="Leave now", published=NOW)]) == []
    assert titles(reader.updated) == ["Worse"]


def test_a_reused_guid_hides_no_other_item():
    reader = Reader([story(1, guid="same")])
    assert reader.poll([story(2, guid="same")]) == ["Story 2"]
    assert len({kept.item.key for kept in reader.listed}) == 2


def test_dates_and_positions_decide_nothing():
    future = story(1, published=NOW + 400 * DAY)
    reader = Reader([future, story(2)])
    late = [story(3, published=5), story(4, published=None), story(5)]
    assert sorted(reader.poll([future, story(2), *late])) == ["Story 3", "Story 4", "Story 5"]


def test_episodes_with_no_link_are_known_by_their_file():
    def episode(n, title):
        return item(title, enclosures=(Enclosure(f"{HOME}{n}.mp3"),))

    reader = Reader([episode(1, "Episode")])
    assert reader.poll([episode(2, "Episode"), episode(1, "Episode")]) == ["Episode"]


def test_true_duplicates_are_one_item():
    assert Reader().poll([story(1), story(1), story(1, author="The desk")]) == ["Story 1"]


@pytest.mark.parametrize(
    ("identify_by", "change", "is_new"),
    [
        ("content", {"text": "Evening bulletin"}, True),
        ("content", {"guid": "other", "link": HOME, "published": NOW}, False),
        ("title", {"title": "Other"}, True),
        ("title", {"guid": "other", "link": HOME, "text": "Other", "published": NOW}, False),
        ("link", {"link": HOME}, True),
        ("link", {"guid": "other", "title": "Other", "text": "Other", "published": NOW}, False),
        ("guid", {"guid": "other"}, True),
        ("guid", {"link": HOME, "title": "Other", "text": "Other", "published": NOW}, False),
    ],
)
def test_the_users_choice_is_final(identify_by, change, is_new):
    reader = Reader([story(1)], identify_by=IdentifyBy(identify_by))
    assert len(reader.poll([story(1, **change)])) == is_new


def test_items_without_the_chosen_trait_are_still_told_apart():
    reader = Reader(stories(1, 2, guid=""), identify_by=IdentifyBy.GUID)
    assert reader.poll(stories(1, 4, guid="")) == ["Story 3", "Story 4"]


def test_new_items_that_share_the_chosen_trait_are_one():
    reader = Reader(identify_by=IdentifyBy.TITLE)
    assert reader.poll(stories(1, 3, title="Same")) == ["Same"]


@pytest.mark.parametrize("before", IdentifyBy)
@pytest.mark.parametrize("after", IdentifyBy)
def test_changing_identify_by_repeats_nothing(before, after):
    reader = Reader(stories(1, 3), identify_by=before, short_cut=False)
    reader.poll(stories(2, 3))
    reader.configure(identify_by=after)
    assert reader.poll(stories(1, 4)) == ["Story 4"]


@pytest.mark.parametrize("changes", [{}, {"guid": ""}, {"guid": "same", "link": HOME}])
def test_a_repeat_after_a_lost_save_has_the_same_keys(changes):
    reader = Reader(stories(1, 2, **changes))
    reader.poll(stories(1, 3, **changes))
    first = reader.decision.announced[0]
    reader = Reader(stories(1, 2, **changes))
    reader.poll(stories(2, 4, **changes))
    assert reader.decision.announced[0] == first


def test_keys_and_marks_are_the_same_in_every_release():
    reader = Reader(None)
    reader.poll([story(1)], Existing.ALL)
    assert reader.decision.announced[0].key == "363f892cbfbe09da"
    assert fingerprint_of(story(1))[:4] == (
        6534366926336042706,
        4049140056036098130,
        7625619358715736285,
        16980446505763307888,
    )


def test_keys_in_the_feed_are_never_forgotten_and_the_rest_are_bounded():
    pinned = story(0)
    reader = Reader([pinned, *stories(1, MAX_GONE + 100)], max_age_hours=1)
    assert reader.remembered == MAX_GONE + 101
    reader.poll([pinned])
    assert reader.remembered == MAX_GONE + 1
    reader.configure(max_age_hours=None)
    assert reader.poll([pinned, story(101), story(100)]) == ["Story 100"]


@pytest.mark.parametrize("answer", [([], True), ([story(1)], False)], ids=["empty", "cut off"])
def test_a_doubtful_answer_makes_a_huge_feed_forget_nothing(answer):
    items = stories(1, MAX_GONE + 100)
    reader = Reader(items)
    reader.poll(answer[0], complete=answer[1])
    assert reader.poll(items) == []


def test_pruning_spares_a_waiting_item():
    waiting = story(0, published=None)
    reader = Reader(max_items=1, exclude=("advert",))
    reader.poll([story(2), story(1), waiting, *stories(10, MAX_GONE + 20, author="advert")][::-1])
    reader.poll([*stories(10_000, 10_000 + MAX_GONE, author="advert"), story(3)])
    reader.poll([story(4)])
    announced = [title for _ in range(4) for title in reader.poll([story(4), waiting])]
    assert announced == ["Story 1", "Story 0"]


def test_reading_anew_knows_an_item_by_its_link_alone():
    def read(spelling):
        return [item(f"{spelling} {n}", f"{spelling} {n}", link=f"{HOME}{n}") for n in (2, 1)]

    reader = Reader(read("StÃ¶ÃŸe"))
    reader.configure(encoding="utf-8")
    assert (reader.poll(read("Stöße")), reader.updated) == ([], [])
    assert len(reader.poll(read("Other"))) == 2
