"""The search. Its index of trigrams only narrows down which items may hold some words."""

from collections.abc import Iterable, Iterator, Mapping

from ..core.items.words import fold_for_search, split_search
from .sql import as_list, each

MAX_WORDS = 50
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
    """The test that the query in a parameter finds an item.

    No item before `:first_id` is found. If that is NULL, the index is not asked.
    """
    found = f"SELECT rowid FROM search(:{parameter}) WHERE rowid >= :first_id"
    return f"(:first_id IS NULL OR +items.id IN ({found}))"


def tests(typed: str, names: Mapping[int, str], values: dict[str, object]) -> Iterator[str]:
    """Each word must be in the item or in its feed's name. Adds the parameters to `values`.

    `match` is the query for the words that are in no feed's name, which finds every result.
    """
    words = sorted(split_search(typed).words, key=len, reverse=True)[:MAX_WORDS]
    folded = {number: fold_for_search(name) for number, name in names.items()}
    groups: dict[tuple[int, ...], list[str]] = {}
    for word in words:
        named = tuple(number for number, name in folded.items() if word in name)
        groups.setdefault(named, []).append(word)
    values["match"] = holding_all(groups.get((), ()))
    for group, (named, some) in enumerate(groups.items()):
        parameters = {f"word_{group}_{place}": word for place, word in enumerate(some)}
        match = holding_all(some)
        values |= parameters | {f"named_{group}": as_list(named), f"match_{group}": match}
        holds_all = " AND ".join(f"instr(words, :{name})" for name in parameters)
        test = f"(SELECT {holds_all} FROM words WHERE words.id = items.id)"
        if match:
            test = f"{is_found(f'match_{group}')} AND {test}"
        yield f"(+feed IN {each(f'named_{group}')} OR {test})"
