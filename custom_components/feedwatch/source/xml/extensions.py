"""What extension elements say about an item: its fields, its alert and its place."""

from collections.abc import Collection, Iterator
from itertools import chain, islice

from ..html.markup import Text, from_plain
from .elements import MAX_CHILDREN, Element, attributes_of, children, name_of, text_of
from .standard import Parts

_SHAPES = ("georss:point", "gml:pos", "georss:box", "georss:line", "georss:polygon", "gml:poslist")
_NO_FIELD_ATTRIBUTES = {"base", "lang", "parsetype"}
# An alert's course depends on these, so its long texts and polygons must not crowd them out.
_VITAL = (
    *("cap:status", "cap:msgtype", "cap:severity", "cap:urgency", "cap:expires"),
    *("cap:identifier", "cap:references", "cap:areadesc"),
)


def alert_of(parts: Parts) -> Element | None:
    """Return the CAP alert that is an entry's content."""
    within = children(parts["content"][0]) if "content" in parts else ()
    return next((child for name, child in within if name == "cap:alert"), None)


def wording_of(alert: Element | None) -> Text | None:
    """Return what an alert tells people, in its first language."""
    if alert is None or (info := alert.find("{*}info")) is None:
        return None
    description, instruction, headline, event = (
        info.findtext(f"{{*}}{name}", "").strip()
        for name in ("description", "instruction", "headline", "event")
    )
    return from_plain(f"{description or headline or event}\n{instruction}")


def fields_of(
    item: Element, alert: Element | None, taken: Collection[str]
) -> list[tuple[str, str]]:
    """Return name and text of the elements in an item and its alert, except those in `taken`."""
    leaves = chain(_leaves(item, taken), () if alert is None else _leaves(alert, ()))
    pairs = [pair for pair in islice(leaves, MAX_CHILDREN) if pair[1]]
    # An alert repeats these for each of its languages.
    vital = dict.fromkeys(pair for pair in pairs if pair[0] in _VITAL)
    return [
        *sorted(vital, key=lambda pair: _VITAL.index(pair[0])),
        *(pair for pair in pairs if pair[0] not in _VITAL),
    ]


def _leaves(
    element: Element, taken: Collection[str], parent: str = ""
) -> Iterator[tuple[str, str]]:
    """Yield at least once for each element, so that the caller can bound the work."""
    for name, child in children(element):
        label = name if ":" in name or not parent else f"{parent[:100]}_{name}"
        if label in taken:
            yield label, ""
        elif (child.text or "").strip():
            yield label, text_of(child)
        else:
            yield label, ""
            yield from _leaves(child, taken, label)
            for attribute, value in attributes_of(child).items() if not len(child) else ():
                if attribute not in _NO_FIELD_ATTRIBUTES:
                    yield f"{label}_{attribute}", value


def place_of(item: Element) -> tuple[float, float] | None:
    """Return latitude and longitude: of a point, or of the middle of a line or an area."""
    texts: dict[str, str] = {}
    system: dict[str, str] = {}
    places = (child for name, child in children(item) if name.startswith(("geo:", "georss:")))
    for element in islice((element for place in places for element in place.iter("*")), 1000):
        texts.setdefault(name_of(element), (element.text or "")[:100_000])
        system |= attributes_of(element)
    if not texts:
        return None
    w3c = f"{texts.get('geo:lat', '')} {texts.get('geo:long') or texts.get('geo:lon', '')}"
    corners = f"{texts.get('gml:lowercorner', '')} {texts.get('gml:uppercorner', '')}"
    candidates = {"geo": w3c, **{shape: texts.get(shape, "") for shape in _SHAPES}, "gml": corners}
    middles = (
        _middle(text, system if shape.startswith("gml") else {})
        for shape, text in candidates.items()
    )
    return next(filter(None, middles), None)


def _middle(text: str, system: dict[str, str]) -> tuple[float, float] | None:
    try:
        numbers = [float(word) for word in text.replace(",", " ").split()]
    except ValueError:
        return None
    name = system.get("srsname", "").upper()
    # A third number is a height.
    size = 3 if len(numbers) == 3 or system.get("srsdimension") == "3" or "4979" in name else 2
    latitudes, longitudes = numbers[::size], numbers[1::size]
    if name.endswith(("CRS84", "CRS:84")):
        latitudes, longitudes = longitudes, latitudes
    if (
        not numbers
        or len(numbers) % size
        or not all(abs(latitude) <= 90 for latitude in latitudes)
        or not all(abs(longitude) <= 180 for longitude in longitudes)
        # Across the date line the middle would lie on the other side of the earth.
        or max(longitudes) - min(longitudes) > 180
    ):
        return None
    return (min(latitudes) + max(latitudes)) / 2, (min(longitudes) + max(longitudes)) / 2
