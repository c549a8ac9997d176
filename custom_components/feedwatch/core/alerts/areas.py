"""Which areas two messages share, and what is left of one without the other's."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple, Self

from .model import Area, Segment

_UGC = re.compile(r"[A-Z]{2}[CZ]\d{3}")


class Region(NamedTuple):
    """The names and codes of some areas."""

    names: frozenset[str]
    codes: frozenset[str]
    zones: frozenset[str]
    """The NWS's UGC codes among the codes. Its other codes, and its names, are not unique."""

    @classmethod
    def of_areas(cls, areas: Iterable[Area]) -> Self:
        """All that these areas name."""
        areas = list(areas)
        names = frozenset(name.casefold() for area in areas for name in area.names)
        codes = frozenset(code for area in areas for code in area.codes)
        return cls(names, codes, frozenset(filter(_UGC.fullmatch, codes)))

    @classmethod
    def of(cls, segments: Iterable[Segment]) -> Self:
        """All that these segments name."""
        return cls.of_areas(area for segment in segments for area in segment.areas)

    def __bool__(self) -> bool:
        return bool(self.names or self.codes)

    def overlaps(self, other: Region) -> bool:
        """Whether both name an area."""
        if self.zones and other.zones:
            return not self.zones.isdisjoint(other.zones)
        return not (self.names.isdisjoint(other.names) and self.codes.isdisjoint(other.codes))


def without(segments: Iterable[Segment], region: Region) -> tuple[Segment, ...]:
    """What is left of segments outside a region. One that names no area is left whole."""
    remaining = []
    for segment in segments:
        areas = tuple(filter(None, (_outside(area, region) for area in segment.areas)))
        if areas == segment.areas:
            remaining.append(segment)
        elif Region.of_areas(areas):
            remaining.append(replace(segment, areas=areas))
    return tuple(remaining)


def within(segments: Iterable[Segment], region: Region) -> tuple[Segment, ...]:
    """What there is of segments inside a region."""
    touching = [segment for segment in segments if Region.of([segment]).overlaps(region)]
    return without(touching, Region.of(without(touching, region)))


def _outside(area: Area, region: Region) -> Area | None:
    own = Region.of_areas([area])
    if not own.overlaps(region):
        return area
    names = tuple(name for name in area.names if name.casefold() not in region.names)
    codes = tuple(code for code in area.codes if code not in region.codes)
    if own.zones and region.zones:
        # Two counties may have one name.
        is_gone, names = own.zones <= region.zones, names or area.names
    else:
        is_gone = bool((area.names and not names) or (area.codes and not codes))
    return None if is_gone else replace(area, names=names, codes=codes)
