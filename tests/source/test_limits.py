import pytest

from custom_components.feedwatch.source.errors import FeedError

from .samples import atom, json_feed, only, read, rss

FORMATS = {
    "rss": lambda count: rss(*["<guid>1</guid>"] * count),
    "json": lambda count: json_feed(*[{"id": "1"}] * count),
}


def nested_xml(depth):
    return "<id>1</id>" + "<x:a>" * depth + "</x:a>" * depth


NESTED = {
    "rss": lambda depth: rss(nested_xml(depth - 3)),
    "ill-formed": lambda depth: rss("&" + nested_xml(depth - 3)),
    "atom": lambda depth: atom(nested_xml(depth - 2)),
    "head": lambda depth: atom("<id>1</id>", head=nested_xml(depth - 1)),
    "json": lambda depth: json_feed({"id": "1", "_a": "?"}).replace(
        '"?"', "[" * (depth - 3) + "]" * (depth - 3)
    ),
}


def refusal(document):
    with pytest.raises(FeedError) as caught:
        read(document)
    return caught.value.reason, caught.value.details


@pytest.mark.parametrize("build", FORMATS.values(), ids=FORMATS)
def test_items(build):
    known = [read(build(1)).entries[0].digest]
    assert len(read(build(50_000), known=known).entries) == 50_000
    assert refusal(build(50_001)) == ("too_many_items", {"limit": "50000"})


@pytest.mark.parametrize("build", NESTED.values(), ids=NESTED)
def test_depth(build):
    assert only(build(256)).guid == "1"
    for depth in (257, 20_000):
        assert refusal(build(depth)) == ("too_deep", {"limit": "256"})


def test_depth_beyond_the_stack():
    assert refusal(NESTED["json"](400_000)) == ("too_deep", {"limit": "256"})


def test_floods_are_refused():
    assert refusal(rss("<" * 4_000_001)) == ("broken_feed", {})
    assert refusal('{"items":[' + "0," * 2_000_001 + "0]}") == ("broken_feed", {})
