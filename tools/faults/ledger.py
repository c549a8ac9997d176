"""Judges a journal against the promises: nothing lost, and nothing twice unless cut off."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from .scene import Note

# What is announced is saved at once. This many seconds allow for a slow disk and a busy machine.
SAVING = 1.0


@dataclass(frozen=True)
class Ledger:
    """The names that were lost, repeated as the promises allow, and wrong in any other way."""

    lost: list[str]
    repeated: list[str]
    wrong: list[str]


def judge(
    expected: Collection[str],
    notes: Sequence[Note],
    killed_at: Mapping[int, float],
    announced_again: Collection[str] = (),
) -> Ledger:
    """Judge the notes of one kind. `killed_at` is by process id.

    A repeat is allowed if the time before was just ahead of a kill, and has the same key. Each
    entry of `announced_again` allows one more: the automation run that follows such a repeat.
    """
    by_name = defaultdict(list)
    for note in notes:
        by_name[note.name].append(note)
    repeated, wrong = [], [name for name in by_name if name not in expected]
    for name, same in by_name.items():
        unexplained = sum(not _cut_off(a, b, killed_at) for a, b in pairwise(same))
        if unexplained > list(announced_again).count(name):
            wrong.append(name)
        else:
            repeated += [name] * (len(same) - 1)
    return Ledger([name for name in expected if name not in by_name], repeated, wrong)


def _cut_off(first: Note, again: Note, killed_at: Mapping[int, float]) -> bool:
    unsaved = killed_at.get(first.pid, float("inf")) - first.at < SAVING
    return unsaved and again.pid != first.pid and again.key == first.key
