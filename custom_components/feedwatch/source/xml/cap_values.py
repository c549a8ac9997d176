"""What the values of CAP 1.2, of the NWS's VTEC strings and of GDACS mean.

A damaged value is read as not stated, so that it can neither end an alert nor place it elsewhere.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, tzinfo
from itertools import islice
from math import inf
from typing import NamedTuple

from ...core.alerts.model import Alert, Area, EndReason, Message, Point, Segment, Severity, Shape
from ...core.items.models import Item
from ..dates import parse_date
from ..text import one_line, shorten, tidy

MAX_AREAS = 2000
MAX_POINTS = 20_000
MAX_NAME = 200
MAX_INSTRUCTION = 2000
_MAX_VTECS = 10

type Values = Mapping[str, Sequence[str]]
"""The texts of an element's children, by their names in lower case and without a prefix."""

# /class.action.office.phenomenon.significance.number.start-end/
_VTEC = re.compile(
    r"/(?P<class>[OTEX])\.(?P<action>[A-Z]{3})\."
    r"(?P<event>[A-Z]{4}\.[A-Z]{2}\.(?P<significance>[A-Z])\.\d{4})\."
    r"(?P<starts>[^-/]*)-(?P<ends>[^/]*)/"
)
_VTEC_ENDS = {"CAN": EndReason.CANCELLED, "UPG": EndReason.CANCELLED, "EXP": EndReason.EXPIRED}
_SIGNIFICANCES = {"warning": "W", "watch": "A", "advisory": "Y", "statement": "S"}
_TELLING = {"event", "severity", "urgency", "status", "msgtype", "message_type", "expires"}
_NOT_ACTUAL = {"test", "exercise", "draft", "system"}
_RECEIPTS = {"ack", "error"}
_GDACS_LEVELS = {"green": Severity.MINOR, "orange": Severity.SEVERE, "red": Severity.EXTREME}
_GDACS_EVENTS = {
    "DR": "Drought",
    "EQ": "Earthquake",
    "FL": "Flood",
    "TC": "Tropical cyclone",
    "TS": "Tsunami",
    "VO": "Volcanic eruption",
    "WF": "Forest fire",
}


class Info(NamedTuple):
    """An `info` block, or an entry that has its elements."""

    values: Values
    areas: Sequence[Values]

    @property
    def severity(self) -> Severity:
        """The worst that it names."""
        named = _words(self.values, "severity")
        return next((level for level in reversed(Severity) if level in named), Severity.UNKNOWN)

    @property
    def is_all_clear(self) -> bool:
        """Whether it says that the danger is past."""
        return "allclear" in _words(self.values, "responsetype")


def is_cap(values: Values) -> bool:
    """Whether these are a message. Some feeds borrow CAP's elements only to name an area."""
    return not _TELLING.isdisjoint(values)


def cap_message(
    head: Values, infos: Sequence[Info], time_zone: tzinfo, *, in_home_language: bool = False
) -> Message:
    """The message of CAP's elements. MeteoAlarm writes `message_type` for `msgType`."""
    types = _words(head, "msgtype") | _words(head, "message_type")
    codes = [code for info in infos for code in _vtec_codes(info)]
    is_vtec_test = bool(codes) and all(code["class"] == "T" for code in codes)
    references = (word.split(",") for text in head.get("references", ()) for word in text.split())
    return Message(
        identifier=_first(head, "identifier"),
        references=_distinct(parts[1] for parts in references if len(parts) > 1),
        sent=_time(head, "sent", time_zone),
        is_update="update" in types,
        is_actual=not (_words(head, "status") & _NOT_ACTUAL or types & _RECEIPTS or is_vtec_test),
        in_home_language=in_home_language,
        segments=tuple(segment for info in infos for segment in _segments(info, time_zone, types)),
    )


def gdacs_message(values: Values, time_zone: tzinfo) -> Message | None:
    """The message of GDACS's elements. Its `todate` is the last observation, and no end."""
    if not (level := _first(values, "alertlevel")):
        return None
    kind = _first(values, "eventtype")
    details = Alert(
        event=_GDACS_EVENTS.get(kind, kind),
        severity=_GDACS_LEVELS.get(level.lower(), Severity.UNKNOWN),
        starts=_time(values, "fromdate", time_zone),
    )
    area = Area(names=_split(values, "country", ","), codes=_split(values, "iso3", ","))
    return Message(segments=(Segment(details=details, areas=(area,)),))


def message_in_fields(item: Item) -> Message | None:
    """What `fields` tell of the message of an item that release 1.1 stored."""
    values = {name[4:]: item.field(name) for name, _ in item.fields if name.startswith("cap_")}
    if not is_cap(values):
        gdacs = {name[6:]: item.field(name) for name, _ in item.fields if name.startswith("gdacs_")}
        return gdacs_message(gdacs, UTC)
    # Names and values were stored as two lists, without the empty ones.
    labels, texts = values.get("parameter_valuename", ()), values.get("parameter_value", ())
    if len(labels) == len(texts):
        pairs = zip(labels, texts, strict=True)
        values |= {f"parameter {label.lower()}": (text,) for label, text in pairs}
    values["parameter vtec"] = (*texts, *values.get("value", ()))
    values["geocode"] = values.get("geocode_value", ())
    # They may have been cut.
    values["polygon"] = values["circle"] = ()
    return cap_message(values, [Info(values, [values])], UTC)


