"""The CPU that starting takes, beside a Home Assistant without feeds."""

import os
import statistics
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from .subject import Subject

# Work that was put off until after the start belongs to it.
SETTLE = 5


def restart_together(subjects: Sequence[Subject]) -> None:
    """Restart all at once on one core, so that whatever else runs slows all of them alike."""
    cores = os.sched_getaffinity(0)

    def start(subject: Subject) -> None:
        os.sched_setaffinity(0, {min(cores)})  # Of this thread, from which the process inherits it.
        subject.start()

    with ThreadPoolExecutor(len(subjects)) as pool:
        list(pool.map(Subject.stop, subjects))
        list(pool.map(start, subjects))
    time.sleep(SETTLE)


def start_costs(baseline: Subject, subjects: Sequence[Subject], rounds: int) -> list[float]:
    """Return for each subject the median CPU seconds by which its start exceeds the baseline's."""
    samples = []
    for _ in range(rounds):
        restart_together([baseline, *subjects])
        plain = baseline.read().cpu
        samples.append([subject.read().cpu - plain for subject in subjects])
    return [statistics.median(column) for column in zip(*samples, strict=True)]
