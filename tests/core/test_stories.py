import pytest

from custom_components.feedwatch.core.identity.stories import story_of

LINK = "https://example.org/story?id=1"


@pytest.mark.parametrize(
    ("other", "is_same"),
    [
        ("http://www.Example.org/story/?id=1", True),
        ("https://example.org/story?utm_source=a&id=1&fbclid=b#xtor=RSS", True),
        ("https://example.org/story?id=2", False),
        ("https://example.org/Story?id=1", False),
        ("https://example.org/story?id=1#update", False),
        ("https://example.com/story?id=1", False),
    ],
)
def test_links_of_one_story(other, is_same):
    assert (story_of(other) == story_of(LINK)) is is_same


@pytest.mark.parametrize("link", [None, "https://example.org", "https://example.org/?utm_id=1"])
def test_no_story(link):
    assert story_of(link) is None
