"""Deliveries: when each is sent, and what follows when one fails."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from .digest import digest
from .schedule.state import Problem

MAX_WAITING = 10_000
KEEP_SENT = 100
KEEP_FAILED = 1000
MAX_SPACING_DAYS = 31
FIRST_RETRY_SECONDS = 60
MAX_RETRY_SECONDS = 3600
GIVE_UP_SECONDS = 86400


class Status(StrEnum):
    """Where a delivery stands."""

    WAITING = "waiting"
    SENT = "sent"
    FAILED = "failed"


@dataclass(frozen=True, slots=True, kw_only=True)
class Delivery:
    """A call of an action, stored for later."""

    id: str
    name: str
    action: str
    target: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Sorted, so that equal targets compare equal. An exclusion's keys are `exclude.<key>`."""
    data: str = field(default="{}", repr=False)
    """JSON text, which no action can change and nothing renders."""
    at: float
    spacing: float = 0
    user_id: str | None = None
    status: Status = Status.WAITING
    attempts: int = 0
    failing_since: float | None = None
    tried_at: float | None = None
    """When the latest attempt ended."""
    problem: Problem | None = None

    @property
    def lane(self) -> str:
        """The same for all deliveries with this action and target."""
        return f"{digest(repr((self.action, self.target))):016x}"


def retry_seconds(attempts: int) -> int:
    """The wait after so many failed attempts."""
    return min(FIRST_RETRY_SECONDS << (attempts - 1), MAX_RETRY_SECONDS)


def spaced(at: float, spacing: float, others: Iterable[float]) -> float:
    """The first time from `at` on that is `spacing` away from the others in its lane."""
    for other in sorted(others):
        if abs(other - at) < spacing:
            at = other + spacing
    return at


def plan_lane(waiting: Iterable[Delivery], last_sent: float | None, now: float) -> dict[str, float]:
    """When each delivery of a lane is due, in the order of sending.

    Times in the past stay there, which keeps the order between lanes. What is late is sent
    now at the earliest, and spacing counts from then. An attempt in the future is a clock
    that has moved back.
    """

    def wanted_at(delivery: Delivery) -> float:
        if delivery.tried_at is None:
            return delivery.at
        return min(delivery.tried_at, now) + retry_seconds(delivery.attempts)

    due = {}
    previous = None if last_sent is None else min(last_sent, now)
    for delivery in sorted(waiting, key=wanted_at):
        at = wanted_at(delivery)
        if delivery.spacing and previous is not None:
            at = max(at, previous + delivery.spacing)
        due[delivery.id] = at
        previous = max(at, now, previous or now)
    return due


def sent(delivery: Delivery, now: float, missed: Problem | None = None) -> Delivery:
    """The delivery after a call that worked, though it may have `missed` part of its target."""
    return replace(
        delivery, status=Status.SENT, attempts=delivery.attempts + 1, tried_at=now, problem=missed
    )


def failed(delivery: Delivery, now: float, problem: Problem, *, final: bool) -> Delivery:
    """The delivery after a call that failed: waiting again, unless that is of no use."""
    since = now if delivery.failing_since is None else min(now, delivery.failing_since)
    give_up = final or now - since >= GIVE_UP_SECONDS
    return replace(
        delivery,
        status=Status.FAILED if give_up else Status.WAITING,
        attempts=delivery.attempts + 1,
        failing_since=since,
        tried_at=now,
        problem=problem,
    )


def rescheduled(delivery: Delivery, at: float) -> Delivery:
    """The delivery with a new time and a clean slate."""
    return replace(
        delivery,
        at=at,
        status=Status.WAITING,
        attempts=0,
        failing_since=None,
        tried_at=None,
        problem=None,
    )


def edited(old: Delivery, new: Delivery, at: float | None, now: float) -> Delivery:
    """The delivery after a user's change. A corrected call is tried again at once."""
    corrected = old.problem and (old.lane, old.data) != (new.lane, new.data)
    if at is None and not corrected:
        return new
    return rescheduled(new, now if at is None else at)


def surplus(deliveries: Iterable[Delivery]) -> list[str]:
    """The ids of the ended deliveries that are no longer kept."""
    ended = sorted(
        (one for one in deliveries if one.status is not Status.WAITING),
        key=lambda one: one.tried_at or 0,
    )
    limits = ((Status.SENT, KEEP_SENT), (Status.FAILED, KEEP_FAILED))
    return [
        delivery_id
        for status, keep in limits
        for delivery_id in [one.id for one in ended if one.status is status][:-keep]
    ]
