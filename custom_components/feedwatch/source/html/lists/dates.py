"""Dates as they stand among other words on a page."""

import re
from dataclasses import dataclass
from datetime import tzinfo

from ...dates import parse_date

_MONTH = r"[^\W\d_]{3,12}\.?"
_NUMBERS = re.compile(r"(?<![\d./-])(\d\d?)[/-](\d\d?)[/-](\d{4}|\d\d)(?![\d/-])")
_SHORT_YEAR = re.compile(r"^(\d\d\.\d\d\.)(\d\d)\b")
DATE = re.compile(
    r"(?<![\d./-])(?P<day>(?:19|20)\d\d(?:[./-]\d\d?[./-]\d\d?|[年년] ?\d\d?[月월] ?\d\d?[日일])"
    r"|\d\d?\. ?\d\d?\. ?(?:19|20)\d\d|\d\d\.\d\d\.\d\d|\d\d?/\d\d?/(?:\d\d){1,2}|\d\d?-\d\d?-\d{4}"
    rf"|\d\d?(?:st|nd|rd|th|er|\.)?[ -](?:de |of )?{_MONTH},?[ -](?:de )?(?:19|20)\d\d"
    rf"|\b{_MONTH} \d\d?(?:st|nd|rd|th)?,? (?:19|20)\d\d)(?!\.?\d)"
    r"(?:(?:,| -| at| um| à| om)? (?P<time>\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)(?: uhr| uur)?)?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class DateReader:
    """Reads the dates of one list. `day_first` is None unless they settle what 03/04 means."""

    time_zone: tzinfo
    day_first: bool | None

    @classmethod
    def for_list(cls, text: str, time_zone: tzinfo) -> DateReader:
        """Learn the order of day and month from all the text of a list."""
        pairs = [(int(first), int(second)) for first, second, _ in _NUMBERS.findall(text)]
        orders = {first > 12 for first, second in pairs if (first > 12) != (second > 12)}
        return cls(time_zone, orders.pop() if len(orders) == 1 else None)

    def read(self, found: re.Match[str]) -> int | None:
        """Return a match of DATE as epoch seconds."""
        day = re.sub(r"[年년月월] ?", "-", found["day"]).rstrip("日일")
        day = _SHORT_YEAR.sub(r"\g<1>20\2", day)
        if (numbers := _NUMBERS.fullmatch(day)) and self.day_first is not None:
            first, second, year = numbers.groups()
            month, date = (second, first) if self.day_first else (first, second)
            day = f"{year if len(year) == 4 else f'20{year}'}/{month}/{date}"
        return parse_date(f"{day} {found['time'] or ''}", self.time_zone)
