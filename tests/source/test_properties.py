import json
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.feedwatch.source.address import clean_address
from custom_components.feedwatch.source.dates import parse_date
from custom_components.feedwatch.source.errors import FeedError

from .fuzzing import check, check_seed
from .samples import atom, json_feed, read, rss

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

PARTS = [
    *("<guid>1</guid>", "<id>2</id>", "<title>é</title>", "<title>a & b</title>", "<item/>"),
    *("<link>a</link>", '<link href="b"/>', "<x:a>1</x:a>", "<author>Desk</author>", "<br>"),
    "<description><![CDATA[</item><img src=c>]]></description>",
]
HEADS = [
    *("", "<link>https://example.org/</link>", "<author><name>Newsroom</name></author>"),
    *('<itunes:image href="/d"/>', "<lastBuildDate>now</lastBuildDate>", "&"),
]
bodies = st.lists(st.lists(st.sampled_from(PARTS), max_size=3).map("".join), max_size=4)


@st.composite
def polls(draw):
    """Two answers that share items, while anything around the items may change."""
    shared, answers = draw(bodies), []
    build = draw(st.sampled_from([rss, atom, json_feed]))
    for _ in range(2):
        parts, head = draw(st.permutations(shared + draw(bodies))), draw(st.sampled_from(HEADS))
        if build is json_feed:
            text = json_feed(*({"id": part, "url": "a"} for part in parts), author={"name": head})
        else:
            text = build(*parts, head=head)
        text = text.replace("xmlns:x=", draw(st.sampled_from(["xmlns:x=", "xmlns:y="])))
        content_type = draw(st.sampled_from(["", "", "", "text/xml; charset=koi8-r"]))
        url = draw(st.sampled_from(["https://example.org/a/"] * 3 + ["https://example.org/b/"]))
        answers.append((text, content_type, url))
    return answers


@seeded
@given(polls())
def test_short_cut_gives_what_a_full_parse_gives(answers):
    known = {entry.digest: entry.item for entry in read(*answers[0]).entries}
    short, full = read(*answers[1], known=known), read(*answers[1])
    assert [(entry.digest, entry.item or known[entry.digest]) for entry in short.entries] == [
        (entry.digest, entry.item) for entry in full.entries
    ]


def test_only_the_new_item_is_parsed():
    old = read(rss("<guid>1</guid>", head="<lastBuildDate>1</lastBuildDate>"))
    new = rss("<guid>2</guid>", "<guid>1</guid>", head="<lastBuildDate>2</lastBuildDate>")
    first, second = read(new, known=[old.entries[0].digest]).entries
    assert (first.item.guid, second.item) == ("2", None)


@seeded
@given(st.text(st.characters(exclude_categories=["Cc", "Cs", "Cn"])).map(str.strip).filter(bool))
def test_mending_keeps_the_meaning_of_well_formed_text(text):
    item = f"<guid>{escape(text)}</guid><title>{escape(text)}</title>"
    clean, mended = (entry.item for entry in read(rss(item, f"{item}&")).entries)
    assert (clean.guid, clean) == (text, mended)


texts = st.text(st.sampled_from('a1,]} "\\u\né😀'), max_size=6)


@seeded
@given(st.lists(texts.map(str.strip).filter(bool), max_size=4))
def test_last_commas_change_no_string(guids):
    items = "".join(f'{{"id": {json.dumps(guid)},}},' for guid in guids)
    document = read(json_feed().replace("[]", f"[{items}]"))
    assert [entry.item.guid for entry in document.entries] == guids


@pytest.mark.parametrize("block", range(4))
def test_damaged_documents_end_in_items_or_a_feed_error(block):
    for seed in range(block * 250, (block + 1) * 250):
        check_seed(seed)


@seeded
@given(st.sampled_from([b"", b"{", b"<rss><item>", b"<opml></body>"]), st.binary())
def test_any_bytes_end_in_items_or_a_feed_error(start, rest):
    check(start + rest + b"</item>", "")


@seeded
@given(st.lists(st.sampled_from([*"0123:/.-+, TZ٣²", "2026", "14", "Jul", "GMT", "pm", "e9"])))
def test_any_date_is_a_time_or_none(pieces):
    seconds = parse_date("".join(pieces))
    assert seconds is None or abs(seconds) < 253402300800


@seeded
@given(st.lists(st.sampled_from([*"a1.:/@[]%?#é \\", "http://", "feed:", "::1", "xn--"])))
def test_cleaning_an_address_twice_changes_nothing(pieces):
    try:
        url = clean_address("".join(pieces)).url
    except FeedError as error:
        reason = error.reason
    else:
        reason = "invalid_url"
        assert clean_address(url).url == url
    assert reason == "invalid_url"
