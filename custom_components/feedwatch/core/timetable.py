"""When each waiting delivery is due, with retries and spacing."""

from bisect import bisect_left, insort
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count
from math import inf
from operator import attrgetter

from .deliveries import Delivery, retry_seconds

_BY_WANTED = attrgetter("wanted_at", "number")
_BY_DUE = attrgetter("due", "number")


@dataclass(slots=True)
class _Slot:
    delivery: Delivery
    number: int
    """Keeps deliveries for the same moment in the order in which they were added."""
    wanted_at: float
    due: float = inf
    spacing_from: float = inf
    """From when the spacing of the next in the lane counts."""


@dataclass(slots=True)
class _Lane:
    slots: list[_Slot] = field(default_factory=list)
    last_sent: float = -inf
    full: tuple[float, float, float] | None = None
    """A spacing, and a span with no room for it. The next search need not walk that again."""


class Timetable:
    """A change plans its lane only as far as it moves others.

    Times in the past stay there, which keeps the order between lanes. What is late is sent now
    at the earliest, and spacing counts from then. An attempt in the future is a clock that has
    moved back.
    """

    def __init__(self) -> None:
        self._slots: dict[str, _Slot] = {}
        self._queue: list[_Slot] = []
        self._lanes: defaultdict[str, _Lane] = defaultdict(_Lane)
        self._numbers = count()

    def first(self) -> Delivery | None:
        """The delivery that is due first."""
        return self._queue[0].delivery if self._queue else None

    def due(self, delivery_id: str) -> float | None:
        """When a delivery is due, if it is in the timetable."""
        return slot.due if (slot := self._slots.get(delivery_id)) else None

    def add(self, delivery: Delivery, now: float) -> None:
        """Plan a delivery that is not in the timetable."""
        wanted_at = delivery.at
        if delivery.tried_at is not None:
            wanted_at = min(delivery.tried_at, now) + retry_seconds(delivery.attempts)
        self._slots[delivery.id] = slot = _Slot(delivery, next(self._numbers), wanted_at)
        lane = self._lanes[delivery.lane]
        index = bisect_left(lane.slots, _BY_WANTED(slot), key=_BY_WANTED)
        lane.slots.insert(index, slot)
        self._queue.append(slot)
        self._plan(lane, index, now)

    def remove(self, delivery_id: str, now: float) -> None:
        """Take a delivery out, if it is in."""
        if slot := self._slots.pop(delivery_id, None):
            self._dequeue(slot)
            lane = self._lanes[slot.delivery.lane]
            index = bisect_left(lane.slots, _BY_WANTED(slot), key=_BY_WANTED)
            del lane.slots[index]
            lane.full = None
            self._plan(lane, index, now)

    def set_last_sent(self, lane_id: str, at: float, now: float) -> None:
        """Say from when the spacing of a lane's first delivery counts."""
        lane = self._lanes[lane_id]
        lane.last_sent, lane.full = min(at, now), None
        self._plan(lane, 0, now)

    def free_time(self, delivery: Delivery) -> float:
        """The first time from a delivery's own that keeps its spacing to the others in its lane."""
        lane, spacing = self._lanes[delivery.lane], delivery.spacing
        at = max(delivery.at, lane.last_sent + spacing)
        start = at
        if lane.full and lane.full[0] == spacing and lane.full[1] <= at <= lane.full[2]:
            _, start, at = lane.full
        first = bisect_left(lane.slots, at - spacing, key=attrgetter("spacing_from"))
        for slot in lane.slots[first:]:
            if slot.wanted_at >= at + spacing:
                break
            if abs(slot.due - at) < spacing:
                at = slot.due + spacing
        lane.full = (spacing, start, at)
        return at

    def _plan(self, lane: _Lane, first: int, now: float) -> None:
        spacing_from = lane.slots[first - 1].spacing_from if first else lane.last_sent
        for index in range(first, len(lane.slots)):
            slot = lane.slots[index]
            due = slot.wanted_at
            if slot.delivery.spacing:
                due = max(due, spacing_from + slot.delivery.spacing)
            spacing_from = max(spacing_from, due, now)
            if (due, spacing_from) == (slot.due, slot.spacing_from):
                break
            self._dequeue(slot)
            slot.due, slot.spacing_from = due, spacing_from
            insort(self._queue, slot, key=_BY_DUE)

    def _dequeue(self, slot: _Slot) -> None:
        del self._queue[bisect_left(self._queue, _BY_DUE(slot), key=_BY_DUE)]
