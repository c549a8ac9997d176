"""The fault runs' judge must be able to say no."""

import pytest

from tools.faults.ledger import Ledger, judge, just_before_a_kill, last_before_a_kill
from tools.faults.scene import Note

KILLED_AT = {1: 100.0, 2: 200.0}


def note(name, pid, at=99.9, key=""):
    return Note("kind", name, key, pid, at)


@pytest.mark.parametrize(
    ("notes", "expected"),
    [
        pytest.param([note("a", 1)], Ledger([], [], []), id="once"),
        pytest.param([], Ledger(["a"], [], []), id="never"),
        pytest.param([note("a", 1), note("b", 1)], Ledger([], [], ["b"]), id="not due"),
        pytest.param([note("a", 1), note("a", 2)], Ledger([], ["a"], []), id="cut off"),
        pytest.param([note("a", 1, 90), note("a", 2)], Ledger([], [], ["a"]), id="long before"),
        pytest.param([note("a", 1), note("a", 1)], Ledger([], [], ["a"]), id="same process"),
        pytest.param([note("a", 3), note("a", 4)], Ledger([], [], ["a"]), id="not killed"),
        pytest.param([note("a", 1), note("a", 2, key="k")], Ledger([], [], ["a"]), id="other key"),
    ],
)
def test_events(notes, expected):
    assert judge(["a"], notes, just_before_a_kill(KILLED_AT)) == expected


def test_a_kill_excuses_only_the_last_run():
    runs = [note("a", 1), note("b", 1), note("a", 2), note("b", 2)]
    assert judge("ab", runs, last_before_a_kill(KILLED_AT, runs)) == Ledger([], ["b"], ["a"])


def test_a_run_may_be_cut_off_twice_but_not_by_a_stop():
    runs = [note("a", pid) for pid in (1, 2, 3, 4)]
    assert judge("a", runs, last_before_a_kill(KILLED_AT, runs)) == Ledger([], ["a", "a"], ["a"])
