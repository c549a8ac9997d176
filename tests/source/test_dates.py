from datetime import UTC, datetime

import pytest

from custom_components.feedwatch.source.dates import parse_date


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("Tue, 14 Jul 2026 10:00:00 CEST", "08:00"),
        ("Tue, 14 Jul 2026 10:00:00 BST", "09:00"),
        ("Tue, 14 Jul 2026 10:00:00 AEST", "00:00"),
        ("Tue, 14 Jul 2026 10:00:00 JST", "01:00"),
        ("Tue, 14 Jul 2026 10:00:00 EDT", "14:00"),
        ("Tue, 14 Jul 2026 10:00:00 GMT", "10:00"),
        ("Tue, 14 Jul 2026 10:00:00 UT", "10:00"),
        ("Tue, 14 Jul 2026 10:00:00 -0000", "10:00"),
        ("Tue, 14 Jul 2026 10:00:00 GMT+2", "08:00"),
        ("Tue, 14 Jul 2026 10:00:00 UTC-03:30", "13:30"),
        ("Tue, 14 Jul 2026 10:00:00 +02:00 (CEST)", "08:00"),
        ("Tue Jul 14 2026 10:00:00 GMT+0200 (Central European Summer Time)", "08:00"),
        ("Tue, 14 Jul 2026 02:00:00 PM GMT", "14:00"),
        ("Tue, 14 Jul 26 10:00 +0200", "08:00"),
        ("Mon, 14 Jul 2026 10:00:00", "10:00"),
        ("\n Tuesday, July 14th, 2026 10:00 am ", "10:00"),
        ("July 14, 2026", "00:00"),
        ("Tue, 07/14/2026 - 10:00", "10:00"),
        ("14/07/2026 10:00", "10:00"),
        ("2026/7/14 10:00:00", "10:00"),
        ("14.07.2026 10:00", "10:00"),
        ("Di, 14 Jul 2026 10:00:00 +0200", "08:00"),
        ("mar, 14 jul 2026 10:00:00 +0200", "08:00"),
        ("terça-feira, 14 Jul 2026 10:00:00 +0200", "08:00"),
        ("मंगल, 14 Jul 2026 10:00:00 +0200", "08:00"),
        ("Di. 14 Jul 2026 10:00:00 +0200", "08:00"),
        ("2026-07-14T10:00:00.123+02:00", "08:00"),
        ("2026-07-14t10:00:00z", "10:00"),
        ("2026-07-14 10:00:00 CEST", "08:00"),
        ("2026-07-14", "00:00"),
        ("2026-07-14Z", "00:00"),
        ("20260714T100000Z", "10:00"),
        ("1784023200", "10:00"),
    ],
)
def test_right(text, time):
    assert parse_date(text) == datetime.fromisoformat(f"2026-07-14T{time}Z").timestamp()


def test_dots_put_the_day_first():
    assert parse_date("03.04.2026") == datetime(2026, 4, 3, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    "text",
    [
        *("03/04/2026", "03-04-2026 10:00", "03 04 2026", "14/07/26", "260714", "2026-14-07"),
        *("0000-00-00", "0001-01-01T00:00:00Z", "Thu, 01 Jan 1970 00:00:00 +0000"),
        *("2026-02-30T10:00:00Z", "30 Feb 2026 10:00:00 GMT", "14 Jul 2026 10:00:00 +9900"),
        *("14 Jul 2026 10:00:00 XYZ", "14 Jul 2026 10:00:00 IST", "14 Jul 2026 10:00 EST+5"),
        *("14 Okt 2026 10:00:00 GMT", "Seg, 24 Set 2018 19:42:40 -0300"),
        *("2026", "July 2026", "14 July", "10:00", "Tuesday", "yesterday", "", None),
        *("9" * 70, "14 Jul 2026" + " x" * 100),
    ],
)
def test_never_a_guess(text):
    assert parse_date(text) is None
