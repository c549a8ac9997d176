"""What extension elements say about an item: its fields, and the alert in it."""

from collections.abc import Collection, Iterator
from itertools import chain, islice

from .elements import MAX_CHILDREN, Element, attributes_of, children, text_of
from .standard import Parts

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
        if parent == "g:shipping":
            # Google's product feeds have one name for the price of an item and of its postage.
            label = f"{parent}_{name.removeprefix('g:')}"
        if label in taken:
            yield label, ""
        elif (child.text or "").strip():
            yield label, text_of(child)
            yield f"{label}_currency", child.get("currency", "")
        else:
            yield label, ""
            yield from _leaves(child, taken, label)
            for attribute, value in attributes_of(child).items() if not len(child) else ():
                if attribute not in _NO_FIELD_ATTRIBUTES:
                    yield f"{label}_{attribute}", value
