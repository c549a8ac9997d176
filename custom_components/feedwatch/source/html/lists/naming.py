"""A selector for the rows of a list that still finds them when the page changes as pages do."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from lxml.html import HtmlElement

from .selectors import select

# A digit numbers a row or a build, and so does a jumble of capitals.
_PLAIN_NAME = re.compile(r"(?!css-|sc-|jsx-|ng-|svelte-)(?!.*[A-Z][a-z]?[A-Z])[A-Za-z][A-Za-z_-]*")
_STATE = re.compile(
    r"(?:^|[_-])(?:odd|even|alt|first|last|new|neu|active|current|selected|open|closed|visible"
    r"|hidden|show|featured|sticky|pinned|highlight(?:ed)?|read|unread|loaded|lazy|sale|instock"
    r"|outofstock|clearfix)(?:$|[_-])|^(?:is|has|no|with|tag|category|status|format|author)-|--",
    re.IGNORECASE,
)
_MAX_ANCESTORS = 8


def lasting_classes(element: HtmlElement) -> list[str]:
    """Return the classes that say what an element is, and not where or in which state."""
    return [name for name in element.get("class", "").split()[:20] if _is_lasting(name)]


def selector_for(root: HtmlElement, rows: Sequence[HtmlElement]) -> tuple[str, list[HtmlElement]]:
    """Return a short selector that finds these rows and as little else as can be, with its rows."""
    found: dict[str, list[HtmlElement]] = {}
    for selector in dict.fromkeys(_selectors(rows)):
        found[selector] = select(root, selector)
        if len(found[selector]) == len(rows):
            break
    return min(found.items(), key=lambda pair: len(pair[1]))


def _selectors(rows: Sequence[HtmlElement]) -> Iterator[str]:
    """Yield selectors that find all the rows. None counts places, for a new row shifts them."""
    steps = list(islice(_steps(rows), _MAX_ANCESTORS + 1))
    if _has_unlinked_sequels(rows):
        steps[0] += ":has(a)"
    own = steps[0]
    # A bare tag would also find the next list that is put anywhere on the page.
    if len(steps) > 1 and (_is_named(own) or _is_named(steps[1])):
        yield f"{steps[1]} > {own}"
    for step in steps[2:]:
        if _is_named(step):
            yield f"{step} {own}" if rows[0].tag == "tr" else f"{step} {steps[1]} > {own}"
    for height in range(2, len(steps) + 1):
        if any(map(_is_named, steps[:height])) or height == len(steps):
            yield " > ".join(reversed(steps[:height]))


def _steps(elements: Sequence[HtmlElement]) -> Iterator[str]:
    """Yield what the elements have in common, then what their parents have, and so on."""
    while elements[0] is not None:
        first = elements[0]
        tag = first.tag if _PLAIN_NAME.fullmatch(re.sub(r"\d", "", first.tag)) else "*"
        shared = set.intersection(*(set(lasting_classes(element)) for element in elements))
        if tag in ("body", "html"):
            yield tag
        elif len(elements) == 1 and _is_lasting(first.get("id", "")):
            yield f"#{first.get('id')}"
        else:
            yield tag + next((f".{name}" for name in lasting_classes(first) if name in shared), "")
        elements = list(dict.fromkeys(element.getparent() for element in elements))


def _has_unlinked_sequels(rows: Sequence[HtmlElement]) -> bool:
    """Tell whether these are the linked rows of a table, of which others have been left out."""
    sequel = rows[0].getnext()
    is_left_out = sequel is not None and sequel.tag == "tr" and sequel not in rows
    return is_left_out and all(row.find(".//a") is not None for row in rows)


def _is_named(step: str) -> bool:
    return "." in step or "#" in step or step in ("main", "article", "body")


def _is_lasting(name: str) -> bool:
    return len(name) <= 40 and bool(_PLAIN_NAME.fullmatch(name)) and not _STATE.search(name)
