import pytest

from custom_components.feedwatch.core.items.filters import is_too_old

from .builders import HOUR, NOW, item, passes


@pytest.mark.parametrize(
    ("term", "title", "matches"),
    [
        ("rain", "Rain tomorrow", True),
        ("rain", "Train strike", False),
        ("rain", "Rainbow", False),
        ("rain", "Snow, (rain).", True),
        ("rain*", "Rainbow", True),
        ("*rain", "Train strike", True),
        ("r*n*w", "Rainbow", True),
        ("r*w", "Rain tomorrow", False),
        ("*", "Anything", True),
        ("heavy  rain", "Heavy\xa0rain", True),
        ("heavy rain", "Rain, heavy", False),
        ("STRASSE", "Die Straße", True),
        ("café", "Cafe\u0301 opens", True),
        ("caf", "Café opens", False),
        ("don't", "Don\u2019t go", True),
        ("c++", "New in C++26", True),
        ("c++", "New in C", False),
        ("a.c", "abc", False),
        ("(x", "f(x)", True),
        ("地震", "東京で地震が発生", True),
        ("AI", "新しいAIモデル", True),
        ("ฝน", "วันนี้ฝนตก", True),
        ("istanbul", "İSTANBUL’da deprem", True),
        ("ırmak", "IRMAK taştı", True),
        ("σεισμός", "ΣΕΙΣΜΟΣ στην Κρήτη", True),
        ("ΠΡΟΪΟΝ", "Νέο προϊόν", True),
        ("schon", "Schön", False),
        ("дом", "Домашний", False),
        ("भारत", "भारतीय टीम", False),
        ("भारत", "भारत में", True),
    ],
)
def test_words(term, title, matches):
    assert passes(item(title), (term,), ()) is matches
    assert passes(item(title), (), (term,)) is not matches


@pytest.mark.parametrize(
    "one",
    [
        item(text="storm"),
        item(author="Storm desk"),
        item(categories=("News", "Storm")),
        item(fields=(("cap_event", "Storm"),)),
        item(fields=(("cap_event", ("Flood", "Storm")),)),
    ],
)
def test_looks_in_every_text(one):
    assert passes(one, ("storm",), ())


def test_does_not_look_in_the_link_or_across_parts():
    one = item("Heavy", "rain", link="https://example.org/storm")
    assert not passes(one, ("storm", "heavy rain"), ())


def test_exclude_wins():
    assert not passes(item("Rain advert"), ("rain",), ("advert",))
    assert passes(item("Rain"), ("snow", "rain"), ("advert",))


def test_blank_terms_are_no_filter():
    assert passes(item("Rain"), (" ",), ("",))


@pytest.mark.parametrize(
    ("dates", "limit", "old"),
    [
        ({"published": NOW - 2 * HOUR}, 2, False),
        ({"published": NOW - 2 * HOUR - 1}, 2, True),
        ({"updated": NOW - 3 * HOUR}, 2, True),
        ({"published": NOW - 3 * HOUR, "updated": NOW}, 2, True),
        ({"published": 0}, None, False),
        ({}, 2, False),
    ],
)
def test_age(dates, limit, old):
    assert is_too_old(item(**dates), NOW, limit) is old
