"""The counts of views, comments and votes that sites put in an item's text."""

import re

from ..items.models import Item

_WORD = (
    r"(?:views?|viewed|hits|reads|aufrufe|zugriffe|vues|vistas|visitas|visualizaciones"
    r"|visualizações|visite|weergaven|bekeken|visningar|wyświetleń|просмотр\w{0,2})"
)
_REACTION = r"(?:comments?|upvotes?|likes?|kommentare?|commentaires?|comentarios?|reacties?)"
_SCORE = r"(?:points?|score|votes?|punkte)"
_COUNT = r"\d(?:[.,\s]?\d){0,12}k?"
_STARTS_A_LABEL = r"(?:^|(?<=[|·•(\[#.,]))\s?"
_ENDS_A_LABEL = r"(?=\s?(?:$|[|·•)\],]))"
# With no colon, a word between two numbers may belong to either, and "hits 40" is a sentence.
# So are "fell 300 points" and "drew 40 comments", and "Score: 2-1" is a result.
_COUNTER = re.compile(
    rf"\b(?:(?:{_WORD}|{_REACTION})\s?:\s?{_COUNT}|(?!hits|reads){_WORD}\s{_COUNT}"
    rf"|{_COUNT}\s{_WORD}(?!\s?:)(?:\s{_COUNT})?)\b"
    rf"|{_STARTS_A_LABEL}(?:{_SCORE}\s?:\s?-?{_COUNT}\b(?!\s?[-:/\N{{EN DASH}}]\s?\d)"
    rf"|{_COUNT}\s(?:{_SCORE}|{_REACTION})(?:{_ENDS_A_LABEL}|(?=\sby\s))"
    rf"|{_REACTION}\s\({_COUNT}\))",
    re.IGNORECASE | re.MULTILINE,
)


def differs_in_a_counter_alone(old: Item, new: Item) -> bool:
    """Whether two versions differ, and only in the likes of `Points: 12` or `12 views`."""
    before, after = (f"{item.title}\n{item.summary}\n{item.content}" for item in (old, new))
    return before != after and _COUNTER.sub("", before) == _COUNTER.sub("", after)
