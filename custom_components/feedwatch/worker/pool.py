"""The one thread that reads and filters. Its jobs take turns, so a long one holds up no other."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import compress
from time import thread_time

from homeassistant.const import EVENT_HOMEASSISTANT_CLOSE
from homeassistant.core import Event, HomeAssistant
from homeassistant.helpers.singleton import singleton

from ..const import DOMAIN
from ..core.items.filters import Filter
from ..core.items.models import Item
from ..source.limits import Steps

TURN_SECONDS = 0.05


def each[T, U](function: Callable[[T], U], values: Iterable[T]) -> Steps[list[U]]:
    """Apply a function to each value, as one step each."""
    results = []
    for value in values:
        results.append(function(value))
        yield
    return results


def _sift[K](choice: Filter, items: Mapping[K, Item]) -> Steps[list[K]]:
    from .patterns import searcher  # The engine is large, so it loads on first use.

    passes = yield from each(lambda item: choice.passes(item, searcher()), items.values())
    return list(compress(items, passes))


class Worker:
    """Threads of our own, because the allocator keeps memory for each one that has done a job."""

    def __init__(self) -> None:
        self._executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix="feedwatch")
        self._beside = ThreadPoolExecutor(thread_name_prefix="feedwatch_beside")

    async def async_call[T](self, function: Callable[[], T]) -> T:
        """Run a short job."""
        return await asyncio.get_running_loop().run_in_executor(self._executor, function)

    async def async_beside[T](self, function: Callable[[], T]) -> T:
        """Run a job that cannot pause, and may take seconds, where it holds up no other."""
        return await asyncio.get_running_loop().run_in_executor(self._beside, function)

    async def async_run[T](self, steps: Steps[T]) -> T:
        """Run a job turn by turn. Cancelling the caller ends it with the current turn."""
        while (done := await self.async_call(partial(_turn, steps))) is None:
            pass
        return done[0]

    async def async_sift[K](self, choice: Filter, items: Mapping[K, Item]) -> list[K]:
        """The keys of the items that pass a filter."""
        return await self.async_run(_sift(choice, items)) if choice else list(items)

    def close(self) -> None:
        """End the threads. Blocks."""
        self._executor.shutdown()
        self._beside.shutdown()


@singleton(f"{DOMAIN}_worker")
def get_worker(hass: HomeAssistant) -> Worker:
    """The thread that reads and filters."""
    worker = Worker()

    async def async_close(_event: Event) -> None:
        await hass.async_add_executor_job(worker.close)

    hass.bus.async_listen_once(EVENT_HOMEASSISTANT_CLOSE, async_close)
    return worker


def _turn[T](steps: Steps[T]) -> tuple[T] | None:
    end = thread_time() + TURN_SECONDS
    try:
        while thread_time() < end:
            next(steps)
    except StopIteration as stop:
        return (stop.value,)
    return None
