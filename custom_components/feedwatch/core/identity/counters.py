"""The view counters that forums put in an item's text."""

import re

from ..items.models import Item

_WORD = (
    r"(?:views?|viewed|hits|reads|aufrufe|zugriffe|vues|vistas|visitas|visualizaciones"
    r"|visualizações|visite|weergaven|bekeken|visningar|wyświetleń|просмотр\w{0,2})"
)
_COUNT = r"\d(?:[.,\s]?\d){0,12}k?"
# With no colon, a word between two numbers may belong to either, and "hits 40" is a sentence.
_COUNTER = re.compile(
    rf"\b(?:{_WORD}\s?:\s?{_COUNT}|(?!hits|reads){_WORD}\s{_COUNT}"
    rf"|{_COUNT}\s{_WORD}(?!\s?:)(?:\s{_COUNT})?)\b",
    re.IGNORECASE,
)


def differs_in_a_counter_alone(old: Item, new: Item) -> bool:
    """Whether two versions' texts differ, and only in `Views: 12`, `Views 12` or `12 views`."""
    before, after = (f"{item.summary}\n{item.content}" for item in (old, new))
    return before != after and _COUNTER.sub("", before) == _COUNTER.sub("", after)
