"""How far an item is from the home."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import asin, cos, radians, sin, sqrt

from ..items.models import Item
from .model import Point, Shape

EARTH_RADIUS_KM = 6371.0088


def distance_km(item: Item, home: Point) -> float | None:
    """To the item's point, or to the nearest edge of its areas and 0 inside them."""
    if item.shapes:
        return round(min(_to_shape(shape, home) for shape in item.shapes), 1)
    if item.latitude is None or item.longitude is None:
        return None
    return round(_between(home, (item.latitude, item.longitude)), 1)


def _to_shape(shape: Shape, home: Point) -> float:
    points = _unwrapped(shape.points, home)
    if shape.points[0] == shape.points[-1] and _encloses(points, home):
        return 0
    nearest = [_nearest_on_edge(start, end, home) for start, end in pairwise(points)] or points
    return max(0, min(_between(home, point) for point in nearest) - shape.radius_km)


def _unwrapped(points: Sequence[Point], home: Point) -> list[Point]:
    """The points with longitudes that run on across the date line, on the home's side of it."""
    steps = ((end[1] - start[1] + 180) % 360 - 180 for start, end in pairwise(points))
    longitudes = list(accumulate(steps, initial=points[0][1]))
    turns = round((home[1] - (min(longitudes) + max(longitudes)) / 2) / 360)
    return [(point[0], east + 360 * turns) for point, east in zip(points, longitudes, strict=True)]


def _encloses(ring: Sequence[Point], home: Point) -> bool:
    """A line from a point inside to the east crosses the edge an odd number of times."""
    north, east = home
    crossings = sum(
        east < x1 + (north - y1) * (x2 - x1) / (y2 - y1)
        for (y1, x1), (y2, x2) in pairwise(ring)
        if (y1 > north) != (y2 > north)
    )
    return crossings % 2 == 1


def _nearest_on_edge(start: Point, end: Point, home: Point) -> Point:
    """Found on a flat map that is true to scale at the home."""
    squeeze = cos(radians(home[0])) ** 2
    north, east = end[0] - start[0], end[1] - start[1]
    along = (home[0] - start[0]) * north + (home[1] - start[1]) * east * squeeze
    share = min(max(along / (north**2 + east**2 * squeeze or 1), 0), 1)
    return start[0] + share * north, start[1] + share * east


def _between(start: Point, end: Point) -> float:
    """The haversine formula."""
    north, east = radians(end[0] - start[0]), radians(end[1] - start[1])
    width = cos(radians(start[0])) * cos(radians(end[0]))
    return (
        2 * EARTH_RADIUS_KM * asin(min(1, sqrt(sin(north / 2) ** 2 + width * sin(east / 2) ** 2)))
    )
