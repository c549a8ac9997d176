"""How a feed's polls have gone, and how each outcome changes that."""

from dataclasses import dataclass, replace

GONE = "gone"
DUPLICATE = "duplicate"
POLLS_TO_MOVE = 3
LASTING_SECONDS = 86400
SLOW_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Problem:
    """Why a poll failed: a translation key and its placeholders."""

    reason: str
    details: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class PollState:
    """A feed's part of the schedule. A poll's time is its start, so a slow one costs no period."""

    last_poll_at: float | None = None
    """The last poll that succeeded."""
    last_attempt_at: float | None = None
    """A later one that failed, is running, or was cut short by a stop."""
    failures: int = 0
    failing_since: float | None = None
    problem: Problem | None = None
    released_at: float | None = None
    """The last failed poll that released some of the backlog."""
    new_items: int = 0
    moved_to: str | None = None
    moved_polls: int = 0
    led_to: str | None = None
    """The address at which the last redirects ended."""
    answered_in_full_at: float | None = None
    """The last poll that brought a whole answer, and not a 304."""
    slow: bool = False
    """Whether the last poll took long."""
    polls: int = 0
    """Finished polls. Of two stored states, the one with more is the newer."""

    @property
    def gone(self) -> bool:
        """Whether the server has said that the feed is gone for good."""
        return self.problem is not None and self.problem.reason == GONE

    @property
    def duplicate(self) -> bool:
        """Whether the address has led to another of the user's feeds."""
        return self.problem is not None and self.problem.reason == DUPLICATE


def started(state: PollState, at: float) -> PollState:
    """The state while a poll runs."""
    return replace(state, last_attempt_at=at)


def succeeded(
    state: PollState, at: float, new_items: int, moved_to: str | None, *, in_full: bool = True
) -> PollState:
    """The state after a good answer, which may have named a new address for the feed."""
    earlier = state.moved_polls if moved_to == state.moved_to else 0
    return PollState(
        last_poll_at=at,
        new_items=new_items,
        answered_in_full_at=at if in_full else state.answered_in_full_at,
        moved_to=moved_to,
        moved_polls=0 if moved_to is None else earlier + 1,
        polls=state.polls + 1,
    )


def failed(state: PollState, at: float, problem: Problem, new_items: int) -> PollState:
    """The state after a failed poll, which may have released some of the backlog."""
    return PollState(
        last_poll_at=state.last_poll_at,
        answered_in_full_at=state.answered_in_full_at,
        last_attempt_at=at,
        failures=state.failures + 1,
        failing_since=at if state.failing_since is None else min(at, state.failing_since),
        problem=problem,
        released_at=at if new_items else state.released_at,
        new_items=new_items,
        polls=state.polls + 1,
    )


def travelled(state: PollState, seconds: float, led_to: str | None) -> PollState:
    """The state with what the next poll can expect: how long it takes, and where it leads."""
    return replace(state, slow=seconds > SLOW_SECONDS, led_to=led_to)


def new_address(state: PollState) -> str | None:
    """The address that enough polls in a row have named."""
    return state.moved_to if state.moved_polls >= POLLS_TO_MOVE else None


def has_failed_for_a_day(state: PollState) -> bool:
    """Whether the failures are more than a blip: three or more, over a day or more."""
    if state.failing_since is None or state.last_attempt_at is None:
        return False
    return state.failures >= 3 and state.last_attempt_at - state.failing_since >= LASTING_SECONDS
