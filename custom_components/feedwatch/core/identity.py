"""Gives each item of a document its key: the remembered one, or a new one."""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from itertools import count

from .digest import digest
from .matching import CHOSEN, Matcher
from .memory import Memory, key_text, marks_of, with_key
from .models import GUID, KEY, LINK, Document, Entry, Item, Marks
from .settings import IdentifyBy


@dataclass(frozen=True, slots=True)
class Recognition:
    """What a document turned out to hold."""

    items: tuple[Item, ...]
    """The entries that were read, with their keys, in feed order and no key twice."""
    known: frozenset[str]
    """The keys in the document that were remembered, whether their entries were read or not."""
    memory: Memory


def recognise(
    document: Document, memory: Memory, identify_by: IdentifyBy, waiting: Container[str] = ()
) -> Recognition:
    """Compare a document with the memory. `waiting` are keys that must not be forgotten."""
    before = memory.present_by_digest()
    marks = {entry.digest: _marks_in(entry, before) for entry in document.entries}
    distinct = list(dict.fromkeys(marks.values()))
    changed = [one for entry_digest, one in marks.items() if entry_digest not in before]
    matcher = Matcher(distinct, before.values(), memory.gone_like(changed))
    for entry_digest, one in marks.items():
        if entry_digest in before:
            matcher.pair(one, before[entry_digest][KEY])
    matcher.run(identify_by)
    known = frozenset(map(key_text, matcher.keys.values()))
    taken = {one[KEY] for one in before.values()}
    keys = matcher.keys | _new_keys(distinct, matcher.keys, identify_by, taken, memory)

    # Of twins the first one speaks, so that a short cut and a full reading agree.
    first: dict[int, Item | None] = {}
    for entry in document.entries:
        first.setdefault(keys[marks[entry.digest]], entry.item)
    present = {entry_digest: with_key(one, keys[one]) for entry_digest, one in marks.items()}
    return Recognition(
        items=tuple(replace(item, key=key_text(key)) for key, item in first.items() if item),
        known=known,
        memory=memory.after(present, waiting, doubtful=not (present and document.complete)),
    )


def _marks_in(entry: Entry, before: dict[int, Marks]) -> Marks:
    if entry.item:
        return marks_of(entry.item)
    return entry.marks or with_key(before[entry.digest], 0)


def _new_keys(
    document: list[Marks],
    paired: Container[Marks],
    identify_by: IdentifyBy,
    taken: set[int],
    memory: Memory,
) -> dict[Marks, int]:
    """Keys follow from the item alone where they can, so a repeat after a crash has the same."""
    guids = Counter(marks[GUID] for marks in document)
    links = Counter(marks[LINK] for marks in document)

    def names(marks: Marks) -> Iterator[str]:
        if marks[GUID] and guids[marks[GUID]] == 1:
            yield f"guid {marks[GUID]}"
        elif marks[LINK] and links[marks[LINK]] == 1:
            yield f"link {marks[LINK]}"
        yield from (f"all {marks[GUID:]} {attempt}" for attempt in count())

    keys: dict[Marks, int] = {}
    twins: dict[object, int] = {}
    for marks in document:
        if marks in paired:
            continue
        trait = CHOSEN[identify_by](marks) or marks
        if trait not in twins:
            candidates = map(digest, names(marks))
            twins[trait] = next(k for k in candidates if k not in taken and not memory.has_gone(k))
            taken.add(twins[trait])
        keys[marks] = twins[trait]
    return keys
