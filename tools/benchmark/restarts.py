"""The CPU that starting takes, beside a Home Assistant without feeds."""

import os
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from ..report import ms, progress
from .subject import Reading, Subject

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


def start_costs(baseline: Subject, subjects: Sequence[Subject], rounds: int) -> list[Reading]:
    """Return for each subject the start whose CPU exceeds the baseline's by the median amount."""
    samples = []
    for _ in range(rounds):
        restart_together([baseline, *subjects])
        plain = baseline.read()
        samples.append([subject.read() - plain for subject in subjects])
        for subject in subjects:
            subject.save_profile("start")
        progress(f"starts beyond {ms(plain.cpu)}: {[ms(start.cpu) for start in samples[-1]]}")
    by_cpu = (sorted(column, key=lambda start: start.cpu) for column in zip(*samples, strict=True))
    return [column[rounds // 2] for column in by_cpu]
