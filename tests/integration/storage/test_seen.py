"""Gone items are found by each of their digests."""

import random

import pytest

from custom_components.feedwatch.core.identity.fingerprint import Fingerprint
from custom_components.feedwatch.core.identity.seen import Seen, SeenChange
from custom_components.feedwatch.storage import seen
from custom_components.feedwatch.storage.file import DatabaseFile
from custom_components.feedwatch.storage.sql import number_of


@pytest.fixture
def db(tmp_path):
    file = DatabaseFile(tmp_path / "test.db", lambda db: number_of(db, "feed"))
    yield file.read(lambda db: db)
    file.close()


def gone(db, clues):
    return seen.fitting(seen.gone(db, "feed"), clues)


def made_up(count):
    chance = random.Random(count)
    digests = ([chance.getrandbits(64) for _ in range(5)] for _ in range(count))
    return [Seen(key, Fingerprint(*traits, date=0)) for key, *traits in digests]


def test_by_each_digest(db):
    seen.change(db, 1, SeenChange(left=(items := made_up(300))))
    for one in items:
        for clue in (one.key, *one.fingerprint[:4]):
            assert gone(db, {clue}) == [one]
    many = {*range(1, 9000), items[0].key, items[-1].key}
    assert gone(db, many) == [items[-1], items[0]]


def test_a_turn_that_is_used_again(db):
    seen.change(db, 1, SeenChange(left=(first := made_up(130))))
    seen.change(db, 1, SeenChange(returned=[one.key for one in first[120:]]))
    seen.change(db, 1, SeenChange(left=(second := made_up(20))))
    keys = {one.key for one in first + second}
    assert gone(db, keys) == (first[:120] + second)[::-1]


def test_the_latest_stay_and_the_tables_are_bounded(db):
    for one in (items := made_up(1000)):
        seen.change(db, 1, SeenChange(left=[one], room=200))
    kept = gone(db, {one.key for one in items})
    assert kept[:200] == items[:-201:-1]
    assert len(kept) == 200
