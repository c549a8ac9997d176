"""Dates that are right or None, never a guess."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from email.utils import parsedate_to_datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

from .months import MONTHS

# Hours east of UTC. Names that stand for several zones (IST, AST, GST) are left out, except
# that RFC 822 gives CST and PST to North America, and that BST in a feed is British.
_ZONES = {
    name: hours
    for hours, names in {
        -10: "HST",
        -9: "AKST",
        -8: "PST AKDT",
        -7: "MST PDT",
        -6: "CST MDT",
        -5: "EST CDT COT PET",
        -4: "EDT CLT",
        -3.5: "NST",
        -3: "ADT ART BRT CLST UYT",
        -2.5: "NDT",
        -2: "BRST",
        0: "Z UT UTC GMT WET",
        1: "CET MET MEZ BST WEST WAT",
        2: "CEST MEST MESZ EET SAST CAT",
        3: "EEST MSK EAT TRT IDT",
        5: "PKT",
        5.75: "NPT",
        7: "ICT WIB",
        8: "AWST HKT SGT MYT PHT WITA",
        9: "JST KST WIT",
        9.5: "ACST",
        10: "AEST",
        10.5: "ACDT",
        11: "AEDT",
        12: "NZST",
        13: "NZDT",
    }.items()
    for name in names.split()
}
_MAX_LENGTH = 80
# dateutil takes a missing part from its default, so two defaults show whether one is missing.
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3))  # noqa: DTZ001
_YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{2,4})(?![\d:])")
_RFC_822 = re.compile(
    r"(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun), )?\d\d? (?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)"
    r" [12]\d{3} \d\d:\d\d:\d\d (?:GMT|UTC?|[ECMP][SD]T|[+-]\d{4})"
)
_RFC_3339 = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]{8,18}(?:Z|[+-]\d\d:\d\d)")
# Without a month's name or a leading year, dateutil would guess which number is which.
_PLAIN_ORDER = re.compile(
    r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|(?<![\d:+-])\d{4}[./ -]\d\d?[./ -]\d|^\d{8}",
    re.IGNORECASE,
)
_PLACE = re.compile(r"[ \[(]+([A-Za-z]+(?:/[A-Za-z_-]+){1,2})[\])]?$")
_WORD = re.compile(r"(?<![^\W\d])([^\W\d_]{2,})\.?")
# Those between the parts, as in "14 de julio de 2026 a las 10:00 h".
_SMALL_WORDS = "de|del|a las|à|às|alle|ore|um|om|kl|klo|o|Uhr|uur|h|r|г|в"  # noqa: RUF001
_RESPELLINGS = (
    # A day's name adds nothing, and in another language it can look like a month: "mar".
    (re.compile(r"^[^\d\s,]+(?:, ?| (?=\d\d?\w{0,2}\.? (?:de )?[^\W\d]{3}))"), ""),
    (re.compile(r"(?<![\d.])(\d\d?)(?:h|\.(?=\d\d (?:Uhr|uur)))(\d\d)\b"), r"\1:\2"),
    (re.compile(r" (?:kl\.?|klo) (\d\d?)\.(\d\d)\b"), r" \1:\2"),
    (re.compile(r"(?<![\d:.])(\d\d?) Uhr"), r"\1:00"),
    (re.compile(rf"(?<=\d)(?:er|\.?º)| (?:{_SMALL_WORDS})\b\.?"), ""),
    # dateutil reads GMT+2 as POSIX does, two hours west.
    (re.compile(r"(?:GMT|UTC?) ?(?=[+-]\d)", re.IGNORECASE), ""),
    (re.compile(r"(:\d\d ?[+-]\d\d:?\d\d) ?(?:\(.*\)|[A-Za-z]{2,5})$"), r"\1"),
    # XML Schema's date with a zone, whose offset would be read as the time of day.
    (re.compile(r"^(\d{4}-\d\d-\d\d)(?=Z$|[+-](?:0\d|1[0-4]):\d\d$)"), r"\1T00:00"),
)


def parse_date(text: str | None, time_zone: tzinfo = UTC) -> int | None:
    """Return a date as epoch seconds. `time_zone` is for one that names none."""
    text = " ".join((text or "")[: _MAX_LENGTH * 4].split())
    if not text or len(text) > _MAX_LENGTH:
        return None
    if re.fullmatch(r"1[0-9]{9}", text):
        return int(text)
    try:
        if place := _PLACE.search(text):
            text, time_zone = text[: place.start()], ZoneInfo(_places()[place[1].lower()])
        moment = _parse(
            text if _RFC_822.fullmatch(text) or _RFC_3339.fullmatch(text) else _respelled(text)
        )
        seconds = int(moment.replace(tzinfo=moment.tzinfo or time_zone).timestamp())
    except ValueError, ArithmeticError, LookupError:
        return None
    # The year 1 and the epoch are what programs print when they have no date.
    is_epoch = not seconds or moment.isoformat() == "1970-01-01T00:00:00"
    return seconds if not is_epoch and 1000 < moment.year < 9999 else None


@cache
def _places() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


def _respelled(text: str) -> str:
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    return _YEAR_LAST.sub(_year_first, _WORD.sub(_in_english, text))


def _in_english(word: re.Match[str]) -> str:
    """Respell the name of a month or a zone as dateutil knows it."""
    return word[1].upper() if word[1].upper() in _ZONES else MONTHS.get(word[1].lower(), word[0])


def _parse(text: str) -> datetime:
    # The standard library reads the two usual spellings much faster.
    if _RFC_822.fullmatch(text):
        return parsedate_to_datetime(text.replace("-0000", "+0000"))
    if re.match(r"\d{4}-\d\d-\d\d(?![+-])", text):
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            pass
    # A lone letter may be a military zone or a slip, and dateutil would read P as PM.
    if not _PLAIN_ORDER.search(text) or re.search(
        r"\d(?: [a-y]| ?[A-Y])$|\d-\d\d[+-]\d\d:\d\d$", text
    ):
        raise ValueError("ambiguous date")
    first, second = (parser.parse(text, default=default, tzinfos=_zone) for default in _DEFAULTS)
    # dateutil swaps the day and month of 2026-14-07, which is a typing error as likely as not.
    month = re.match(r"\d{4}[./ -](\d\d?)[./ -]", text)
    if first != second or (month and int(month[1]) != first.month):
        raise ValueError("incomplete or impossible date")
    # dateutil takes a year of two digits to be within fifty years from now.
    if first.year >= 2070 and str(first.year) not in text:
        return first.replace(year=first.year - 100)
    return first


def _year_first(match: re.Match[str]) -> str:
    """Respell a date of three numbers. With dots the day is first; otherwise it must be plain."""
    first, second, year = int(match[1]), int(match[3]), match[4]
    if len(year) == 4:
        if match[2] == "." or first > 12 or first == second:
            return f"{year}-{second:02}-{first:02}"
        if second > 12:
            return f"{year}-{first:02}-{second:02}"
    raise ValueError("ambiguous date")


def _zone(name: str | None, offset: int | None) -> timezone | None:
    if name is None:
        return None if offset is None else timezone(timedelta(seconds=offset))
    if name not in _ZONES or offset:
        raise ValueError("unknown zone")
    return timezone(timedelta(hours=_ZONES[name]))
