"""Deliveries, and what follows when one is sent, fails or is changed."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from enum import StrEnum

from .digest import digest
from .schedule.state import Problem

MAX_WAITING = 10_000
MAX_SPACING_DAYS = 31
FIRST_RETRY_SECONDS = 60
MAX_RETRY_SECONDS = 3600
GIVE_UP_SECONDS = 86400
RESTORED = Problem("restored")

_RAISING_NOTIFY_ACTIONS = ("notify.send_message", "notify.persistent_notification")
# These only log a failure, or return before they know of one.
_SILENT_ACTIONS = (
    "notify.",
    "rest_command.",
    "shell_command.",
    "script.turn_on",
    "automation.trigger",
)


class Status(StrEnum):
    """Where a delivery stands."""

    WAITING = "waiting"
    SENT = "sent"
    FAILED = "failed"


_KEEP = {Status.SENT: 100, Status.FAILED: 1000}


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
    reminder: str | None = None
    """Which item its user is reminded of. The data is then shown to nobody."""

    @property
    def lane(self) -> str:
        """The same for all deliveries with this action and target."""
        return f"{digest(repr((self.action, self.target))):016x}"

    @property
    def is_handed_over(self) -> bool:
        """Whether it counts as sent only because its action reports no failure."""
        return self.status is Status.SENT and hides_failure(self.action)


def hides_failure(action: str) -> bool:
    """Whether a call of an action may fail and raise no error."""
    return action.startswith(_SILENT_ACTIONS) and action not in _RAISING_NOTIFY_ACTIONS


def retry_seconds(attempts: int) -> int:
    """The wait after so many failed attempts."""
    return min(FIRST_RETRY_SECONDS << (attempts - 1), MAX_RETRY_SECONDS)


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


def restored(delivery: Delivery, now: float) -> Delivery:
    """An overdue delivery from a backup. It may have gone out since, so the user decides."""
    return replace(delivery, status=Status.FAILED, tried_at=now, problem=RESTORED)


def surplus(ended: Collection[Delivery], status: Status) -> list[str]:
    """Of the deliveries that ended with a status, oldest first, the ids of those that go."""
    return [delivery.id for delivery in ended if delivery.problem != RESTORED][: -_KEEP[status]]
