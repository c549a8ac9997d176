"""Where an item is, as GeoRSS, its GML and the W3C's vocabulary say it."""

from collections import defaultdict
from itertools import islice
from math import inf
from typing import NamedTuple

from ...core.alerts.model import Point, Shape
from .elements import Element, attributes_of, children, name_of

_KINDS = ("georss:point", "gml:pos", "georss:box", "georss:line", "georss:polygon", "gml:poslist")
_MAX_TEXT = 100_000


class Place(NamedTuple):
    """An item's shapes, and the middle of the first."""

    middle: Point | None = None
    shapes: tuple[Shape, ...] = ()


def place_of(item: Element) -> Place:
    """Return an item's points, circles, lines and areas. If one is damaged, none counts."""
    texts = defaultdict[str, list[str]](list)
    system: dict[str, str] = {}
    room = _MAX_TEXT
    places = (child for name, child in children(item) if name.startswith(("geo:", "georss:")))
    for element in islice((element for place in places for element in place.iter("*")), 1000):
        if text := (element.text or "").strip():
            room -= len(text)
            texts[name_of(element)].append(text if room >= 0 else "")
        system |= attributes_of(element)
    radius = next(iter(texts["georss:radius"]), "0")
    written = [
        *(
            ("geo", text)
            for text in _paired(texts["geo:lat"], texts["geo:long"] + texts["geo:lon"])
        ),
        *((kind, text) for kind in (*_KINDS, "georss:circle") for text in texts[kind]),
        *(
            ("gml:box", text)
            for text in _paired(texts["gml:lowercorner"], texts["gml:uppercorner"])
        ),
    ]
    shapes = [_shape(kind, text, radius, system) for kind, text in written]
    whole = tuple(dict.fromkeys(filter(None, shapes)))
    return Place(next(filter(None, map(_middle, whole)), None), whole if all(shapes) else ())


def _paired(firsts: list[str], seconds: list[str]) -> list[str]:
    return [f"{first} {second}" for first, second in zip(firsts, seconds, strict=False)]


def _shape(kind: str, text: str, radius: str, system: dict[str, str]) -> Shape | None:
    if kind == "georss:circle":
        text, _, radius = text.rpartition(" ")
    try:
        numbers, metres = [float(word) for word in text.replace(",", " ").split()], float(radius)
    except ValueError:
        return None
    points = _points(numbers, system if kind.startswith("gml") else {})
    if not points or not 0 <= metres < inf:
        return None
    if kind.endswith(":box"):
        points = _box(points[0], points[-1])
    elif kind == "georss:polygon" and points[0] != points[-1]:
        points.append(points[0])
    return Shape(tuple(points), metres / 1000)


def _points(numbers: list[float], system: dict[str, str]) -> list[Point]:
    name = system.get("srsname", "").upper()
    # A third number is a height.
    size = 3 if len(numbers) == 3 or system.get("srsdimension") == "3" or "4979" in name else 2
    latitudes, longitudes = numbers[::size], numbers[1::size]
    if name.endswith(("CRS84", "CRS:84")):
        latitudes, longitudes = longitudes, latitudes
    if (
        len(numbers) % size
        or not all(abs(latitude) <= 90 for latitude in latitudes)
        or not all(abs(longitude) <= 180 for longitude in longitudes)
    ):
        return []
    return list(zip(latitudes, longitudes, strict=True))


def _box(lower: Point, upper: Point) -> list[Point]:
    """An edge takes the shorter way round the earth, so the long ones have a point halfway."""
    (south, west), (north, east) = lower, upper
    half = (west + east) / 2
    corners = [(south, west), (south, half), (south, east), (north, east), (north, half)]
    if west > east:
        del corners[4], corners[1]
    return [*corners, (north, west), lower]


def _middle(shape: Shape) -> Point | None:
    latitudes, longitudes = zip(*shape.points, strict=True)
    # Across the date line the middle would lie on the other side of the earth.
    if max(longitudes) - min(longitudes) > 180:
        return None
    return (min(latitudes) + max(latitudes)) / 2, (min(longitudes) + max(longitudes)) / 2
