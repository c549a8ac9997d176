"""A feed gives the same items however it was saved."""

import pytest

from custom_components.feedwatch.source.encoding import is_known
from custom_components.feedwatch.source.html.discovery import read_page

from .samples import FULL_ATOM, FULL_JSON, FULL_RSS, URL, items, json_feed, only, rss


def saved(text, encoding, declared=None):
    return text.replace("UTF-8", declared or encoding).encode(encoding)


WAYS = {
    "mark": lambda text: saved(text, "utf-8-sig", "UTF-8"),
    "UTF-16": lambda text: saved(text, "utf-16"),
    "UTF-16 big-endian": lambda text: saved(f"\ufeff{text}", "utf-16-be", "UTF-16"),
    "UTF-16 unmarked": lambda text: saved(text, "utf-16-le", "UTF-16"),
    "UTF-16 that says UTF-8": lambda text: saved(text, "utf-16", "UTF-8"),
    "UTF-8 that says UTF-16": lambda text: saved(text, "utf-8", "UTF-16"),
    "UTF-32": lambda text: saved(text, "utf-32"),
    "Latin-1": lambda text: saved(text, "iso-8859-1"),
    "Latin-1 that says UTF-8": lambda text: saved(text, "iso-8859-1", "UTF-8"),
    "unknown label": lambda text: saved(text, "utf-8", "x-unknown"),
    "label of no character set": lambda text: saved(text, "utf-8", "punycode"),
    "CR LF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: f"\n \r\n{text}".encode(),
    "mark and blank lines": lambda text: saved(f"\n\n{text}", "utf-16"),
}


@pytest.mark.parametrize("content_type", ["", "text/xml", "text/plain; charset=UTF-8"])
@pytest.mark.parametrize("text", [FULL_RSS, FULL_ATOM, FULL_JSON], ids=["rss", "atom", "json"])
@pytest.mark.parametrize("save", WAYS.values(), ids=WAYS)
def test_same_items(save, text, content_type):
    assert items(save(text), content_type=content_type) == items(text)


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("windows-1251", "Новости"),
        ("koi8-r", "Новости"),
        ("iso-8859-2", "Příběh"),
        ("gb2312", "新闻"),
        ("shift_jis", "ニュース表"),
        ("euc-kr", "뉴스"),
    ],
)
def test_legacy_encoding(encoding, title):
    feed = rss(f"<title>{title}</title>")
    declared = f"\n\n<?xml version='1.0' encoding='{encoding}'?>{feed}"
    assert only(declared.encode(encoding)).title == title
    for text in (feed, json_feed({"title": title})):
        served = f'text/plain; charset="{encoding}"'
        assert only(text.encode(encoding), content_type=served).title == title


def test_utf_8_that_a_server_calls_latin_1():
    served = "text/xml; charset=ISO-8859-1"
    assert only(rss("<title>Café – “é”</title>"), content_type=served).title == "Café – “é”"


def test_windows_quotes_in_latin_1():
    text = f'<?xml version="1.0" encoding="ISO-8859-1"?>{rss("<title>“é” – €</title>")}'
    assert only(text.encode("windows-1252")).title == "“é” – €"


def test_stray_byte_harms_no_other_item():
    body = rss("<title>cut ?</title>", "<title>Новости – é</title>").encode().replace(b"?", b"\xd0")
    assert items(body)[1].title == "Новости – é"


@pytest.mark.parametrize(
    ("label", "codec", "title"),
    [
        ("Shift_JIS", "cp932", "天気①"),
        ("x-sjis", "cp932", "髙橋"),
        ("EUC-JP", "euc_jis_2004", "天気①"),
        ("EUC-KR", "cp949", "똠방각하"),
        ("GBK", "gb18030", "新闻😀"),
        ("Big5", "big5hkscs", "裏面①"),
        ("windows-949", "cp949", "똠방각하"),
        ("GB_2312-80", "gbk", "朱镕基"),
        ("Shift_JIS", "utf-8", "今日の天気"),
        ("windows-1252", "utf-8", "It’s – café"),
    ],
)
@pytest.mark.parametrize("served", ["", "text/xml; charset=utf-8", "text/xml; charset={}"])
def test_label_means_what_it_does_to_browsers(label, codec, title, served):
    text = f'<?xml version="1.0" encoding="{label}"?>{rss(f"<title>{title}</title>")}'
    assert only(text.encode(codec), content_type=served.format(label)).title == title


def test_big5_has_the_characters_of_windows_and_of_hong_kong():
    euro = rss("<title>價格 €5</title>").encode("cp950")
    assert only(euro, content_type="text/xml; charset=Big5").title == "價格 €5"
    assert only(rss("<title>裏面①</title>").encode("big5hkscs"), encoding="Big5").title == "裏面①"


@pytest.mark.parametrize("codec", ["utf-8", "cp1252"])
def test_json_that_a_server_calls_latin_1(codec):
    body = json_feed({"title": "“Café” – €"}).encode(codec)
    assert only(body, content_type="application/json; charset=ISO-8859-1").title == "“Café” – €"


@pytest.mark.parametrize(
    "meta", ["charset=koi8-r", 'http-equiv="Content-Type" content="text/html; charset=KOI8-R"']
)
def test_page_names_its_encoding(meta):
    page = f'<META {meta}><link rel="alternate" type="application/rss+xml" title="Новости" href=a>'
    assert read_page(page.encode("koi8-r"), "text/html", URL).advertised[0].title == "Новости"


@pytest.mark.parametrize("text", [rss("<title>Погода ~</title>"), json_feed({"title": "Погода ~"})])
def test_chosen_encoding_outranks_every_label(text):
    served = "text/xml; charset=koi8-r"
    assert only(text.encode("cp1251"), content_type=served, encoding="cp1251").title == "Погода ~"
    assert only(text.encode().replace(b"~", b"\xd0"), encoding="UTF-8").title == "Погода \ufffd"
    assert only(text.encode("utf-16"), encoding="cp1251").title == "Погода ~"


def test_page_quoted_in_a_feed_names_no_encoding():
    quoted = '<description><![CDATA[<meta charset="koi8-r">]]></description>'
    assert only(rss(f"<title>Café</title>{quoted}")).title == "Café"
    feed = json_feed({"title": "Café", "content_html": "<meta charset=koi8-r>"})
    assert only(feed.encode("cp1252")).title == "Café"


def test_labels_that_can_be_chosen():
    assert all(map(is_known, ["UTF-8", "latin1", " Windows-1251 ", "Shift_JIS", "iso-2022-jp"]))
    assert not any(map(is_known, ["", "auto", "utf-16", "utf-7", "idna", "hex", "rot13", "a\0"]))
