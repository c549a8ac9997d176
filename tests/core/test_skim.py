from dataclasses import replace
from random import Random

import pytest

from custom_components.feedwatch.core.decide import Record, decide
from custom_components.feedwatch.core.settings import Existing, Settings
from custom_components.feedwatch.core.skim import WHOLE, skim

from .builders import HOUR, NOW, document, stories, story


def test_only_the_newest_stay_whole():
    entries = skim(Settings(url=""), document(stories(1, 1000)[::-1]).entries)
    assert [entry.item for entry in entries if entry.item] == stories(1001 - WHOLE, 1000)[::-1]


@pytest.mark.parametrize("existing", [Existing.NONE, Existing.NEWEST])
@pytest.mark.parametrize("chosen", [{}, {"exclude": ("advert",)}, {"max_age_hours": 1}])
@pytest.mark.parametrize("seed", range(5))
def test_decides_the_same_as_a_whole_document(seed, chosen, existing):
    pick = Random(seed).choice
    dates = [None, *range(NOW - 20 * HOUR, NOW - HOUR, HOUR)]
    items = [
        story(pick(range(2000)), published=pick(dates), author=pick(["", "advert"]))
        for _ in range(500)
    ]
    settings = Settings(url="https://example.org/feed", **chosen)
    whole = document(items)
    skimmed = replace(whole, entries=skim(settings, whole.entries))
    assert skimmed != whole
    assert decide(Record(), skimmed, settings, NOW, existing) == decide(
        Record(), whole, settings, NOW, existing
    )
