from datetime import UTC, datetime
from zoneinfo import ZoneInfo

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
        ("14 Jul 2026 10:00 us/eastern", "14:00"),
        ("2026-07-14-05:00", "05:00"),
        ("14 Jul 2026 10:00:00 cest", "08:00"),
        ("14 jul 2026 10:00:00 Gmt", "10:00"),
        ("14 Jul 2026 10:00:00 p.m.", "22:00"),
        ("Tue, 14 Jul 2026 10:00:00 Europe/Brussels", "08:00"),
        ("2026-07-14 10:00 America/Argentina/Buenos_Aires", "13:00"),
        ("2026-07-14T10:00:00+02:00[Europe/Brussels]", "08:00"),
        ("Dienstag, 14. Juli 2026 um 10:00 Uhr", "10:00"),
        ("14.07.2026, 10.30 Uhr", "10:30"),
        ("14 juli 2026 om 10.30 uur", "10:30"),
        ("den 14 juli 2026 kl. 10.30", "10:30"),
        ("14. Juli 2026 10 Uhr MESZ", "08:00"),
        ("mar. 14 juil. 2026 à 10h30", "10:30"),
        ("martes 14 de julio de 2026 a las 10:00 h", "10:00"),
        ("14 de julho de 2026 às 10:00", "10:00"),
        ("mar, 14 lug 2026 10:00:00 +0200", "08:00"),
        ("14 lipca 2026 r. 10:00", "10:00"),
        ("14. července 2026 10:00", "10:00"),
        ("14. heinäkuuta 2026 klo 10:00", "10:00"),
        ("Вт, 14 июля 2026 г. в 10:00 MSK", "07:00"),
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
        "2026-07-14 10:00:00P",
        *("14 listopada 2026", "14 jui 2026", "14 lip 2026", "14 Foo 2026 10:00:00 GMT"),
        *("14 Jul 2026 10:00:00 P", "14 Jul 2026 10:00:00 a", "2026-07-14-18:00"),
        *("14 Jul 2026 10:00 Europe/Atlantis", "14 Jul 2026 10:00 America/Indiana"),
        *("2026", "July 2026", "14 July", "10:00", "Tuesday", "yesterday", "", None),
        *("9" * 70, "14 Jul 2026" + " x" * 100),
    ],
)
def test_never_a_guess(text):
    assert parse_date(text) is None


@pytest.mark.parametrize(
    "year",
    [
        "Jan Feb Mär Apr Mai Jun Jul Aug Sep Okt Nov Dez",
        "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
        "ene feb mar abr may jun jul ago sep oct nov dic",
        "Jan Fev Mar Abr Mai Jun Jul Ago Set Out Nov Dez",
        "gen feb mar apr mag giu lug ago set ott nov dic",
        "jan feb mrt apr mei jun jul aug sep okt nov dec",
        "jan feb mars apr maj juni juli aug sep okt nov des",
        "янв фев мар апр мая июн июл авг сен окт ноя дек",
    ],
)
def test_months(year):
    assert [parse_date(f"3 {name} 2026 10:00 GMT") for name in year.split()] == [
        datetime(2026, month, 3, 10, tzinfo=UTC).timestamp() for month in range(1, 13)
    ]


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("2026-07-14T10:00:00", "07-14T08:00"),
        ("14 Jan 2026 10:00", "01-14T09:00"),
        ("2026-07-14", "07-13T22:00"),
        *((f"14 Jul 2026 10:00:00 {zone}", "07-14T10:00") for zone in ("GMT", "-0000", "Z", "utc")),
        ("14 Jul 2026 10:00 +0000", "07-14T10:00"),
        ("14 Jul 2026 10:00 Europe/London", "07-14T09:00"),
    ],
)
def test_time_zone_is_only_for_dates_that_name_none(text, time):
    expected = datetime.fromisoformat(f"2026-{time}Z").timestamp()
    assert parse_date(text, ZoneInfo("Europe/Berlin")) == expected


def test_epoch_is_no_date_in_any_zone():
    assert parse_date("1970-01-01 00:00:00", ZoneInfo("Europe/Berlin")) is None
