"""The threads that read, filter and decide."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from functools import partial
from threading import Event

from homeassistant.const import EVENT_HOMEASSISTANT_CLOSE
from homeassistant.core import HomeAssistant
from homeassistant.helpers.singleton import singleton

from ..const import DOMAIN
from ..core.items.filters import Filter
from ..core.items.models import Item

_cancelled: ContextVar[Event] = ContextVar("cancelled")


def raise_if_cancelled() -> None:
    """End a job whose caller no longer waits. A long job calls this between items."""
    if (flag := _cancelled.get(None)) and flag.is_set():
        raise CancelledError


def passing[K](wanted: Filter, items: Mapping[K, Item]) -> list[K]:
    """The keys of the items that pass a filter. Blocks."""
    from .patterns import searcher  # The engine is large, so it loads on first use.

    keys = []
    for key, item in items.items():
        raise_if_cancelled()
        if wanted.passes(item, searcher()):
            keys.append(key)
    return keys


class Worker:
    """A small pool of threads."""

    def __init__(self, hass: HomeAssistant, name: str, threads: int) -> None:
        self._hass = hass
        self._pool = ThreadPoolExecutor(threads, f"{DOMAIN}_{name}")
        hass.bus.async_listen_once(EVENT_HOMEASSISTANT_CLOSE, self._async_close)

    async def async_run[**P, T](self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a function that blocks."""
        context, cancelled = copy_context(), Event()
        context.run(_cancelled.set, cancelled)
        call = partial(context.run, partial(job, *args, **kwargs))
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, call)
        finally:
            cancelled.set()

    async def async_passing[K](self, wanted: Filter, items: Mapping[K, Item]) -> list[K]:
        """The keys of the items that pass a filter."""
        return await self.async_run(passing, wanted, items) if wanted else list(items)

    async def _async_close(self, _event: object) -> None:
        await self._hass.async_add_executor_job(self._pool.shutdown)


@singleton(f"{DOMAIN}_worker")
def get_worker(hass: HomeAssistant) -> Worker:
    """The threads of polls and triggers. With several, a long feed holds up no other."""
    return Worker(hass, "poll", threads=4)


@singleton(f"{DOMAIN}_query_worker")
def get_query_worker(hass: HomeAssistant) -> Worker:
    """The threads of what users ask for, so that none of it delays a poll or a run."""
    return Worker(hass, "query", threads=2)
