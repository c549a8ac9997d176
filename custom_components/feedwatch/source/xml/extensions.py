"""What extension elements say about an item: its fields and its place."""

from collections.abc import Collection, Iterator

from .elements import Element, attributes_of, children, name_of, text_of

_SHAPES = ("georss:point", "gml:pos", "georss:box", "georss:line", "georss:polygon", "gml:poslist")
_NO_FIELD_ATTRIBUTES = {"base", "lang", "parsetype"}


def fields_of(
    element: Element, taken: Collection[str], parent: str = ""
) -> Iterator[tuple[str, str]]:
    """Yield name and text of the elements within, except those in `taken`."""
    for name, child in children(element):
        label = name if ":" in name or not parent else f"{parent}_{name}"
        if label in taken:
            continue
        if (child.text or "").strip():
            yield label, text_of(child)
        elif len(child):
            yield from fields_of(child, taken, label)
        else:
            for attribute, value in attributes_of(child).items():
                if attribute not in _NO_FIELD_ATTRIBUTES:
                    yield f"{label}_{attribute}", value


def place_of(item: Element) -> tuple[float, float] | None:
    """Return latitude and longitude: of a point, or of the middle of a line or an area."""
    texts: dict[str, str] = {}
    for name, child in children(item):
        if name.startswith(("geo:", "georss:")):
            for element in child.iter("*"):
                texts.setdefault(name_of(element), (element.text or "")[:100_000])
    w3c = f"{texts.get('geo:lat', '')} {texts.get('geo:long') or texts.get('geo:lon', '')}"
    corners = f"{texts.get('gml:lowercorner', '')} {texts.get('gml:uppercorner', '')}"
    candidates = (w3c, *(texts.get(shape, "") for shape in _SHAPES), corners)
    return next(filter(None, map(_middle, candidates)), None)


def _middle(text: str) -> tuple[float, float] | None:
    try:
        numbers = [float(word) for word in text.replace(",", " ").split()]
    except ValueError:
        return None
    latitudes, longitudes = numbers[::2], numbers[1::2]
    if (
        not numbers
        or len(numbers) % 2
        or not all(abs(latitude) <= 90 for latitude in latitudes)
        or not all(abs(longitude) <= 180 for longitude in longitudes)
        # Across the date line the middle would lie on the other side of the earth.
        or max(longitudes) - min(longitudes) > 180
    ):
        return None
    return (min(latitudes) + max(latitudes)) / 2, (min(longitudes) + max(longitudes)) / 2