def _segments(info: Info, time_zone: tzinfo, types: set[str]) -> list[Segment]:
    values = info.values
    event_end = _time(values, "parameter eventendingtime", time_zone)
    # `expires` is the message's end. It must not stand in for an event's end that is unreadable.
    expires = None if "parameter eventendingtime" in values else _time(values, "expires", time_zone)
    onset, effective = _time(values, "onset", time_zone), _time(values, "effective", time_zone)
    # An update may end a warning before it begins. In a first message, that is a slip.
    if onset and expires and expires < onset and types <= {"alert"}:
        expires = None
    segment = Segment(
        details=Alert(
            event=_first(values, "event"),
            severity=info.severity,
            urgency=_first(values, "urgency").lower() or "unknown",
            certainty=_first(values, "certainty").lower() or "unknown",
            starts=onset or effective,
            ends=event_end or expires,
            instruction=shorten(_instruction(values), MAX_INSTRUCTION),
        ),
        areas=_areas(info.areas[:MAX_AREAS]),
        end_reason=EndReason.CANCELLED if "cancel" in types or info.is_all_clear else None,
    )
    codes = _own_codes(_vtec_codes(info), segment.details.event)
    # What a message says as a whole is true of only one string, where it ends one of several.
    end_reason = None if any(map(_end_reason, codes)) else segment.end_reason
    return [
        replace(
            segment,
            details=replace(
                segment.details,
                starts=onset or _vtec_time(code["starts"]) or effective,
                ends=max(event_end or 0, _vtec_time(code["ends"]) or 0) or expires,
            ),
            vtec=code["event"],
            end_reason=_end_reason(code) or end_reason,
        )
        for code in codes
    ] or [segment]


def _instruction(values: Values) -> str:
    """The NWS breaks its lines in mid-sentence."""
    return tidy(" ".join(values.get("instruction", ())[:1])).replace("\n", " ")


def _vtec_codes(info: Info) -> list[re.Match[str]]:
    text = " ".join(info.values.get("parameter vtec", ()))
    return list(_VTEC.finditer(text[:2000]))[:_MAX_VTECS]


def _own_codes(codes: Sequence[re.Match[str]], event: str) -> list[re.Match[str]]:
    """A warning and a watch of one bulletin have an entry each, and both list both strings."""
    own = _SIGNIFICANCES.get(event.rpartition(" ")[2].lower())
    if not any(code["significance"] == own and not _end_reason(code) for code in codes):
        return list(codes)
    return [code for code in codes if code["significance"] == own or _end_reason(code)]


def _end_reason(code: re.Match[str]) -> EndReason | None:
    return _VTEC_ENDS.get(code["action"])


def _vtec_time(text: str) -> int | None:
    """Zeros, which are no date, mean that the time is not stated."""
    try:
        return int(datetime.strptime(text, "%y%m%dT%H%M%z").timestamp())
    except ValueError:
        return None


def _time(values: Values, name: str, time_zone: tzinfo) -> int | None:
    """A date that has lost its time of day would end an alert at the midnight before."""
    texts = (text for text in values.get(name, ())[:10] if re.search(r"\d:\d\d", text))
    return max(filter(None, (parse_date(text, time_zone) for text in texts)), default=None)


def _areas(blocks: Sequence[Values]) -> tuple[Area, ...]:
    """With one shape damaged, the others would tell a wrong distance, so none is kept."""
    texts = (text for block in blocks for text in block.get("polygon", ()))
    shapes: list[tuple[Shape, ...]] = [()] * len(blocks)
    if sum(text.count(",") for text in texts) <= MAX_POINTS:
        with suppress(ValueError):
            shapes = list(map(_shapes, blocks))
    return tuple(
        Area(
            names=_split(block, "areadesc", "[;|]"),
            codes=_split(block, "geocode", r"[\s,;]"),
            shapes=outlines,
        )
        for block, outlines in zip(blocks, shapes, strict=True)
    )


def _shapes(block: Values) -> tuple[Shape, ...]:
    return (*map(_polygon, block.get("polygon", ())), *map(_circle, block.get("circle", ())))


def _polygon(text: str) -> Shape:
    points = tuple(map(_point, text.split()))
    if len(set(points)) < 3 or points[0] != points[-1]:
        raise ValueError("A polygon is closed")
    return Shape(points)


def _circle(text: str) -> Shape:
    centre, radius = text.split()
    if not 0 <= float(radius) < inf:
        raise ValueError("A radius is a length")
    return Shape((_point(centre),), float(radius))


def _point(text: str) -> Point:
    latitude, longitude = map(float, text.split(","))
    if not (abs(latitude) <= 90 and abs(longitude) <= 180):
        raise ValueError("A point is on the earth")
    return latitude, longitude


def _first(values: Values, name: str) -> str:
    return one_line(next(iter(values.get(name, ())), ""), MAX_NAME)


def _words(values: Values, name: str) -> set[str]:
    return {text.lower() for text in values.get(name, ())}


def _split(values: Values, name: str, separator: str) -> tuple[str, ...]:
    texts = values.get(name, ())
    return _distinct(part for text in texts for part in re.split(separator, text))


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    names = (one_line(text, MAX_NAME) for text in islice(filter(None, texts), MAX_AREAS))
    return tuple(dict.fromkeys(filter(None, names)))
