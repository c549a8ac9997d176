"""The bookkeeping of `matching`: which item of a document is which remembered one."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from .fingerprint import Fingerprint
from .seen import Seen, SeenItems

type Trait = Callable[[Fingerprint], Hashable]
"""What two items must share to be a pair. A false value pairs with nothing."""
type Pair = tuple[Fingerprint, Seen]


class Pairs:
    """One document against what was seen."""

    def __init__(self, document: Iterable[Fingerprint], seen: SeenItems) -> None:
        self.document = list(dict.fromkeys(document))
        self.present = list({item.key: item for item in seen.present.values()}.values())
        self.known = [*self.present, *seen.gone]
        self.keys: dict[Fingerprint, int] = {}
        """The key of each item of the document that is paired."""
        self.open = self.document
        """The items that the rules may still pair."""
        self.twins: dict[Fingerprint, Fingerprint] = {}
        """The unpaired items that are another item of the document, listed again."""
        self._taken: set[int] = set()

    @property
    def has_several(self) -> bool:
        """Whether a unique trait proves anything: in a feed of one item, all are unique."""
        return len(self.document) > 1 and len(self.present) > 1

    def settle(self, pairs: Iterable[Pair]) -> None:
        """Note that each of these items is the remembered one beside it."""
        for new, old in pairs:
            self.keys[new] = old.key
            self._taken.add(old.key)
        self.open = [new for new in self.open if new not in self.keys]

    def join(self, twins: Mapping[Fingerprint, Fingerprint]) -> None:
        """Note that each of these items is the other one of the document."""
        self.twins |= twins
        self.open = [new for new in self.open if new not in twins]

    def first_listing(self, item: Fingerprint) -> Fingerprint:
        """The item of the document whose key an item has."""
        while item in self.twins:
            item = self.twins[item]
        return item

    def sharing(self, trait: Trait) -> list[Pair]:
        """Open items, each with the first remembered one that shares the trait."""
        if not (wanted := [(new, value) for new in self.open if (value := trait(new))]):
            return []
        known = {trait(old.fingerprint): old for old in reversed(self.known)}
        return [(new, known[value]) for new, value in wanted if value in known]

    def alone_in_sharing(self, trait: Trait, among: Sequence[Seen]) -> list[Pair]:
        """Unpaired items that share a trait which no other has, in the document or in `among`."""
        if not (wanted := {value: new for new in self.open if (value := trait(new))}):
            return []
        found = [(value, old) for old in among if (value := trait(old.fingerprint)) in wanted]
        counts = Counter(value for value, _ in found)
        counts.update(map(trait, self.document) if found else ())
        return [
            (wanted[value], old)
            for value, old in found
            if counts[value] == 2 and old.key not in self._taken
        ]
