import pytest

from custom_components.feedwatch.source.errors import FeedError
from custom_components.feedwatch.source.html.discovery import read_page

from .samples import FULL_PAGE, URL, atom, json_feed, only, read, rss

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


@pytest.mark.parametrize("depth", [2000, 400_000])
def test_json_deeper_than_the_stack(depth):
    document = json_feed({"id": "1", "_a": "?"}).replace('"?"', "[" * depth + "]" * depth)
    assert refusal(document) == ("too_deep", {"limit": "256"})


def test_floods_are_refused():
    assert refusal(rss("<" * 4_000_001)) == ("broken_feed", {})
    assert refusal(json_feed().replace("[]", f"[{'0,' * 4_000_000}0]")) == ("broken_feed", {})


def test_html_is_read_only_as_deep_as_the_limit():
    def content(depth):
        markup = f"start {'<b>' * depth}{'</i>' * 10_000}end"
        return only(rss(f"<description><![CDATA[{markup}]]></description>")).content

    assert (content(250), content(300)) == ("start end", "start\n[…]")


def test_page_is_read_only_up_to_an_endless_tag():
    def found(middle):
        page = FULL_PAGE.replace("<link", f"{middle}<link")
        return len(read_page(page.encode(), "", URL).advertised)

    assert found(f"<script>{'a = 1; ' * 200_000}</script>") == 1
    assert found(f"<meta {'a=1 ' * 100_000}>") == 1
    assert found(f"<meta {'a=1 ' * 200_000}>") == 0
