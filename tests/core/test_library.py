import pytest

from custom_components.feedwatch.core.items.library import RetentionRow, surplus

from .builders import DAY, NOW


def stays(*groups):
    """From the newest down: how many items, where they are, and their age in days."""
    kinds = [(where, age) for count, where, age in groups for _ in range(count)]
    return [
        RetentionRow(str(n), where == "present", NOW - age * DAY, where == "needed")
        for n, (where, age) in enumerate(kinds)
    ]


@pytest.mark.parametrize(
    ("groups", "going"),
    [
        pytest.param([(100, "left", 29)], [], id="within keep_days"),
        pytest.param([(60, "left", 31)], range(50, 60), id="never fewer than 50"),
        pytest.param([(2100, "present", 999)], range(2000, 2100), id="2,000 of the document"),
        pytest.param([(5100, "left", 1)], range(5000, 5100), id="never more than 5,000"),
        pytest.param(
            [(5000, "left", 1), (2, "present", 99)], [4998, 4999], id="the document first"
        ),
        pytest.param([(51, "left", 99), (1, "needed", 99)], [50], id="saved or waiting"),
    ],
)
def test_surplus(groups, going):
    assert surplus(stays(*groups), NOW, 30) == list(map(str, going))
