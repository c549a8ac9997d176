"""What one more delivery costs, behind few and behind many."""

import itertools

from ..report import ms
from .bench import Bench
from .figures import Figure

WAITING = 3000
MEASURED = 100
DAY = 86400


def deliveries(bench: Bench) -> list[Figure]:
    """The event loop's CPU for `schedule_delivery`."""
    delays, waiting = itertools.count(DAY, 240), bench.size(WAITING)
    with bench.ours() as subject:
        subject.client.set_up_feedwatch()

        def cpu_of_each(count: int) -> float:
            before = subject.read()
            for delay in itertools.islice(delays, count):
                data = {"action": "system_log.write", "data": {"message": "Some text. " * 30}}
                subject.client.call("feedwatch.schedule_delivery", delay=delay, **data)
            return (subject.read() - before).loop_cpu / count

        cpu_of_each(1)
        few = cpu_of_each(MEASURED)
        cpu_of_each(waiting - MEASURED - 1)
        with subject.profiled("many"):
            many = cpu_of_each(MEASURED)
    return [
        Figure("The event loop's CPU for scheduling a delivery", few, ms),
        Figure(f"The same behind {waiting:,}", many, ms),
    ]
