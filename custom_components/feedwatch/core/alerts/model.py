"""What an alert is, and what one message says of it. Times are epoch seconds."""

from dataclasses import dataclass
from enum import StrEnum

type Point = tuple[float, float]
"""Latitude and longitude."""


class Severity(StrEnum):
    """How bad an event is, from the mildest up."""

    UNKNOWN = "unknown"
    MINOR = "minor"
    MODERATE = "moderate"
    SEVERE = "severe"
    EXTREME = "extreme"

    @property
    def rank(self) -> int:
        """The place on the scale, from 0."""
        return list(Severity).index(self)


class EndReason(StrEnum):
    """Why an alert is no longer active."""

    CANCELLED = "cancelled"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"


@dataclass(frozen=True, slots=True)
class Shape:
    """A point, a circle around one, a line, or a polygon, whose last point is its first."""

    points: tuple[Point, ...]
    radius_km: float = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Alert:
    """A warning as users see it."""

    event: str = ""
    severity: Severity = Severity.UNKNOWN
    urgency: str = "unknown"
    certainty: str = "unknown"
    areas: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()
    starts: int | None = None
    ends: int | None = None
    instruction: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Area:
    """Places that a message lists together. It does not say which code belongs to which name."""

    names: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()
    shapes: tuple[Shape, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Segment:
    """What a message says of one event in some areas: an `info` block, or a VTEC string of one."""

    details: Alert = Alert()
    """All but the areas and their codes."""
    areas: tuple[Area, ...] = ()
    vtec: str = ""
    """The event's office, phenomenon, significance and number, such as `PAFG.HW.W.0011`."""
    end_reason: EndReason | None = None
    """Set if it is no warning, but ends one for its areas."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Message:
    """One entry of a feed of alerts."""

    identifier: str = ""
    references: tuple[str, ...] = ()
    """The identifiers of the messages that it replaces or cancels."""
    sent: int | None = None
    is_update: bool = False
    is_actual: bool = True
    """False for a test, an exercise or a draft, and for what systems tell each other."""
    in_home_language: bool = False
    segments: tuple[Segment, ...] = (Segment(),)

    @property
    def warnings(self) -> tuple[Segment, ...]:
        """The segments that warn in earnest."""
        return tuple(part for part in self.segments if self.is_actual and not part.end_reason)
