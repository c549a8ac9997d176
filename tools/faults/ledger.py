"""Judges a journal against the promises: nothing lost, and nothing twice unless cut off."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from .scene import Note

# That an event was fired or a delivery made is saved at once. This allows for a busy machine.
SAVING_SECONDS = 2.0

type CutOff = Callable[[Note], bool]


@dataclass(frozen=True)
class Ledger:
    """The names that were lost, repeated as the promises allow, and wrong in any other way."""

    lost: list[str]
    repeated: list[str]
    wrong: list[str]


def just_before_a_kill(killed_at: Mapping[int, float]) -> CutOff:
    """The events and deliveries that may come again. `killed_at` is by process id."""
    return lambda note: killed_at.get(note.pid, float("inf")) - note.at < SAVING_SECONDS


def last_before_a_kill(killed: Collection[int], runs: Sequence[Note]) -> CutOff:
    """The runs of an automation that may come again: one for each kill."""
    last = {note.pid: note for note in runs}
    return lambda note: note.pid in killed and note is last[note.pid]


def judge(expected: Collection[str], notes: Sequence[Note], was_cut_off: CutOff) -> Ledger:
    """Judge the notes of one kind. A repeat must be another process's, with the same key."""
    by_name = defaultdict(list)
    for note in notes:
        by_name[note.name].append(note)
    repeated, wrong = list[str](), [name for name in by_name if name not in expected]
    for name, same in by_name.items():
        for first, again in pairwise(same):
            is_allowed = was_cut_off(first) and again.pid != first.pid and again.key == first.key
            (repeated if is_allowed else wrong).append(name)
    return Ledger([name for name in expected if name not in by_name], repeated, wrong)
