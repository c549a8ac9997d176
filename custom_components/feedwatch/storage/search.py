"""Questions to the index of trigrams. It only narrows down which items may hold some words."""

from collections.abc import Iterable

from ..core.items.words import fold_for_search

MAX_TRIGRAMS = 100
MAX_ALTERNATIVES = 50


def holding_all(words: Iterable[str]) -> str:
    """An FTS5 query, or nothing if the words are too short.

    The index holds no positions, so it is asked for each trigram on its own.
    """
    runs = dict.fromkeys(word[at : at + 3] for word in words for at in range(len(word) - 2))
    quoted = [f'"{run}"' for run in runs if run.isprintable() and '"' not in run]
    return " ".join(quoted[:MAX_TRIGRAMS])


def holding_any(terms: Iterable[str]) -> str:
    """The same for a filter's `include`."""
    queries = [holding_all(fold_for_search(term).replace("*", " ").split()) for term in terms]
    is_narrow = all(queries) and len(queries) <= MAX_ALTERNATIVES
    return " OR ".join(f"({query})" for query in queries) if is_narrow else ""


def is_found(parameter: str) -> str:
    """The test that an item is among those which the query in a parameter finds."""
    return f"+items.id IN (SELECT rowid FROM search(:{parameter}))"
