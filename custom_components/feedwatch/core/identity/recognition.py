"""Gives each item of a document its key: the remembered one, or a new one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count, islice

from ..digest import digest
from ..items.models import Document, Item
from ..settings import IdentifyBy
from .fingerprint import Fingerprint
from .matching import CHOSEN, match
from .pairs import Pairs
from .seen import Seen, SeenChange, SeenItems, key_text, seen_change

_LIKELY_KEYS = 4


@dataclass(frozen=True, slots=True)
class Recognition:
    """What a document turned out to hold."""

    items: Mapping[str, Item]
    """The items that were read, with their keys and by them, in the feed's order."""
    keys: tuple[str, ...]
    """The keys of all its items that were compared, read or not, in the feed's order."""
    known: frozenset[str]
    """Those of the keys that were remembered."""
    change: SeenChange

    @property
    def unknown(self) -> list[Item]:
        """The items that were not remembered."""
        return [item for key, item in self.items.items() if key not in self.known]


def clues(changed: Iterable[Fingerprint]) -> set[int]:
    """A gone item can matter to these only if its key, or one of its digests, is a clue."""
    return {
        clue
        for item in changed
        for clue in (
            item.guid,
            item.link,
            item.title,
            item.text,
            *islice(_keys(item), _LIKELY_KEYS),
        )
        if clue
    }


def recognise(
    document: Document,
    read: Mapping[int, Fingerprint],
    seen: SeenItems,
    identify_by: IdentifyBy,
    *,
    read_anew: bool = False,
    new_list: bool = False,
) -> Recognition:
    """Compare a document with what was seen. `read` holds the entries that have an item."""
    prints = {
        entry.digest: read.get(entry.digest) or seen.present[entry.digest].fingerprint
        for entry in document.entries
    }
    pairs = Pairs(prints.values(), seen)
    pairs.settle(
        (item, seen.present[entry]) for entry, item in prints.items() if entry in seen.present
    )
    match(pairs, identify_by, read_anew=read_anew, new_list=new_list)
    keys = pairs.keys | _new_keys(pairs, identify_by)
    present = {entry: Seen(keys[pairs.first_listing(item)], item) for entry, item in prints.items()}

    # If two entries are the same item, use the first, also when only the second was read.
    first: dict[str, int] = {}
    for entry, item in present.items():
        first.setdefault(key_text(item.key), entry)
    entry_of = {key: entry for key, entry in first.items() if entry in read}
    items = document.items
    return Recognition(
        items={key: replace(items[entry], key=key) for key, entry in entry_of.items()},
        keys=tuple(first),
        known=frozenset(map(key_text, pairs.keys.values())),
        change=seen_change(seen, present, complete=document.complete),
    )


def _keys(item: Fingerprint, *, by_guid: bool = True, by_link: bool = True) -> Iterator[int]:
    """The keys that an item may get, the best first. They must be the same in every release."""
    if item.guid and by_guid:
        yield digest(f"guid {item.guid}")
    if item.link and by_link:
        yield digest(f"link {item.link}")
    yield from (digest(f"all {item.traits} {attempt}") for attempt in count())


def _new_keys(pairs: Pairs, identify_by: IdentifyBy) -> dict[Fingerprint, int]:
    """Keys follow from the item alone where they can, so a repeat after a crash has the same."""
    guids = Counter(item.guid for item in pairs.document)
    links = Counter(item.link for item in pairs.document)
    taken = {old.key for old in pairs.known}
    keys: dict[Fingerprint, int] = {}
    by_trait: dict[object, int] = {}
    for item in pairs.document:
        if item in pairs.keys or item in pairs.twins:
            continue
        trait = CHOSEN[identify_by](item) or item
        if trait not in by_trait:
            by_guid = item.guid != 0 and guids[item.guid] == 1
            candidates = _keys(item, by_guid=by_guid, by_link=not by_guid and links[item.link] == 1)
            by_trait[trait] = next(key for key in candidates if key not in taken)
            taken.add(by_trait[trait])
        keys[item] = by_trait[trait]
    return keys
