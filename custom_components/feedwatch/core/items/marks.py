"""Which of a feed's items someone has read, and when an episode counts as played."""

from collections.abc import Collection, Set
from typing import Literal, NamedTuple, Self

type Mark = Literal["read", "saved", "played"]

# What is left by then is the credits.
LAST_SHARE = 0.05
LAST_SECONDS = 120


class ReadMarks(NamedTuple):
    """The items `through` an id are read and the later ones unread, but for the exceptions.

    An id is never given twice and a new item's is the highest, so that is unread with no mark.
    """

    through: int = 0
    exceptions: Set[int] = frozenset()

    @classmethod
    def of(cls, items: Collection[int], read: Set[int], through: int) -> Self:
        """The marks that say which of a feed's items are read."""
        return cls(through, {item for item in items if item <= through} ^ set(read))

    def read_of(self, items: Collection[int]) -> set[int]:
        """Those of the items that are read."""
        return {item for item in items if (item <= self.through) != (item in self.exceptions)}

    def changed(self, items: Collection[int], marked: Set[int], read: bool) -> Self:
        """With some of a feed's items read or unread. `through` moves if that saves exceptions."""
        before = self.read_of(items)
        if (after := before.union(marked) if read else before.difference(marked)) == before:
            return self
        moved = max(self.through, *marked) if read else min(self.through, min(marked) - 1)
        options = (self.of(items, after, through) for through in (moved, self.through))
        return min(options, key=lambda marks: len(marks.exceptions))


def is_near_end(position: float, duration: float | None) -> bool:
    """Whether so little is left of an episode that it counts as played."""
    if not duration:
        return False
    return duration - position <= min(duration * LAST_SHARE, LAST_SECONDS)
