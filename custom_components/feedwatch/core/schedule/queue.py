"""The soft-time queue: a time in it is the earliest start, not an appointment."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterator
from typing import NamedTuple

# Priority slots lie before every real time, so they need no ordering of their own.
_PRIORITY_START = -(2**41)
_PRIORITY_END = -(2**40)


class Slot(NamedTuple):
    """One second of the queue, and who has it."""

    time: int
    id: str

    @property
    def priority(self) -> bool:
        """Whether the entry was put at the front."""
        return self.time < _PRIORITY_END


class SoftQueue:
    """At most one entry a second, and one slot an id.

    Every search is a bisection. Inserting also moves the list's tail, which is one `memmove`.
    """

    def __init__(self) -> None:
        self._times: list[int] = []
        self._by_time: dict[int, Slot] = {}
        self._by_id: dict[str, Slot] = {}

    def __len__(self) -> int:
        return len(self._times)

    def __contains__(self, entry_id: str) -> bool:
        return entry_id in self._by_id

    def __iter__(self) -> Iterator[Slot]:
        return map(self._by_time.__getitem__, self._times)

    def schedule(self, time: int, entry_id: str) -> int:
        """Move the entry to the first free second at or after `time`, and return that second."""
        self.unschedule(entry_id)
        times = self._times
        start = bisect_left(times, time)
        # Along a run of taken seconds, a time less its index stays the same.
        end = bisect_right(range(len(times)), time - start, lo=start, key=lambda i: times[i] - i)
        slot = Slot(time + end - start, entry_id)
        insort(times, slot.time)
        self._by_time[slot.time] = self._by_id[entry_id] = slot
        return slot.time

    def schedule_priority(self, entry_id: str) -> int:
        """Move the entry to the front, behind those that were put there before it."""
        if (slot := self.get(entry_id)) and slot.priority:
            return slot.time
        ahead = bisect_left(self._times, _PRIORITY_END)
        return self.schedule(self._times[ahead - 1] if ahead else _PRIORITY_START, entry_id)

    def unschedule(self, entry_id: str) -> None:
        """Take the entry out, if it is in."""
        if slot := self._by_id.pop(entry_id, None):
            del self._by_time[slot.time]
            del self._times[bisect_left(self._times, slot.time)]

    def get(self, entry_id: str) -> Slot | None:
        """The entry's slot."""
        return self._by_id.get(entry_id)

    def first(self) -> Slot | None:
        """The head of the queue."""
        return self._at(0)

    def next(self, after: Slot) -> Slot | None:
        """The entry behind `after`, which need not be in the queue any more."""
        return self._at(bisect_right(self._times, after.time))

    def _at(self, index: int) -> Slot | None:
        return self._by_time[self._times[index]] if index < len(self._times) else None
