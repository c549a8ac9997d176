"""Pairs the items of a document with remembered ones, from the surest evidence down.

Each remembered item is paired at most once. What stays unpaired is new: when in doubt, a
repeat is better than a loss.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence

from .models import DATE, GUID, KEY, LINK, TEXT, TITLE, Marks
from .settings import IdentifyBy

type Trait = Callable[[Marks], Hashable]
"""What two items must share to be a pair. A false value pairs with nothing."""

CHOSEN: dict[IdentifyBy, Trait] = {
    IdentifyBy.AUTO: lambda m: None,
    IdentifyBy.GUID: lambda m: m[GUID],
    IdentifyBy.LINK: lambda m: m[LINK],
    IdentifyBy.TITLE: lambda m: m[TITLE],
    IdentifyBy.CONTENT: lambda m: (m[TITLE] or m[TEXT]) and (m[TITLE], m[TEXT]),
}


def _same(one: int, other: int) -> bool:
    return one == other != 0


class Matcher:
    """One document against one memory. Items in the document have the key 0."""

    def __init__(
        self, document: Iterable[Marks], present: Iterable[Marks], gone: Iterable[Marks]
    ) -> None:
        self._document = list(document)
        self._present = list({marks[KEY]: marks for marks in present}.values())
        self._known = [*self._present, *gone]
        # In a feed of one item, every trait is unique and that proves nothing.
        self._several = len(self._document) > 1 and len(self._present) > 1
        self.keys: dict[Marks, int] = {}
        """The key of each paired item of the document."""
        self._taken: set[int] = set()

    def pair(self, marks: Marks, key: int) -> None:
        """Settle that an item of the document is the one with this key."""
        self.keys[marks] = key
        self._taken.add(key)

    def run(self, identify_by: IdentifyBy) -> None:
        """Pair all that can be paired."""
        self._pair_all(lambda m: m[GUID:])
        chosen = CHOSEN[identify_by]
        self._pair_all(chosen)
        # The user's choice is final for the items that have that trait.
        open_ = [m for m in self._document if m not in self.keys and not chosen(m)]
        if open_:
            self._by_guid(open_)
            self._without_guid(open_)
            self._despite_guid(open_)

    def _by_guid(self, open_: Sequence[Marks]) -> None:
        self._pair_unique(open_, self._known, lambda m: m[GUID:DATE])
        self._pair_unique(open_, self._known, lambda m: m[GUID], self._is_no_other_item)

    def _is_no_other_item(self, new: Marks, old: Marks) -> bool:
        """A feed may reuse a GUID. That shows only when nothing else is left of the item."""
        return (
            new[LINK] == old[LINK]
            or new[TITLE] == old[TITLE]
            or _same(new[TEXT], old[TEXT])
            or (self._several and _same(new[DATE], old[DATE]))
        )

    def _without_guid(self, open_: Sequence[Marks]) -> None:
        """Edits where the GUID is missing or shared. Only an item that was just there counts."""
        if self._several:
            self._pair_unique(
                open_,
                self._present,
                lambda m: m[LINK] and (m[GUID], m[LINK]),
                lambda new, old: any(map(_same, new[TITLE:], old[TITLE:], strict=True)),
            )
        traits: tuple[Trait, ...] = (
            lambda m: m[TITLE] and (m[GUID], m[LINK], m[TITLE], m[DATE]),
            lambda m: m[TEXT] and (m[GUID], m[LINK], m[TEXT], m[DATE]),
            lambda m: m[TITLE] and (m[TEXT] or m[DATE]) and (m[GUID], m[TITLE], m[TEXT], m[DATE]),
        )
        for trait in traits:
            self._pair_unique(open_, self._present, trait)

    def _despite_guid(self, open_: Sequence[Marks]) -> None:
        """Items whose GUID has changed."""
        self._pair_unique(open_, self._known, lambda m: m[DATE] and m[LINK:])
        guids = {marks[GUID] for marks in self._present} - {0}
        if any(marks[GUID] in guids for marks in self._document):
            return
        # Every GUID changed at once. That takes two witnesses, for one item may just recur.
        traits: tuple[Trait, ...] = (
            lambda m: m[LINK:],
            lambda m: (m[DATE] or (m[LINK] and self._several)) and (m[LINK], m[TITLE], m[DATE]),
            lambda m: m[DATE] and m[TITLE] and m[TITLE:],
        )
        for trait in traits:
            pairs = self._unique_pairs(open_, self._known, trait)
            if len(pairs) + len(self.keys) > 1:
                for new, old in pairs:
                    self.pair(new, old[KEY])

    def _pair_all(self, trait: Trait) -> None:
        """Pair whatever shares the trait, also twins."""
        keys = {trait(old): old[KEY] for old in reversed(self._known)}
        for new in self._document:
            if new not in self.keys and (value := trait(new)) and value in keys:
                self.pair(new, keys[value])

    def _pair_unique(
        self,
        open_: Sequence[Marks],
        among: Sequence[Marks],
        trait: Trait,
        confirm: Callable[[Marks, Marks], bool] = lambda new, old: True,
    ) -> None:
        for new, old in self._unique_pairs(open_, among, trait):
            if confirm(new, old):
                self.pair(new, old[KEY])

    def _unique_pairs(
        self, open_: Sequence[Marks], among: Sequence[Marks], trait: Trait
    ) -> list[tuple[Marks, Marks]]:
        """Free items that share a trait which no other item has, in the document or in `among`."""
        wanted = {value: new for new in open_ if new not in self.keys and (value := trait(new))}
        found = [(value, old) for old in among if (value := trait(old)) in wanted]
        if not found:
            return []
        counts = Counter(map(trait, self._document)) + Counter(value for value, _ in found)
        return [
            (wanted[value], old)
            for value, old in found
            if counts[value] == 2 and old[KEY] not in self._taken
        ]
