import pytest

from custom_components.feedwatch.core.items.models import Item
from custom_components.feedwatch.core.items.words import (
    fold_for_search,
    holds_phrases,
    split_search,
    vocabulary,
)


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("Café", "cafe", True),
        ("Cafe\u0301", "CAFÉ", True),
        ("Łódź", "lodz", True),
        ("Tromsø", "tromso", True),
        ("Straße", "STRASSE", True),
        ("Việt Nam", "viet  nam", True),
        ("İzmir", "izmir", True),
        ("ёлка", "елка", True),
        ("ガス", "カス", False),
        ("काम", "कम", False),
    ],
)
def test_a_search_ignores_accents_but_no_other_marks(first, second, same):
    assert (fold_for_search(first) == fold_for_search(second)) is same


@pytest.mark.parametrize(
    ("typed", "words", "phrases"),
    [
        ("Café  open café", ("cafe", "open"), ()),
        ('tram "Line 7" late', ("tram", "line", "7", "late"), ("line 7",)),
        (
            "„heavy rain“ « vent fort »",
            ("heavy", "rain", "vent", "fort"),
            ("heavy rain", "vent fort"),
        ),
        ('"rain"', ("rain",), ()),
        ('55" smart TV', ("55", "smart", "tv"), ()),
        ('""', (), ()),
    ],
)
def test_a_typed_search(typed, words, phrases):
    assert split_search(typed) == (words, phrases)


def test_a_phrase_keeps_its_order_and_stays_in_one_part():
    item = Item(title="The café is", content="Open all day, the whole week")
    assert vocabulary(item) == "the cafe is open all day, whole week"
    assert holds_phrases(item, ["cafe is", "the whole"])
    assert not holds_phrases(item, ["cafe is", "is open"])
    assert not holds_phrases(item, ["all open"])
