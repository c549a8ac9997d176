"""Captured real feeds, where a folder of them lies beside the repository."""

import csv
import re
from pathlib import Path

import pytest

from custom_components.feedwatch.source.errors import FeedError

from .samples import read

FOLDER = Path(__file__).parents[3] / "shared" / "feeds"
if not (FOLDER / "index.tsv").exists():
    pytest.skip("no captured feeds", allow_module_level=True)

ROWS = csv.DictReader((FOLDER / "index.tsv").read_text("utf-8").splitlines(), delimiter="\t")
COUNTS = {row["file"]: int(row["item_count"]) for row in ROWS}
CUT_OFF_JSON = "json_allthis_truncated.json"
del COUNTS[CUT_OFF_JSON]
# The whole items of those that are cut off. The index counts half an item.
CUT_OFF = {"osm_pl.xml": 7, "news_reuters_truncated.xml": 0}
MISDECODED = re.compile("Ã[\x80-\xbf]|â€|Ð[\x80-\xbf]|\ufffd")
MARKUP = re.compile(r"&(?:#\d+|amp|lt|gt|quot|nbsp);|</(?:a|p|b|div)>|<!\[CDATA")
# Their authors write about markup, or quote it.
QUOTING = {"osm_diary.atom"}


def test_json_that_is_cut_off():
    with pytest.raises(FeedError, match="cut_off"):
        read((FOLDER / CUT_OFF_JSON).read_bytes())


def test_portuguese_dates():
    (path,) = FOLDER.glob("*uol*")
    dates = [entry.item.published for entry in read(path.read_bytes()).entries]
    assert len(dates) == 15
    assert all(dates)


def test_the_dishes_of_a_menu_stay_apart():
    menu = read((FOLDER / "menu_skolmaten_se.xml").read_bytes())
    days = [entry.item for entry in menu.entries if "\n" in entry.item.content]
    assert days
    assert all(" · " in day.summary for day in days)


@pytest.mark.parametrize("name", sorted(COUNTS))
def test_feed(name):
    body = (FOLDER / name).read_bytes()
    document = read(body)
    assert len(document.entries) == CUT_OFF.get(name, COUNTS[name])
    assert document.complete == (name not in CUT_OFF)
    for item in (entry.item for entry in document.entries):
        assert item.title or item.image
        text = " ".join((item.title, item.summary, item.author, *item.categories))
        assert name in QUOTING or not MARKUP.search(text)
        assert all(odd.encode() in body for odd in MISDECODED.findall(f"{text} {item.content}"))

    known = {entry.digest for entry in document.entries[1:]}
    assert [(entry.digest, entry.item) for entry in read(body, known=known).entries] == [
        (entry.digest, None if entry.digest in known else entry.item) for entry in document.entries
    ]
