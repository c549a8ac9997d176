"""The time by which items age. A wall clock can be years off, so a jump must first prove itself."""

from dataclasses import dataclass, replace

HOLD_SECONDS = 86400
MAX_STEP_SECONDS = 2 * 3600
"""More than this between two looks is a jump, or downtime."""


@dataclass(frozen=True, slots=True)
class Jump:
    """What the wall clock has shown since it jumped."""

    start: float
    end: float


@dataclass(frozen=True, slots=True)
class AgeClock:
    """It follows the wall clock's steps at once, and its jumps once they have held for a day."""

    time: float
    last_look: float
    jump: Jump | None = None


def advance(clock: AgeClock, now: float) -> tuple[AgeClock, Jump | None]:
    """Look at the wall clock. Also return a jump that this has shown to be wrong."""
    step = now - clock.last_look
    is_step = abs(step) <= MAX_STEP_SECONDS
    time, jump = clock.time + step * is_step, clock.jump
    if jump and _is_refuted(jump, time, now):
        return advance(replace(clock, jump=None), now)[0], jump
    if abs(now - time) <= MAX_STEP_SECONDS:
        return AgeClock(now, now), None
    if jump is None or step < -MAX_STEP_SECONDS:
        return AgeClock(time, now, Jump(now, now)), None
    # More downtime does not start the day again, and is itself counted a day later.
    jump = Jump(jump.start, jump.end + step * is_step)
    if jump.end - jump.start >= HOLD_SECONDS:
        return AgeClock(jump.end, now), None
    return AgeClock(time, now, jump), None


def _is_refuted(jump: Jump, time: float, now: float) -> bool:
    """A clock that was behind has caught up, or one that was ahead has come back."""
    is_possible = now >= time - MAX_STEP_SECONDS
    return is_possible and (jump.end < time or now < jump.end - MAX_STEP_SECONDS)
